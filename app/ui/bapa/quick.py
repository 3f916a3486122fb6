"""A test outside any fight: from a sheet, from the hub, or in answer to a scanned challenge."""

from collections.abc import Collection
from functools import partial
from itertools import chain

import flet as ft

from app.services import characters
from app.services.bapa import BapaCode, challenges, drafts, sheet_updates, sheets
from app.services.bapa.drafts import Draft
from app.services.errors import Refusal
from app.services.event.staff import player_names
from app.services.repository import Repository
from app.ui import kit
from app.ui.app import App
from app.ui.bapa import duel, widgets
from app.ui.bapa.challenge_codes import Challenges, ShowChallenge, result_code, scan_character
from app.ui.bapa.lineup import Candidate
from app.ui.bapa.opposed_form import OpposedForm
from app.ui.character.whose import open_sheets, own_characters
from app.ui.destinations import Place
from app.ui.form import replace
from app.ui.screen import Controls, Screen
from app.ui.shared.panels import Option
from app.ui.shared.people_list import PickPerson
from rules.bapa import words
from rules.bapa.challenge import Challenge, Result
from rules.bapa.lineup import Entrant, Kind, Lineup
from rules.bapa.throws import Seat, other
from rules.core.sheet import level_and_class

OBSTACLE = Entrant("Obstacle", unopposed=True)


def entrant_for(repo: Repository, character_id: bytes) -> Entrant:
    return Entrant.of(sheets.get(repo, character_id), character_id.hex())


def _stored(repo: Repository, taken: Collection[str]) -> list[Candidate]:
    """This device's own first, and then the last touched."""
    held = (*sheets.listed(repo), *characters.monsters(repo, sheets.GAME_ID))
    listed = (each for each in held if not (each.summary.retired or each.summary.put_away))
    able = [each for each in listed if each.summary.hit_points and each.id.hex() not in taken]
    able.sort(key=lambda each: not each.owned)
    players = player_names(repo)
    return [
        Candidate(
            c.summary.name,
            partial(entrant_for, repo, c.id),
            level_and_class(c.summary),
            players.get(c.id, ""),
        )
        for c in able
    ]


def _resumed(app: App, place: str, lineup: Lineup) -> Screen:
    fresh = Draft(drafts.new_id(app.repo), place, lineup)
    return QuickTest(app, drafts.find(app.repo, place) or fresh)


def for_character(app: App, character_id: bytes) -> Screen:
    me = entrant_for(app.repo, character_id)
    return _resumed(app, character_id.hex(), Lineup((me, Entrant())))


def from_hub(app: App, kind: Kind = Kind.PLAIN, unopposed: bool = False) -> Screen:
    opponent = OBSTACLE if unopposed else Entrant()
    return _resumed(app, f"hub-{kind}-{unopposed}", Lineup((Entrant("Player"), opponent), kind))


def read_challenge(app: App, body: bytes, me: Entrant | None = None) -> Place:
    """Straight to the test, which changes nothing until it is applied."""
    repo = app.repo
    offer = challenges.read_challenge(repo, body)
    if played := next((each for each in challenges.results(repo) if each.id == offer.id), None):
        app.say("You have played this challenge. Here is its result again.")
        return result_code(played)
    # Being down is no way out of a test.
    at_hand = (*open_sheets(app, "bapa"), *own_characters(app, "bapa"))
    candidates = chain([me] if me else [], (entrant_for(repo, id) for id in at_hand))
    me = next((each for each in candidates if each.who != offer.figures.who), Entrant("Player"))
    fresh = Draft(offer.id, offer.id, offer.answer(me), other(offer.seat))
    return QuickTest(app, drafts.find(repo, offer.id) or fresh)


class QuickTest(Screen):
    game = "bapa"
    awake = True

    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app)
        house = sheets.house_of(app.repo, draft.lineup.entrants[draft.me].who)
        self.form = OpposedForm(app, draft, house, self.others, self.obstacle)

    @property
    def answering(self) -> bool:
        return self.form.draft.lineup.scanned

    @property
    def can_challenge(self) -> bool:
        draft = self.form.draft
        return draft.lineup.entrants[draft.me].sheet is not None and not self.form.unopposed

    def title(self) -> str:
        return self.form.title()

    def subtitle(self) -> str:
        scanned = (entrant for entrant in self.form.draft.lineup.entrants if entrant.offered)
        return next((f"{entrant.name}'s challenge" for entrant in scanned), "")

    def body(self) -> Controls:
        self.topic = self.form.topic
        return self.form.body(self.extras)

    def side(self) -> Controls:
        return self.form.side()

    def footer(self) -> Controls:
        draft = self.form.draft
        if self.form.unknown == [other(draft.me)] and self.can_challenge:
            challenge = kit.tile("Show a challenge", self.show_challenge, None, "For one test")
            fight = kit.tile("Start a duel", self.start_duel, None, "For a whole fight")
            said = "Tap their Test Value, or use both phones:"
            return [widgets.prompt(said), kit.evenly(challenge, fight)]
        label = "Apply and show" if self.answering else ""
        return self.form.footer(self.apply_result, partial(self.finish, self.form.drop), label)

    def others(self, seat: Seat) -> list[Candidate]:
        return [*self._without_sheets(seat), *self._characters()]

    def _characters(self) -> list[Candidate]:
        return _stored(self.repo, {each.who for each in self.form.draft.lineup.entrants})

    def _without_sheets(self, seat: Seat) -> list[Candidate]:
        draft, found = self.form.draft, []
        if (seated := draft.lineup.entrants[seat]).sheet or seated.unopposed:
            bare = Entrant("Player" if seat == draft.me else "Opponent")
            found.append(Candidate.of(bare, "Only a Test Value"))
        if seat != draft.me and draft.lineup.kind is Kind.PLAIN and not self.form.unopposed:
            found.append(Candidate.of(OBSTACLE, "A lock, a cliff: nobody bids against you"))
        return found

    def obstacle(self) -> str:
        return sheet_updates.obstacle(self.repo, self.form.draft)

    def extras(self) -> Controls:
        if self.answering or self.form.unopposed:
            return []
        choose = kit.button("Choose an opponent", self.choose_opponent, ft.Icons.PERSON_SEARCH)
        if not challenges.any_kept(self.repo):
            return [choose]
        return [choose, kit.button("Earlier challenges", self.earlier, ft.Icons.HISTORY)]

    def earlier(self) -> None:
        self.app.open(Challenges(self.app))

    def actions(self) -> Controls:
        return self.form.actions(partial(self.finish, self.form.drop))

    def choose_opponent(self) -> None:
        def option(each: Candidate) -> Option:
            def choose() -> None:
                self.oppose(each.entrant())

            return Option(each.name, choose, ft.Icons.PERSON, each.detail, keywords=each.player)

        ways = [
            Option("Show a challenge", self.show_challenge, ft.Icons.QR_CODE_2, "For one test"),
            Option("Start a duel", self.start_duel, ft.Icons.SPORTS_KABADDI, "For a whole fight"),
            Option("Scan them", self.scan, ft.Icons.QR_CODE_SCANNER, "A challenge or a character"),
            *map(option, self._without_sheets(other(self.form.draft.me))),
        ]
        self.app.open(PickPerson(self.app, "Opponent", [*map(option, self._characters())], ways))

    def oppose(self, entrant: Entrant) -> None:
        self.form.editor.put(other(self.form.draft.me), entrant)

    def scan(self) -> None:
        def answer(kind: int, body: bytes) -> Place | None:
            if kind != BapaCode.CHALLENGE:
                return None
            screen = read_challenge(
                self.app, body, self.form.draft.lineup.entrants[self.form.draft.me]
            )
            self.app.dismiss(self)
            return screen

        prompt = "Scan their challenge, or their character."
        scan_character(self.app, prompt, lambda id: self.oppose(entrant_for(self.repo, id)), answer)

    def start_duel(self) -> None:
        draft = self.form.draft
        if not self.can_challenge:
            raise Refusal("A duel needs a character. Tap your own Test Value to choose one.")
        self.app.replace(self, duel.start(self.app, draft.lineup.entrants[draft.me].who))

    async def show_challenge(self) -> None:
        draft = self.form.draft
        if not self.can_challenge:
            raise Refusal("A challenge needs a character. Tap your own Test Value to choose one.")
        made = Challenge.of(
            draft.lineup, draft.me, drafts.new_id(self.repo), self.form.editor.house
        )
        self.app.open(ShowChallenge(self.app, await challenges.offer(self.repo, made), made))

    async def apply_result(self) -> None:
        draft, test = self.form.draft, self.form.read()
        charged = await sheet_updates.apply_result(self.repo, draft, test)
        if self.answering:
            self.app.replace(self, result_code(Result.of(test)))
        elif charged:
            self.close()
            self.app.did(words.headline(test), charged[0], bytes.fromhex(test.id))
        else:
            self.form.edited.set(replace(draft, id=drafts.new_id(self.repo), played=None))
            self.app.say(words.headline(test))
