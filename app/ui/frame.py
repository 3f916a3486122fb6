"""What surrounds every screen: header, panes, notice and footer."""

from collections.abc import Callable
from functools import partial
from typing import cast

import flet as ft

from app.ui import kit, theme
from app.ui.app import App, Notice, explain
from app.ui.kit.layout import UNCLIPPED
from app.ui.layers import Layers
from app.ui.screen import Controls, Screen, bound, drawing
from app.ui.theme import Tone

MARGIN = 12
_ONE_PANE = 600
_TWO_PANES = 1180


class Framer:
    def __init__(self, app: App) -> None:
        self._app = app
        self._layers = Layers()
        self._page_shown: tuple[object, ft.Control] | None = None

    def draw(self) -> ft.Control:
        screens = cast(list[Screen], self._app.stack)
        top = screens[-1]
        below = next(screen for screen in reversed(screens) if not screen.panel)
        # Under a panel a page is only a backdrop, so it is drawn again only after a save.
        links = [link.state for link in self._app.links]
        state = (below, self._app.repo.saves, self._app.width, links)
        if not (top.panel and self._page_shown and self._page_shown[0] == state):
            self._page_shown = (state, self._drawn(below))
        panel = [(top, self._drawn(top))] if top.panel else []
        self._layers.show([(below, self._page_shown[1]), *panel], self._app.stack)
        return self._whole()

    def draw_spare(self, owner: Screen, screen: Screen) -> ft.Control:
        """The last drawing, with one of the owner's `likely` screens hidden in it."""
        self._layers.add_spare(owner, screen, self._drawn(screen))
        return self._whole()

    def _whole(self) -> ft.Control:
        insets = ft.Padding(*self._app.device.shell.status.insets)
        return ft.SafeArea(self._layers.stacked(), expand=True, minimum_padding=insets)

    def _drawn(self, screen: Screen) -> ft.Control:
        layout = self._panel if screen.panel else self._page
        token = drawing.set(screen)
        try:
            return layout(screen)
        except Exception as error:
            return layout(_Failure(screen, explain(error)))
        finally:
            drawing.reset(token)

    def _page(self, screen: Screen) -> ft.Control:
        app = self._app
        if own := screen.unframed():
            parts = [kit.grow(own), self._foot(screen)]
            return ft.Column(parts, spacing=0, horizontal_alignment=kit.STRETCH)
        body, side = screen.body(), screen.side()
        split = app.wide and bool(side)
        gutter = max(0, (app.width - (_TWO_PANES if split else _ONE_PANE)) / 2)
        main = [
            _pane(body if split else body + side, key=f"body {screen.rewinds}"),
            self._foot(screen),
        ]
        if split:
            first = ft.Column(main, spacing=0, expand=True, horizontal_alignment=kit.STRETCH)
            panes = [first, _pane(side)]
            main = [ft.Row(panes, spacing=0, expand=True, vertical_alignment=kit.STRETCH)]
        # The links' lines go in the header's column, so the panes keep their place in the tree.
        head = kit.column(_header(screen), *_links(app), spacing=0)
        column = ft.Column([head, *main], spacing=0, horizontal_alignment=kit.STRETCH)
        return ft.Container(column, padding=ft.Padding.symmetric(horizontal=gutter))

    def _panel(self, screen: Screen) -> ft.Control:
        # It scrolls from the bottom up, so it is only as tall as its content.
        sheet = ft.Container(
            kit.column(_header(screen), _padded(screen.body() + screen.side()), spacing=0),
            bgcolor=theme.PAPER,
            border=ft.Border.only(top=ft.BorderSide(1, theme.EDGE)),
            border_radius=ft.BorderRadius.vertical(top=20),
            clip_behavior=UNCLIPPED,
            margin=ft.Margin.only(top=24),
        )
        scroller = ft.Column(
            [_on_touch(sheet, lambda: None)],
            expand=True,
            scroll=ft.ScrollMode.AUTO,
            alignment=ft.MainAxisAlignment.END,
            horizontal_alignment=kit.STRETCH,
        )
        foot = ft.Container(self._foot(screen), bgcolor=theme.PAPER)
        content = [scroller, _on_touch(foot, lambda: None)]
        scrim = ft.Container(
            ft.Column(content, spacing=0, horizontal_alignment=kit.STRETCH),
            bgcolor="#99000000",
            padding=ft.Padding.symmetric(horizontal=max(0, (self._app.width - _ONE_PANE) / 2)),
        )
        return _on_touch(scrim, bound(screen.close))

    def _foot(self, screen: Screen) -> ft.Control:
        on_top = self._app.top is drawing.get()
        notice = [_notice(self._app.notice)] if self._app.notice and on_top else []
        # The notice has its own column, so the buttons keep their place in the tree.
        footer = screen.footer()
        parts = [kit.column(*notice), kit.column(*footer)]
        return ft.Container(
            kit.column(*parts, spacing=8 if notice and footer else 0),
            padding=ft.Padding(MARGIN, 6, MARGIN, 10) if notice or footer else 0,
        )


def _on_touch(control: ft.Control, handler: Callable[[], object]) -> ft.Control:
    on_tap_down = drawing.get().app.device.shell.on_tap_down
    return ft.GestureDetector(
        control, on_tap=handler, on_tap_down=on_tap_down, exclude_from_semantics=True
    )


def _padded(controls: Controls) -> ft.Control:
    padding = ft.Padding(MARGIN, 6, MARGIN, 8)
    return ft.Container(kit.column(*controls, spacing=10), padding=padding)


def _pane(controls: Controls, key: str | None = None) -> ft.Control:
    """With a new key it is built afresh, scrolled to its top."""
    return ft.Column(
        [_padded(controls)],
        key=key,
        tight=True,
        expand=True,
        scroll=ft.ScrollMode.AUTO,
        horizontal_alignment=kit.STRETCH,
    )


def _links(app: App) -> Controls:
    if not app.links:
        return []
    from app.ui.shared.link_status import link_line

    return [link_line(link) for link in app.links]


def _outgrows(title: str, actions: Controls, app: App) -> bool:
    """Whether one line of it would be cut short, by a guess at the width of its letters."""
    buttons = 1 + sum(len(each.controls) if isinstance(each, ft.Row) else 1 for each in actions)
    letter = 12.5 if app.preferences.large_text else 11
    return letter * len(title) > app.width - 48 * buttons


def _header(screen: Screen) -> ft.Control:
    app = screen.app
    subtitle = screen.subtitle()
    title, actions = screen.title(), screen.actions()
    tight = bool(subtitle) and _outgrows(title, actions, app)
    titles = [kit.heading(title, lines=1 if subtitle else 2, compact=tight)]
    if subtitle:
        titles.append(kit.small(subtitle, lines=1))
    parts = [kit.grow(kit.column(*titles, spacing=0))]
    first = screen is app.stack[0]
    if screen.topic is not None:
        parts.append(kit.icon_button("Rules", ft.Icons.MENU_BOOK, partial(_explain, screen)))
    parts += actions
    if screen.panel:
        parts.append(kit.icon_button("Close", ft.Icons.CLOSE, screen.close))
    elif not first:
        parts.insert(0, kit.icon_button("Back", ft.Icons.ARROW_BACK, screen.close))
    indent = 16 if first or screen.panel else 2
    return ft.Container(kit.row(*parts, spacing=0), padding=ft.Padding(indent, 4, 2, 0))


def _explain(screen: Screen) -> None:
    from app.ui.shared.help import open_help

    open_help(screen.app, screen.app.game, screen.topic or "")


def _notice(notice: Notice) -> ft.Control:
    tone = Tone.DANGER if notice.refusal else Tone.GOLD
    icon = ft.Icons.ERROR_OUTLINE if notice.refusal else ft.Icons.CHECK
    words = ft.Semantics(content=kit.text(notice.text), live_region=True, container=True)
    parts = [kit.icon(icon, tone), kit.grow(ft.Container(words, padding=ft.Padding(0, 8, 8, 8)))]
    if notice.undo:
        parts.append(kit.link("Undo", notice.undo))
    return ft.Container(
        kit.row(*parts),
        padding=ft.Padding.only(left=12),
        bgcolor=tone.soft,
        border=ft.Border.all(1, tone.strong),
        border_radius=kit.RADIUS,
        clip_behavior=UNCLIPPED,
    )


class _Failure(Screen):
    """Stands in for a screen that could not be drawn, so that there is always a way back."""

    def __init__(self, failed: Screen, message: str) -> None:
        super().__init__(failed.app)
        self.panel = failed.panel
        self._failed = failed
        self._message = message

    def title(self) -> str:
        return "Cannot show this"

    def body(self) -> Controls:
        return [kit.banner(self._message, tone=Tone.DANGER)]

    def close(self) -> None:
        self._failed.close()
