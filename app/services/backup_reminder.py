"""When to ask for a backup. A device's clock may have been wrong at any time."""

from msgspec.structs import replace

from app.journal.feed import digest
from app.services import characters, preferences
from app.services.pocket import NOTES
from app.services.repository import Repository

DUE_AFTER = 7 * 86400


def _touched(repo: Repository) -> dict[bytes, int]:
    """By stream or notebook. A monster is no loss, since its card makes it again."""
    monsters = {each.id for each in characters.monsters(repo)}
    touched = {id: row.touched for id, row in repo.rows.items() if id not in monsters}
    for owner in repo.store.names(NOTES):
        from app.services.pocket import notes  # most starts need none of it

        touched[f"{NOTES}{owner}".encode()] = notes.last_written(repo, bytes.fromhex(owner))
    return touched


def mark(repo: Repository) -> bytes:
    """Differs once any stream has changed, whichever way the clock has moved meanwhile."""
    times = (b"%b%d," % each for each in sorted(_touched(repo).items()))
    return digest("tabard.backup", *times)


async def note_backup(repo: Repository, made_at: bytes) -> None:
    """`made_at` is the `mark` from when the backup was made."""
    noted = replace(preferences.current(repo), last_backup=int(repo.now()), backup_mark=made_at)
    await preferences.save(repo, noted)


def is_due(repo: Repository) -> bool:
    """Something has changed since a backup that is over a week old, or of unknown age."""
    chosen = preferences.current(repo)
    age = repo.now() - chosen.last_backup
    if 0 <= age < DUE_AFTER or not (touched := _touched(repo)):
        return False
    if chosen.backup_mark:
        return chosen.backup_mark != mark(repo)
    # The first release noted only the time.
    return age < 0 or max(touched.values()) > chosen.last_backup
