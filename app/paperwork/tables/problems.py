"""What can be wrong with a spreadsheet, or with one of its rows."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    number: int
    message: str
    serious: bool = True  # something could not be read. Otherwise this is only worth knowing

    def __str__(self) -> str:
        return f"Row {self.number}: {self.message}"


class TableError(ValueError):
    """Nothing could be read. If remapping would help, `headings` holds the choices."""

    def __init__(self, message: str, headings: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.headings = headings
