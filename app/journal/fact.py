"""These are in `rules.core.fact`."""

from rules.core.fact import MAX_NAME, MAX_NOTE, Fact, Name, Note

__all__ = ["MAX_NAME", "MAX_NOTE", "Fact", "Name", "Note"]
