from app.services import streams


async def undo_with_all(core, stream_id, action_id):
    """Undo it, and agree to take along whatever rests on it."""
    try:
        return await streams.undo(core, stream_id, action_id)
    except streams.Entangled as asked:
        return await streams.undo(core, stream_id, action_id, asked.later)
