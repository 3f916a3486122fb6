"""A file that holds a code opens however an editor or a mail program has saved it again."""

import textwrap

import pytest

from app.services import characters

WAYS_IN = pytest.mark.parametrize(
    ("screen", "button"), [("Settings", "Restore a backup"), ("Scan", "Picture or file")]
)


@pytest.fixture
async def backup(hand):
    ann = hand()
    await ann.tap("Try a sample character", "Back", "Settings", "Back up to a file")
    return ann.files.saved.popitem()[1].decode()


@WAYS_IN
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
async def test_a_wrapped_and_annotated_backup_opens(hand, backup, screen, button, encoding):
    lines = ["Zoë’s backup", "", *textwrap.wrap(backup, 72), "", ""]
    bob = hand()
    await bob.tap(screen)
    await bob.pick(button, "backup (1).TXT", "\r\n".join(lines).encode(encoding))
    await bob.tap("Accept")
    assert [each.summary.name for each in characters.listed(bob.repo)] == ["Wren of the Hollow"]


@WAYS_IN
@pytest.mark.parametrize(
    ("size", "message"),
    [
        (0, "backup.txt is empty. Download it again, or ask for another copy."),
        (200, "This code is cut short. Copy or send the whole of it again."),
    ],
)
async def test_an_unfinished_download_is_named(hand, backup, screen, button, size, message):
    bob = hand()
    await bob.tap(screen)
    await bob.pick(button, "backup.txt", backup[:size].encode())
    bob.see(message)
    assert bob.repo.store._disk.files == {}
