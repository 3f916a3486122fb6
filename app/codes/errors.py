"""How a code is refused."""

from enum import Enum


class Problem(Enum):
    """What is wrong with a code, and what its holder can do about it."""

    FOREIGN = ("This is not a Tabard code.", "Use a code that the app shows, prints or saves.")
    CUT = ("This code is cut short.", "Copy or send the whole of it again.")
    DAMAGED = ("This code is damaged.", "Ask for it again, or scan it from the other screen.")
    TAMPERED = ("This code has been tampered with.", "Ask its owner for a fresh one.")
    OVERSIZED = ("This code is too large.", "Use a file, or share less at a time.")
    LONG = (
        "This holds too much history.",
        "A backup carries more than a code does, and a clone starts a new history.",
    )
    NEWER = ("This code comes from a newer version of Tabard.", "Update this device and try again.")
    UNFAMILIAR = (
        "This version of Tabard cannot read this code.",
        "Update this device. If it is up to date, the code is damaged.",
    )


class CodeError(ValueError):
    """A code was refused. The message tells its holder which problem it has, and what to do."""

    def __init__(self, problem: Problem, detail: str = "") -> None:
        super().__init__(problem, detail)
        self.problem = problem
        self.detail = detail

    def __str__(self) -> str:
        cause, remedy = self.problem.value
        if not self.detail:
            return f"{cause} {remedy}"
        return f"{cause} {self.detail[0].upper()}{self.detail[1:].removesuffix('.')}. {remedy}"
