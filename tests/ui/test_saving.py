import pytest

from app.device.ports import Outlet


@pytest.mark.parametrize(
    ("outlet", "words"),
    [
        (Outlet.FOLDER, "Saved tabard-backup-2027-01-15.txt."),
        (Outlet.SHARE_SHEET, "Sent tabard-backup-2027-01-15.txt to the place you chose."),
        (Outlet.DOWNLOAD, "Downloading tabard-backup-2027-01-15.txt: check that it arrives."),
    ],
)
async def test_the_notice_claims_only_what_the_outlet_can_confirm(hand, outlet, words):
    ann = hand()
    ann.files.offered = [outlet]
    await ann.tap("Settings", "Back up to a file")
    assert ann.app.notice.text.startswith(words)
    ann.not_see("Last backup: never")


@pytest.mark.parametrize("way_out", ["Close", "Share"])
async def test_a_backup_that_was_cancelled_does_not_count(hand, way_out):
    ann = hand()
    ann.files.offered, ann.files.cancels = [Outlet.SHARE_SHEET, Outlet.DOWNLOAD], True
    await ann.tap("Settings", "Back up to a file", way_out)
    ann.see("Last backup: never")
    assert ("was not saved" in ann.text()) == (way_out == "Share")
    assert not ann.files.saved


async def test_a_device_with_no_outlet_says_so(hand):
    ann = hand()
    ann.files.offered = []
    await ann.tap("Settings", "Back up to a file")
    ann.see("Last backup: never")
    assert "was not saved" in ann.app.notice.text
