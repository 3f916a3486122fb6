"""Each game's rules reference, from `data/<game>/help.toml`."""

from functools import cache

from msgspec import Struct

from rules.core import data_files


class Topic(Struct, frozen=True):
    id: str
    title: str
    text: str  # plain paragraphs, with an empty line between them
    rulings: tuple[str, ...] = ()  # what is our reading or a house value, not the author's word


class Help(Struct, frozen=True):
    credit: str
    topics: tuple[Topic, ...]


@cache
def help_for(game: str) -> Help:
    return data_files.load(f"{game}/help", Help)
