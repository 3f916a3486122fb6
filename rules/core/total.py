"""Numbers that explain themselves."""

from msgspec import Struct


def number(amount: int) -> str:
    """With a real minus sign."""
    return str(amount).replace("-", "−")


def grouped(amount: int) -> str:
    """As `number`, with a comma between thousands."""
    return f"{amount:,}".replace("-", "−")


def signed(amount: int) -> str:
    return number(amount) if amount < 0 else f"+{amount}"


def count(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


class Part(Struct, frozen=True):
    label: str
    amount: int
    suppressed: str = ""  # why it does not count, if it does not


class Total(Struct, frozen=True):
    """A sum of labelled parts. The first is the base, and the rest modify it."""

    parts: tuple[Part, ...]

    @classmethod
    def of(cls, label: str, amount: int) -> "Total":
        return cls((Part(label, amount),))

    @property
    def value(self) -> int:
        return sum(part.amount for part in self.parts if not part.suppressed)

    def plus(self, label: str, amount: int, suppressed: str = "") -> "Total":
        """Add a modifier. One of 0 is left out."""
        return Total((*self.parts, Part(label, amount, suppressed))) if amount else self

    def at_least(self, floor: int) -> "Total":
        return self.plus(f"Never below {floor}", max(0, floor - self.value))

    def __str__(self) -> str:
        base, *modifiers = (part for part in self.parts if not part.suppressed)
        terms = [f"{base.label} {number(base.amount)}"]
        terms += [f"{part.label} {signed(part.amount)}" for part in modifiers]
        return ", ".join(terms) + (f" = {number(self.value)}" if modifiers else "")
