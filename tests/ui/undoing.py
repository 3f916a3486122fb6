from app.services import corrections


async def undo_with_all(repo, stream_id, action_id):
    """Undo it, and agree to take along whatever rests on it."""
    try:
        return await corrections.undo(repo, stream_id, action_id)
    except corrections.HasDependents as asked:
        return await corrections.undo(repo, stream_id, action_id, asked.later)
