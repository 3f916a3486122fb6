"""The preview of a dare."""

from app.services import conkers, payloads
from app.ui import destinations as to


def _read_dare(app, body):
    app.say(f"{payloads.decode(body, str)} dares you to a bout.")
    return to.Game("conkers")


READERS = {conkers.DARE: _read_dare}
