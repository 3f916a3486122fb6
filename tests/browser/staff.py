"""What an organiser does to make an event, in the built app."""

from tests.app.services.event.world import PASSPHRASE, PIN


def creates(boss):
    """From the plan to the event's first screen."""
    boss.tap("Create the event", *PIN, *PIN)
    saves_key(boss)


def saves_key(boss):
    for label in ("Passphrase", "Once more"):
        boss.fill(label, PASSPHRASE)
    return boss.download("Save the file")
