import pytest

from app.services import preferences
from app.ui.form import replace

DAY, YEAR = 86400, 365 * 86400


@pytest.fixture
async def ann(hand):
    ann = hand()
    await ann.tap("Try a sample character", "Back")
    return ann


async def is_hit(ann):
    await ann.tap("Wren of the Hollow", "Take a hit", "Apply hit", "Back")


@pytest.mark.parametrize(
    ("days_on", "said"), [(1, "unknown, since the clock has changed"), (400, "35 days ago")]
)
async def test_a_backup_made_while_the_clock_was_ahead_does_not_silence_it(ann, days_on, said):
    ann.repo.now.now += YEAR
    await ann.tap("Last backup: never")
    ann.repo.now.now -= YEAR - 60
    ann.not_see("Last backup")
    await is_hit(ann)
    ann.repo.now.now += days_on * DAY
    await ann.tap(f"Last backup: {said}")
    ann.not_see("Last backup")


async def test_a_change_made_while_the_clock_was_behind_counts(ann):
    await ann.tap("Last backup: never")
    ann.repo.now.now -= YEAR
    await is_hit(ann)
    ann.repo.now.now += YEAR + 8 * DAY
    ann.see("Last backup: 8 days ago")


async def test_a_change_dated_ahead_is_not_asked_for_again_once_it_is_backed_up(ann):
    ann.repo.now.now += YEAR
    await is_hit(ann)
    ann.repo.now.now -= YEAR
    await ann.tap("Last backup: never")
    ann.repo.now.now += 8 * DAY
    ann.not_see("Last backup")


@pytest.mark.parametrize(("noted", "due"), [(0, False), (YEAR, True)])
async def test_the_first_releases_note_of_a_backup_is_believed_unless_it_is_ahead(ann, noted, due):
    await preferences.save(
        ann.repo, replace(ann.app.preferences, last_backup=ann.repo.now() + noted)
    )
    ann.repo.now.now += 8 * DAY
    assert ("Last backup: unknown" in ann.text(), "Last backup" in ann.text()) == (due, due)
