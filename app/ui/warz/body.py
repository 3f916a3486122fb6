"""A fighter at a glance: genki, stats, and the body diagram."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.ui import kit, theme
from app.ui.app import App
from app.ui.kit.typography import Style, words
from app.ui.screen import Controls, drawing
from app.ui.shared.panels import explained
from app.ui.theme import Tone
from rules.core.total import number
from rules.warz.stats import Stats
from rules.warz.techniques import Stat, tables

# Left, top, width, height and rounding. The figure faces us, so its right is on our left.
_FIGURE = {
    "head": (108, 0, 64, 60, 30),
    "right_arm": (0, 64, 88, 56, 24),
    "ribs": (92, 64, 96, 76, 14),
    "left_arm": (192, 64, 88, 56, 24),
    "right_leg": (60, 144, 78, 80, 18),
    "left_leg": (142, 144, 78, 80, 18),
}


def diagram(stats: Stats, on_tap: Callable[[str], object], chosen: str = "") -> ft.Control:
    """Each limb fills from below as it is damaged."""
    parts: Controls = []
    for id, (left, top, width, height, radius) in _FIGURE.items():
        limb, damage = tables().limbs[id], stats.limb_damage(id)
        tone = Tone.DANGER if stats.is_broken(id) else Tone.GOLD if damage else Tone.PLAIN
        state = "Broken" if stats.is_broken(id) else f"{damage}/{stats.durability}"
        color = theme.PAPER if id == chosen else tone.strong
        lines = [
            words(limb.name, Style.LABEL_MEDIUM, color, centred=True, lines=1),
            words(state, Style.LABEL_MEDIUM, color, centred=True, lines=1),
        ]
        share = 0 if id == chosen else damage / stats.durability
        face = ft.Container(
            kit.column(*lines, spacing=0),
            alignment=ft.Alignment.CENTER,
            border_radius=radius,
            gradient=ft.LinearGradient(
                colors=[tone.soft, tone.soft, ft.Colors.TRANSPARENT, ft.Colors.TRANSPARENT],
                stops=[0, share, share, 1],
                begin=ft.Alignment.BOTTOM_CENTER,
                end=ft.Alignment.TOP_CENTER,
            )
            if share
            else None,
        )
        button = kit.tappable(
            face,
            partial(on_tap, id),
            name=f"{limb.name} {state}",
            fill=Tone.ACCENT.strong if id == chosen else theme.CARD,
            edge=tone.strong if damage else theme.EDGE,
            padding=0,
            radius=radius,
            selected=id == chosen,
        )
        parts.append(ft.Container(button, left=left, top=top, width=width, height=height))
    return kit.row(ft.Stack(parts, width=280, height=224), centred=True)


def breaks(stats: Stats) -> list[str]:
    return [limb.when_broken for id, limb in tables().limbs.items() if stats.is_broken(id)]


def genki_bar(stats: Stats) -> ft.Control:
    tone = kit.health_tone(stats.genki, stats.max_genki)
    label = kit.small(f"Genki {number(stats.genki)} of {stats.max_genki}", tone)
    width = 150 if drawing.get().app.preferences.large_text else 116  # so that bars line up
    return kit.row(
        ft.Container(label, width=width), kit.grow(kit.bar(stats.genki, stats.max_genki, tone))
    )


def stat_tiles(app: App, stats: Stats) -> ft.Control:
    def tile(stat: Stat) -> ft.Control:
        level, base = stats.level(stat), getattr(stats, stat)
        tone = (
            Tone.DANGER if level.value < base else Tone.GOOD if level.value > base else Tone.PLAIN
        )
        return explained(app, stat.label, level, tone)

    power = explained(app, "Power Level", stats.power_level, Tone.ACCENT)
    return kit.grid([*map(tile, Stat), power], 3, 6)
