"""Gathers a payload from whatever text a camera, a clipboard or a file gives."""

from dataclasses import dataclass

from app.codes.errors import CodeError
from app.codes.fountain import Decoder, Frame, Transfer
from app.codes.text import Form, read

MAX_TRANSFERS = 8


@dataclass(frozen=True)
class Progress:
    """Useful frames so far, in the transfer that the last frame belonged to."""

    have: int
    needed: int


def is_part_of(text: str, payload: bytes) -> bool:
    """Whether the text is that payload's code, or one of its frames."""
    form, data = read(text)
    if form is Form.WHOLE:
        return data == payload
    return Frame.from_bytes(data).transfer.carries(payload)


def transfer_of(text: str) -> Transfer | None:
    """None for any text but a frame of a moving code."""
    try:
        form, data = read(text)
        return None if form is Form.WHOLE else Frame.from_bytes(data).transfer
    except CodeError:
        return None


class Receiver:
    """Follows several transfers at once, since a neighbour's screen may come into view."""

    def __init__(self) -> None:
        self._decoders: dict[Transfer, Decoder] = {}

    def feed(self, text: str) -> bytes | Progress:
        """Take a code or a frame, and return the payload for `unpack` once it is whole.

        A text that is refused with a `CodeError` costs no progress. A finished transfer is
        forgotten, so further frames of it start it again.
        """
        form, data = read(text)
        if form is Form.WHOLE:
            return data
        frame = Frame.from_bytes(data)
        decoder = self._decoder(frame.transfer)
        decoder.add(frame)
        if decoder.have < frame.transfer.blocks:
            return Progress(decoder.have, frame.transfer.blocks)
        return self._decoders.pop(frame.transfer).payload()

    def _decoder(self, transfer: Transfer) -> Decoder:
        if transfer not in self._decoders:
            if len(self._decoders) == MAX_TRANSFERS:
                del self._decoders[min(self._decoders, key=lambda t: self._decoders[t].have)]
            self._decoders[transfer] = Decoder(transfer)
        return self._decoders[transfer]
