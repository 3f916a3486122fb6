"""Any list of people or characters: it can be searched, and is drawn a page at a time."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import TypeVar

import flet as ft

from app.paperwork.search import Index
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.screen import Controls, Screen, drawing
from app.ui.shared.panels import Option
from rules.core.fact import MAX_NAME

_T = TypeVar("_T")
FEW = 6  # so many are taken in at a glance, and need no search
NOBODY = "Nobody by that name."
_PAGE = 15
_CHIPS = 12


class PeopleList:
    """Its screen calls `draw`, or `box` and `page` if it does the finding itself."""

    def __init__(
        self, label: str = "Search by name", longest: int = MAX_NAME, nobody: str = "Nobody"
    ) -> None:
        self._label, self._longest, self._nobody = label, longest, nobody
        self._typed, self._limit = "", _PAGE
        self._boxes = 0
        self._index: tuple[list[str], Index[int]] | None = None

    @property
    def typed(self) -> str:
        return self._typed

    @property
    def query(self) -> str:
        return self._typed.strip()

    def search_for(self, text: str) -> None:
        self._typed, self._limit = text, _PAGE

    def clear(self) -> None:
        """By drawing a new box, which does not have the focus, so the keyboard goes too."""
        if self._typed:
            self.search_for("")
            self._boxes += 1

    def draw(
        self, everyone: Sequence[_T], words: Callable[[_T], str], line: Callable[[_T], ft.Control]
    ) -> Controls:
        """`words` gives what each is found by."""
        return [*self.box_among(len(everyone)), self.page(self.matching(everyone, words), line)]

    def box_among(self, people: int) -> Controls:
        """The box, if so many people need one."""
        return [self.box()] if people > FEW or self._typed else []

    def box(self, on_type: Callable[[str], None] | None = None) -> ft.Control:
        typed = Field(self._typed, on_type or self.search_for)
        field = kit.field(self._label, typed, limit=self._longest, live=True)
        field.key, field.prefix_icon = f"search {self._boxes}", ft.Icons.SEARCH
        return ft.Container(field, padding=ft.Padding.only(top=6))  # its label rises over its edge

    def matching(self, everyone: Sequence[_T], words: Callable[[_T], str]) -> Sequence[_T]:
        if not self.query:
            return everyone
        texts = list(map(words, everyone))
        if self._index is None or self._index[0] != texts:
            self._index = texts, Index(enumerate(texts))
        return [everyone[place] for place in self._index[1].search(self.query, len(texts))]

    def page(self, found: Sequence[_T], line: Callable[[_T], ft.Control]) -> ft.Control:
        lines = [line(each) for each in found[: self._limit]]
        if more := len(found) - len(lines):
            lines.append(kit.button(f"Show more ({more:,})", self._show_more))
        nobody = f"{self._nobody} by that name." if self.query else f"{self._nobody}."
        return kit.column(*lines or [kit.small(nobody, centred=True)], spacing=6)

    def _show_more(self) -> None:
        self._limit += 2 * _PAGE


class PickPerson(Screen):
    """A `Menu` of people, under any other `ways`. If they are many, it fills the screen."""

    def __init__(
        self, app: App, title: str, people: Sequence[Option], ways: Sequence[Option] = ()
    ) -> None:
        super().__init__(app)
        self._title, self._people, self._ways = title, people, ways
        self.panel = len(people) <= FEW
        self._list = PeopleList()

    def title(self) -> str:
        return self._title

    def body(self) -> Controls:
        ways = [kit.column(*map(self._line, self._ways), spacing=6)] if self._ways else []
        if not self._people:
            return ways
        *box, page = self._list.draw(
            self._people, lambda each: f"{each.label} {each.keywords}", self._line
        )
        return [*box, *([] if self._list.query else ways), page]

    def _line(self, option: Option) -> ft.Control:
        pick = partial(self._pick, option)
        return kit.item(option.label, pick, option.icon, option.detail, tone=option.tone)

    def _pick(self, option: Option) -> object:
        self.close()
        return option.on_tap()


def name_chips(
    names: Mapping[_T, str], on_tap: Callable[[_T], object], chosen: Collection[_T | None] = ()
) -> Controls:
    """A chip for each. Of a crowd, the first few and those chosen, and a search for the rest."""
    app, crowd = drawing.get().app, len(names) > _CHIPS
    chips = [
        kit.chip(name, partial(on_tap, who), who in chosen)
        for place, (who, name) in enumerate(names.items())
        if not crowd or place < FEW or who in chosen
    ]

    def search() -> None:
        people = [Option(name, partial(on_tap, who)) for who, name in names.items()]
        app.open(PickPerson(app, "Who?", people))

    if crowd:
        chips.append(kit.chip(f"Search all {len(names):,}", search, icon=ft.Icons.SEARCH))
    return chips


def person_choice(label: str, names: Mapping[_T, str], chosen: Field[_T]) -> ft.Control:
    """As `kit.choice`, for people."""
    chips = kit.wrap(*name_chips(names, chosen.set, [chosen.value]))
    return kit.column(kit.section(label), chips, spacing=4) if label else chips
