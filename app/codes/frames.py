"""What a screen shows for a payload: one still code, or frames without end."""

from enum import Enum

from app.codes.fountain import Encoder
from app.codes.text import Form, capacity, to_text, write


class Density(Enum):
    """The most characters in a picture, and the seconds for which each frame stays."""

    NORMAL = (656, 1 / 5)  # QR version 16 at level M
    COARSE = (311, 1 / 3)  # QR version 10 at level M


def fits(payload: bytes) -> bool:
    """Whether it takes one picture, at the normal density."""
    return len(payload) <= capacity(Density.NORMAL.value[0])


class Frames:
    """The texts to show for a payload. Too large a payload is a `CodeError`."""

    def __init__(self, payload: bytes, density: Density = Density.NORMAL) -> None:
        characters, seconds = density.value
        room = capacity(characters)
        self._payload = payload
        self._encoder = Encoder(payload, room) if len(payload) > room else None
        self.still: bool = self._encoder is None
        self.needed: int = self._encoder.transfer.blocks if self._encoder else 1
        self.seconds: float = seconds

    def text(self, index: int) -> str:
        """The text of a frame, for any index from 0 up. A still code is the same at each."""
        if self._encoder is None:
            return to_text(self._payload)
        return write(Form.FRAME, self._encoder.frame(index).to_bytes())
