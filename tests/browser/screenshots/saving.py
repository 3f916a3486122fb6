"""Pictures for `docs/images/`, framed and with few colours, so that they are small."""

import io
from pathlib import Path

from PIL import Image, ImageOps

from tests.browser.phone import PHONE

IMAGES = Path(__file__).parents[3] / "docs/images"


def _opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def _screen(phone):
    phone.page.mouse.move(0, 0)  # or the last button tapped stays lit
    phone.pause(0.6)
    return _opened(phone.screenshot())


def _write(picture, name):
    framed = ImageOps.expand(picture, 2, "gray").quantize(128, dither=Image.Dither.NONE)
    framed.save(IMAGES / f"{name}.png", optimize=True)


def save(phone, name):
    _write(_screen(phone), name)


def _bar_height(picture):
    """In points. Down the left edge, the bar's own colour is followed by its rule's."""
    scale = picture.width // PHONE["width"]
    edge = [picture.getpixel((0, y * scale)) for y in range(PHONE["height"])]
    rule = next(y for y, colour in enumerate(edge) if colour != edge[0])
    return next(y for y in range(rule, len(edge)) if edge[y] != edge[rule])


def save_pretend(phone, name):
    """A device of the sample event as a real one looks: a whole screen, without the bar."""
    bar = _bar_height(_opened(phone.screenshot()))
    phone.page.set_viewport_size(PHONE | {"height": PHONE["height"] + bar})
    picture = _screen(phone)
    phone.page.set_viewport_size(PHONE)
    top = bar * picture.width // PHONE["width"]
    _write(picture.crop((0, top, *picture.size)), name)


def save_printed(phone, button, selector, name):
    """The parts that `selector` finds on the page that `button` saves."""
    html = phone.download(button).read_text(encoding="utf-8")
    with phone.context.new_page() as paper:
        paper.set_viewport_size({"width": 800, "height": 1100})
        paper.set_content(html)
        boxes = [each.bounding_box() for each in paper.locator(selector).all()]
        first, last = boxes[0], boxes[-1]
        clip = {
            "x": first["x"] - 8,
            "y": max(0, first["y"] - 8),
            "width": last["x"] + last["width"] - first["x"] + 16,
            "height": last["y"] + last["height"] - first["y"] + 16,
        }
        _write(_opened(paper.screenshot(clip=clip)), name)
