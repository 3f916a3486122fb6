"""The widgets that every screen is made of. See docs/screens.md."""

from app.ui.kit.buttons import button, chip, icon_button, item, link, primary, tappable, tile
from app.ui.kit.inputs import choice, field, step_button, stepper, switch
from app.ui.kit.layout import (
    RADIUS,
    STRETCH,
    card,
    column,
    evenly,
    grid,
    grow,
    row,
    titled_card,
    wrap,
)
from app.ui.kit.meters import badge, banner, bar, dice, health_tone, pips, working
from app.ui.kit.typography import figure, heading, icon, reversed_out, section, small, strong, text

__all__ = [
    "RADIUS",
    "STRETCH",
    "badge",
    "banner",
    "bar",
    "button",
    "card",
    "chip",
    "choice",
    "column",
    "dice",
    "evenly",
    "field",
    "figure",
    "grid",
    "grow",
    "heading",
    "health_tone",
    "icon",
    "icon_button",
    "item",
    "link",
    "pips",
    "primary",
    "reversed_out",
    "row",
    "section",
    "small",
    "step_button",
    "stepper",
    "strong",
    "switch",
    "tappable",
    "text",
    "tile",
    "titled_card",
    "working",
    "wrap",
]
