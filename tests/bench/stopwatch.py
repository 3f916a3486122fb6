"""Built in place of app/main.py: times the pure parts where they run, and shows the figures."""

import io
import json
import random
from statistics import mean, median
from time import perf_counter

import flet as ft

from app.device.browser.launch import launch


def each(work, items):
    """Milliseconds for each item."""
    times = []
    for item in items:
        start = perf_counter()
        work(item)
        times.append(1000 * (perf_counter() - start))
    return times


def by_turns(one, other, items):
    """The times of both, taken in turn so that they meet the same load."""
    return zip(*(each(one, [item]) + each(other, [item]) for item in items), strict=True)


def first_frame(payload):
    from app.codes.frames import Frames
    from app.codes.picture import png

    png(Frames(payload).text(0))


def codes(luck):
    payload, largest = luck.randbytes(10_240), luck.randbytes(512 * 1024)
    yield "first", *each(first_frame, [payload])

    import qrcode

    from app.codes.frames import Frames
    from app.codes.picture import png
    from app.codes.receiver import Receiver

    def stock(index):
        code = qrcode.QRCode(version=16, mask_pattern=4)
        code.add_data(frames.text(index), optimize=0)
        code.make(fit=False)

    frames = Frames(payload)
    ours, theirs = by_turns(lambda index: png(frames.text(index)), stock, range(100))
    yield from {"frame": median(ours), "stock": median(theirs)}.items()
    frames = Frames(largest)
    texts = [frames.text(frames.needed + index) for index in range(frames.needed)]
    yield "feed", median(each(Receiver().feed, texts)[-100:])


def paperwork(luck):
    import openpyxl

    from app.paperwork.roster import RosterFile, compare
    from app.paperwork.search import Index

    def word():
        return "".join(luck.choice("bdgklmnrstvw") + luck.choice("aeiouë") for _ in range(3))

    def read(data):
        assert len(compare(RosterFile(data).read([]), "players.xlsx").new) == len(people)

    people = [(f"{word()} {word()}", f"{word()} the {word()}", f"T-{n}") for n in range(3000)]
    typed = [name[:length] for name, *_ in people[:30] for length in range(1, 14)]
    names = list(enumerate(map(" ".join, people)))
    yield "index", median(each(Index, [names] * 5))
    few, many = by_turns(Index(names[:300]).search, Index(names).search, typed * 5)
    # A mean, because one search is near the resolution of the browser's clock.
    yield from {"search 300": mean(few), "search 3000": mean(many)}.items()

    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("Player", "Character", "Ticket"), *people]:
        book.active.append(row)
    book.save(file)
    yield "xlsx", *each(read, [file.getvalue()])


async def start(page, _device):
    luck = random.Random(1)
    figures = json.dumps(dict([*codes(luck), *paperwork(luck)]))
    page.render(ft.component(lambda: ft.Text(f"Measured {figures}")))


launch(start)
