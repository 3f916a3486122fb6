"""Pages to print: self-contained HTML that fits both A4 and Letter."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from html import escape
from importlib import resources
from math import ceil
from unicodedata import east_asian_width

from app.codes.picture import svg
from app.paperwork.direction import isolated
from app.paperwork.schedule import Day
from rules.core.sheet_rules import CardFace, CardList

CARDS_PER_PAGE = 4
MAX_PAGE_BYTES = 2000  # of the code on an event's page: QR version 39, and 0.6 mm a module
MAX_TAG_BYTES = 1500  # of a tag's code. More would print finer than half a millimetre a module
_MONSTER_LINES, _MONSTER_LETTERS = 20, 52  # on its card, at the full type size
_MOST_PARAGRAPHS = 16
_MOST_BOXES = 80
_SMALL_CODE = 970  # characters: QR version 20


@dataclass(frozen=True, kw_only=True)
class Card:
    """A character on paper. `code` is the text of its still code, from `to_text`."""

    name: str
    about: str  # such as its level and class
    max_hit_points: int
    face: CardFace
    code: str
    damage: int = 0
    player: str = ""
    ticket: str = ""
    event: str = ""


def cards_page(cards: Sequence[Card]) -> str:
    """Four cards to a sheet, with lines to cut along."""
    sheets = (cards[at : at + CARDS_PER_PAGE] for at in range(0, len(cards), CARDS_PER_PAGE))
    body = "".join(f'<div class="sheet cards">{"".join(map(_card, s))}</div>' for s in sheets)
    return _document(cards[0].name if len(cards) == 1 else "Character cards", body)


@dataclass(frozen=True, kw_only=True)
class Tag:
    """A code to cut out. `code` is its text, from `to_text`."""

    code: str
    title: str = ""
    text: str = ""
    event: str = ""
    footnote: str = ""  # such as what to do with it


def tags_page(title: str, tags: Sequence[Tag]) -> str:
    """Twelve to a sheet, or four if any has a text or a long code."""
    small = all(len(tag.code) <= _SMALL_CODE and not tag.text for tag in tags)
    size, each = ("small", 12) if small else ("large", 4)
    pictures = {code: svg(code) for code in {tag.code for tag in tags}}
    cells = [_tag(tag, pictures[tag.code]) for tag in tags]
    sheets = ("".join(cells[at : at + each]) for at in range(0, len(cells), each))
    return _document(title, "".join(f'<div class="sheet tags {size}">{s}</div>' for s in sheets))


def _tag(tag: Tag, picture: str) -> str:
    lines = tag.text.count("\n") * 40 + len(tag.text)
    return f"""<article class="tag">
<p class="event">{_text(tag.event)}</p>
<h1 style="{_type_size(len(tag.title), 20)}">{_text(tag.title)}</h1>
<p class="text" style="{_type_size(lines, 240)}">{_text(tag.text)}</p>
{picture}
<footer style="{_type_size(len(tag.footnote), 70)}">{_text(tag.footnote)}</footer></article>"""


@dataclass(frozen=True, kw_only=True)
class MonsterCard:
    """`code` is the text of its still code, if it has one."""

    name: str
    about: str
    max_hit_points: int
    scores: Sequence[tuple[str, int]]
    lists: Sequence[CardList]
    briefing: str
    code: str
    footnote: str
    event: str


def monsters_page(cards: Sequence[MonsterCard]) -> str:
    """Two to a sheet, with a line to cut along."""
    sheets = ("".join(map(_monster, cards[at : at + 2])) for at in range(0, len(cards), 2))
    body = "".join(f'<div class="sheet monsters">{sheet}</div>' for sheet in sheets)
    return _document(cards[0].name if len(cards) == 1 else "Monster cards", body)


def _monster(card: MonsterCard) -> str:
    # A briefing of very many short lines runs on, or its type would be too small to read.
    lines = card.briefing.splitlines()
    paragraphs = lines if len(lines) <= _MOST_PARAGRAPHS else [" / ".join(filter(None, lines))]
    fit = _fit(
        [*("   • ".join(("", *each.items)) for each in card.lists), *paragraphs], len(card.lists)
    )
    words = "".join(f"<p>{_text(text)}</p>" for text in paragraphs if text)
    return f"""<article class="card monster"><div>
<p class="event">{_text(card.event)}</p>
<h1 style="{_type_size(len(card.name), 28)}">{_text(card.name)}</h1>
<p>{_text(card.about)}</p>
{_scores(card.scores)}
<div class="lists" style="--fit:{fit}">{"".join(map(_list, card.lists))}
{words and "<h3>Briefing</h3>"}{words}</div></div>
<aside><div class="track"><h3>Hit Points {card.max_hit_points}</h3>
<div>{'<i class="box"></i>' * min(card.max_hit_points, _MOST_BOXES)}</div></div>
{card.code and svg(card.code)}<p>{_text(card.footnote)}</p></aside></article>"""


def _fit(paragraphs: Sequence[str], headings: int) -> float:
    """The largest share of the full type size at which they fit a monster's card."""
    widths = [sum(map(_width, text)) for text in paragraphs if text]
    room = _MONSTER_LINES - headings

    def fits(share: float) -> bool:
        lines = sum(ceil(width * share / _MONSTER_LETTERS) + 0.3 for width in widths)
        return lines * share <= room

    return next(filter(fits, (percent / 100 for percent in range(100, 30, -2))), 0.3)


def _width(letter: str) -> float:
    return 1.9 if east_asian_width(letter) == "W" else 1.3 if letter.isupper() else 1


@dataclass(frozen=True, kw_only=True)
class PageSheet:
    """An event's page on paper. `code` is the text of its still code, if it has one."""

    event: str
    emergency: str
    calls: Sequence[tuple[str, str]]
    days: Sequence[Day]
    rules: str
    settings: Sequence[tuple[str, str]]
    code: str


def event_page_alone(sheet: PageSheet) -> str:
    return _document(sheet.event, _page_sheet(sheet))


def _page_sheet(sheet: PageSheet) -> str:
    """It runs on over as many sheets as it needs."""

    def part(title: str, words: str = "", terms: Iterable[tuple[str, str]] = ()) -> str:
        lines = (f'<p dir="auto">{_text(line)}</p>' for line in words.splitlines() if line)
        pairs = (f"<p><b>{_text(term)}</b> {_text(meaning)}</p>" for term, meaning in terms)
        return (body := "".join((*lines, *pairs))) and f"<h2>{_text(title)}</h2>{body}"

    scan = "<figcaption>Scan this in Tabard to keep this page on your phone.</figcaption>"
    code = sheet.code and f"<figure>{svg(sheet.code)}{scan}</figure>"
    days = (part(day.title(), terms=((s.hours, s.what) for s in day.slots)) for day in sheet.days)
    return f"""<div class="lore"><h1>{_text(sheet.event)}</h1>{code}
<section>{part("In an emergency", sheet.emergency)}</section>
{part("Safety calls", terms=sheet.calls)}{"".join(days)}
{part("House rules", sheet.rules)}{part("Changes to the rulebook", terms=sheet.settings)}</div>"""


def poster_page(
    event: str, sessions: Sequence[str], address: str, code: str, beside: PageSheet | None = None
) -> str:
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
</ol></div>{_page_sheet(beside) if beside else ""}""",
    )


@dataclass(frozen=True)
class RollLine:
    name: str
    about: str  # such as their character
    seen: str  # when and by whom


def roll_page(
    event: str, about: str, missing: Sequence[RollLine], present: Sequence[RollLine] | None
) -> str:
    """A list to tick with a pencil. `present` is None if no roll call has begun."""
    if present is None:
        tables = _roll_table("On site", "Last seen", missing, "")
    else:
        tables = _roll_table("Missing", "Last seen", missing, "")
        tables += _roll_table("Accounted for", "Ticked off", present, " lost")
    head = f"<h1>Roll call: {_text(event)}</h1><p>{_text(about)}</p>"
    return _document(f"Roll call: {event}", f'<div class="roll">{head}{tables}</div>')


def _roll_table(title: str, seen: str, lines: Sequence[RollLine], box: str) -> str:
    rows = "".join(
        f'<tr><td><i class="box{box}"></i></td><th scope="row">{_text(line.name)}</th>'
        f"<td>{_text(line.about)}</td><td>{_text(line.seen)}</td></tr>"
        for line in lines
    )
    head = f"<thead><tr><td></td><th>Name</th><th>Here as</th><th>{seen}</th></tr></thead>"
    return f"<h2>{title}: {len(lines):,}</h2>" + (rows and f"<table>{head}{rows}</table>")


def _card(card: Card) -> str:
    face = card.face
    boxes = "".join(
        '<i class="box lost"></i>' if box < card.damage else '<i class="box"></i>'
        for box in range(card.max_hit_points)
    )
    bearer = "".join(
        f"<h3>{label}</h3><p>{_text(value)}</p>"
        for label, value in (("Player", card.player), ("Ticket", card.ticket))
        if value
    )
    listed = sum(len(line) + 4 for each in face.lists for line in each.items)
    marks = _items([name for name, _ in face.marks], [name for name, on in face.marks if on])
    return f"""<article class="card">
<p class="event">{_text(card.event)}</p>
<h1 style="{_type_size(len(card.name), 22)}">{_text(card.name)}</h1>
<p>{_text(card.about)}</p>
{_scores(face.scores)}
<div class="track"><h3>Hit Points {card.max_hit_points}</h3><div>{boxes}</div></div>
<div class="lists" style="{_type_size(listed, 190)}">
{"".join(map(_list, face.lists))}</div>
<footer><div>
{_scores(face.totals)}
<ul class="boxes">{marks}</ul>
<div style="{_type_size(len(card.player + card.ticket), 45)}">{bearer}</div></div>
{svg(card.code)}</footer></article>"""


def _scores(scores: Sequence[tuple[str, int]]) -> str:
    cells = (f"<div><dt>{_text(name)}</dt><dd>{score}</dd></div>" for name, score in scores)
    return f"<dl>{''.join(cells)}</dl>"


def _list(listed: CardList) -> str:
    style = "bullets" if listed.ticked is None else "boxes"
    items = _items(listed.items, listed.ticked or ()) or "None"
    return f'<h3>{_text(listed.title)}</h3><ul class="{style}">{items}</ul>'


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
