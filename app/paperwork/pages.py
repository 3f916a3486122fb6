"""Pages to print: self-contained HTML that fits both A4 and Letter."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from html import escape
from importlib import resources
from itertools import compress

from app.codes.picture import svg
from app.paperwork.direction import isolated

CARDS_PER_PAGE = 4
_FATIGUE = ("Minor Fatigue", "Major Fatigue")


@dataclass(frozen=True, kw_only=True)
class Card:
    """A character on paper. `code` is the text of its still code, from `to_text`."""

    name: str
    character_class: str
    level: str
    attributes: Sequence[tuple[str, int]]
    max_hit_points: int
    code: str
    damage: int = 0
    traits: Sequence[str] = ()
    sacrificed: Collection[str] = ()
    fatigue: tuple[bool, bool] = (False, False)  # minor, major
    weapons: Sequence[str] = ()
    armour: int = 0
    points: int = 0
    player: str = ""
    ticket: str = ""
    event: str = ""


def cards_page(cards: Sequence[Card]) -> str:
    """Four cards to a sheet, with lines to cut along."""
    sheets = (cards[at : at + CARDS_PER_PAGE] for at in range(0, len(cards), CARDS_PER_PAGE))
    body = "".join(f'<div class="sheet cards">{"".join(map(_card, s))}</div>' for s in sheets)
    return _document(cards[0].name if len(cards) == 1 else "Character cards", body)


def poster_page(event: str, sessions: Sequence[str], address: str, code: str) -> str:
    """What a player needs to get the app and join. `code` is the text of the event's code."""
    return _document(
        event,
        f"""<div class="sheet poster">
<header style="{_type_size(len(event), 24)}"><p>Welcome to</p><h1>{_text(event)}</h1></header>
<ul style="{_type_size(sum(len(name) + 4 for name in sessions), 160)}">{_items(sessions)}</ul>
<ol>
<li><div><h2>Get Tabard</h2>
<p>While you have signal, open this address and add it to your home screen.
After that it works anywhere.</p>
<p class="address" style="{_type_size(len(address), 70)}">{_text(address)}</p></div>
{svg(address)}</li>
<li class="join"><div><h2>Join the event</h2>
<p>Open Tabard from your home screen, tap <b>Scan</b>
and point it at this code.</p></div>{svg(code)}</li>
<li><div><h2>Check in</h2>
<p>Make your character, tap <b>Show code</b> at the desk, and scan the desk’s answer.
No phone? Ask there for a printed card.</p></div></li>
</ol></div>""",
    )


def _card(card: Card) -> str:
    attributes = "".join(
        f"<div><dt>{_text(name)}</dt><dd>{score}</dd></div>" for name, score in card.attributes
    )
    boxes = "".join(
        '<i class="box lost"></i>' if box < card.damage else '<i class="box"></i>'
        for box in range(card.max_hit_points)
    )
    bearer = "".join(
        f"<h3>{label}</h3><p>{_text(value)}</p>"
        for label, value in (("Player", card.player), ("Ticket", card.ticket))
        if value
    )
    listed = sum(len(line) + 4 for line in (*card.traits, *card.weapons))
    return f"""<article class="card">
<p class="event">{_text(card.event)}</p>
<h1 style="{_type_size(len(card.name), 22)}">{_text(card.name)}</h1>
<p>{_text(card.level)} {_text(card.character_class)}</p>
<dl>{attributes}</dl>
<div class="track"><h3>Hit Points {card.max_hit_points}</h3><div>{boxes}</div></div>
<div class="lists" style="{_type_size(listed, 190)}">
<h3>Traits</h3><ul class="traits">{_items(card.traits, card.sacrificed) or "None"}</ul>
<h3>Weapons</h3><ul class="weapons">{_items(card.weapons or ["Unarmed"])}</ul></div>
<footer><div>
<dl><div><dt>Armour</dt><dd>{card.armour}</dd></div>
<div><dt>Points</dt><dd>{card.points}</dd></div></dl>
<ul class="traits">{_items(_FATIGUE, list(compress(_FATIGUE, card.fatigue)))}</ul>
<div style="{_type_size(len(card.player + card.ticket), 45)}">{bearer}</div></div>
{svg(card.code)}</footer></article>"""


def _text(text: str) -> str:
    return escape(isolated(text))


def _items(texts: Sequence[str], ticked: Collection[str] = ()) -> str:
    opening = {False: "<li>", True: '<li class="ticked">'}
    return " ".join(f"{opening[text in ticked]}{_text(text)}</li>" for text in texts)


def _type_size(length: int, roomy: int) -> str:
    """Paper cannot scroll: past a roomy length, type shrinks so as to cover the same area."""
    return f"--fit:{(roomy / max(length, roomy)) ** 0.5:.2f}"


def _document(title: str, body: str) -> str:
    style = resources.files(__package__).joinpath("pages.css").read_text(encoding="utf-8")
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(title)}</title><style>{style}</style></head>
<body>{body}</body></html>
"""
