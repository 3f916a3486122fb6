"""What a control looks like, where its accessible name cannot tell."""

import io

from PIL import Image


def pixels_of(phone, names):
    """The pixels of each button whose name holds one of these. All must be in view."""
    phone.page.mouse.move(0, 0)  # a button is shaded under the mouse
    screen = Image.open(io.BytesIO(phone.screenshot()))
    boxes = [phone.page.get_by_role("button", name=name).first.bounding_box() for name in names]
    corners = [(b["x"], b["y"], b["x"] + b["width"], b["y"] + b["height"]) for b in boxes]
    return [screen.crop(each).tobytes() for each in corners]
