"""Challenges and results between phones: showing them, and scanning a character."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from app.services.bapa import Exchange, challenges
from app.services.payloads import CodeKind
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.destinations import Place
from app.ui.screen import Controls, Running, Screen
from app.ui.shared.code_view import CodeView
from rules.bapa import words
from rules.bapa.challenge import Challenge, Result
from rules.bapa.lineup import Kind
from rules.bapa.sheet import Sheet
from rules.core.total import number

_PAGE = 8


def scan_character(
    app: App,
    prompt: str,
    then: Callable[[bytes], object],
    otherwise: Callable[[int, bytes], Place | None] = lambda *_: None,
) -> None:
    def on_code(kind: int, body: bytes) -> Place | None:
        if kind is CodeKind.GLANCE:
            return to.GlancePreview(body, then)
        return to.StreamsPreview(body, then) if kind is CodeKind.STREAMS else otherwise(kind, body)

    app.open(to.Scan(prompt, on_code))


def _offered(made: Challenge) -> str:
    figures = made.figures
    doing = "tests" if made.kind is Kind.PLAIN else ("attacks", "defends")[made.seat]
    value = number(figures.value)
    return f"{figures.name} {doing} with {figures.attribute.label}, Test Value {value}"


class ShowChallenge(Screen):
    game, topic = "bapa", "challenge"
    awake = public = True

    def __init__(self, app: App, payload: bytes, made: Challenge) -> None:
        super().__init__(app)
        self.caption = f"{_offered(made)}. They scan this, and you play on their phone."
        self.code = CodeView(app, payload, "Challenge")
        self.challenger = made.figures

    def running(self) -> Sequence[Running]:
        return [self.code]

    def title(self) -> str:
        return "Challenge"

    @property
    def withdrawn(self) -> bool:
        character = challenges.held(self.repo, self.challenger.who)
        return character is not None and character.sheet_as(Sheet).incapacitated

    def actions(self) -> Controls:
        return [] if self.withdrawn else [self.code.send_button()]

    def body(self) -> Controls:
        if not self.withdrawn:
            return self.code.captioned(self.caption)
        said = f"{self.challenger.name} has been incapacitated since making this challenge."
        return [kit.banner(f"{said} If it was played before that, scan its result.")]

    def footer(self) -> Controls:
        scan = to.Scan("Scan the result on their phone.")
        go = partial(self.app.replace, self, scan)
        return [kit.primary("Scan the result", go, ft.Icons.QR_CODE_SCANNER)]


def result_code(result: Result) -> to.Code:
    headline = words.headline(result.replayed())
    caption = f"{headline}. Your opponent scans this to put it on their sheet."
    code = challenges.result_code(result)
    return to.Code(code, "Result", caption, game="bapa", topic="challenge")


class Challenges(Screen):
    """Every result and open challenge that this device keeps, to show again."""

    game, topic = "bapa", "challenge"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.limit = _PAGE

    def title(self) -> str:
        return "Earlier challenges"

    def body(self) -> Controls:
        results, waiting = challenges.results(self.repo), challenges.unanswered(self.repo)
        controls: Controls = []
        if results:
            items = map(self._result, results[: self.limit])
            controls += [kit.section("Results, newest first"), kit.column(*items, spacing=6)]
        if waiting:
            items = map(self._waiting, waiting[: self.limit])
            controls += [kit.section("Waiting for a result"), kit.column(*items, spacing=6)]
        if max(len(results), len(waiting)) > self.limit:
            controls.append(kit.button("Show older", self.show_older))
        return controls

    def show_older(self) -> None:
        self.limit += 2 * _PAGE

    def _result(self, result: Result) -> ft.Control:
        test = result.replayed()
        names = " against ".join(side.name for side in test.sides)
        show = partial(_show_result, self.app, result)
        return kit.item(names, show, ft.Icons.QR_CODE_2, words.headline(test))

    def _waiting(self, made: Challenge) -> ft.Control:
        return kit.item(
            _offered(made), partial(_show_challenge, self.app, made), ft.Icons.QR_CODE_2
        )


def _show_result(app: App, result: Result) -> None:
    app.open(result_code(result))


def _show_challenge(app: App, made: Challenge) -> None:
    app.open(ShowChallenge(app, challenges.challenge_code(made), made))


def reopen(app: App, exchange: Exchange) -> None:
    if result := next((r for r in challenges.results(app.repo) if r.id == exchange.id), None):
        _show_result(app, result)
    elif made := next((c for c in challenges.unanswered(app.repo) if c.id == exchange.id), None):
        _show_challenge(app, made)
    else:
        app.say("That test is on the sheet already.")
