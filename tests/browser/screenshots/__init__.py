"""The pictures that the docs show."""
