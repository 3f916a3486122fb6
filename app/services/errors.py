"""How a service says no."""


class Refusal(Exception):
    """Nothing was changed. The message says why, and what to do next."""


class NotOurs(Refusal):
    """A code passes between players, and this device has no character that it could be for."""


class Locked(Refusal):
    """It needs this event's staff key or records, which wait for their PIN."""

    def __init__(self, event: bytes) -> None:
        super().__init__("Staff screens are locked. Open the event and enter its PIN.")
        self.event = event
