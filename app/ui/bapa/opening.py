"""Before round 1: surprise, how initiative is found, and its ties."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.ui import kit
from app.ui.bapa.fight_actions import Session, for_surprise
from app.ui.form import Field, replace
from app.ui.screen import Controls, Panel
from app.ui.shared.help import open_help
from app.ui.shared.people_list import FEW, PeopleList, name_chips, person_choice
from rules.bapa import initiative
from rules.bapa.combat import GAME
from rules.bapa.log import Did, Verb
from rules.bapa.state import Fight, Fighter, Move, Table, sheet_of, team_name
from rules.core.dice import ScriptedDice, roll_one
from rules.core.log import Line, Tracked, TrackerVerb


def _sides(fight: Fight) -> dict[str, list[Fighter]]:
    return initiative.teams(GAME.standing(fight))


def summary(fight: Fight) -> Controls:
    said = []
    if surprising := _sides(fight).get(fight.table.surprise):
        said.append(f"{team_name(surprising[0])} has surprise.")
    if fight.table.representatives:
        said.append("Initiative goes by Representatives.")
    return [kit.small(" ".join(said), centred=True)] if said else []


class OpeningPanel(Panel):
    topic, game = "initiative", "bapa"

    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self.session = session

    def title(self) -> str:
        return "Initiative"

    def body(self) -> Controls:
        fight = self.session.fight
        sides, by_sides = _sides(fight), bool(fight.table.representatives)
        names = {team: team_name(members[0]) for team, members in sides.items()}
        modes = {False: "Each fighter", True: "Representatives"}
        controls = [
            *self._surprise(names),
            kit.choice("Who contests it", modes, Field(by_sides, self.set_mode), 2),
        ]
        for team, members in sides.items() if by_sides else ():
            elected = initiative.representative(fight, members).id
            options = {member.id: member.name for member in members}
            controls.append(
                person_choice(names[team], options, Field(elected, partial(self.elect, team)))
            )
        return controls

    def _surprise(self, names: dict[str, str]) -> Controls:
        surprise = self.session.fight.table.surprise
        declared = person_choice(
            "Surprise", {"": "Nobody", **names}, Field(surprise, self.set_surprise)
        )
        if len(names) < 2:
            return [declared]
        tests = name_chips({team: f"{name} creeps up" for team, name in names.items()}, self.test)
        rule = partial(open_help, self.app, self.game, "surprise")
        title = kit.row(
            kit.grow(kit.section("Or test for surprise")),
            kit.icon_button("Rules of surprise", ft.Icons.MENU_BOOK, rule),
        )
        return [kit.column(declared, title, kit.wrap(*tests), spacing=0)]

    def footer(self) -> Controls:
        return [kit.primary("Done", self.close)]

    async def _set(self, line: Line, change: Callable[[Table], Table]) -> None:
        await self.session.play(lambda f, _: Move(replace(f, table=change(f.table)), (line,)))

    async def set_mode(self, by_sides: bool) -> None:
        fight = self.session.fight
        elected = {t: initiative.representative(fight, m).id for t, m in _sides(fight).items()}
        line = Did(Verb.BY_REPRESENTATIVES if by_sides else Verb.BY_FIGHTERS)
        await self._set(line, lambda t: replace(t, representatives=elected if by_sides else {}))

    async def elect(self, team: str, fighter_id: str) -> None:
        fight = self.session.fight
        line = Did(Verb.REPRESENTS, fight.fighters[fighter_id].name)
        elected = {**fight.table.representatives, team: fighter_id}
        await self._set(line, lambda t: replace(t, representatives=elected))

    async def set_surprise(self, team: str) -> None:
        name = team_name(_sides(self.session.fight)[team][0]) if team else "Nobody"
        await self._set(Tracked(TrackerVerb.SURPRISE, name), lambda t: replace(t, surprise=team))

    def test(self, team: str) -> None:
        self.app.replace(self, for_surprise(self.session, team))


async def begin(session: Session) -> None:
    ties = TiePanel(session)
    await ties.go_on()
    if ties.contested:
        session.app.open(ties)


class TiePanel(Panel):
    topic, game = "initiative", "bapa"

    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self.session = session
        self.traits: dict[str, str] = {}
        self.winners: list[int] = []
        self.contested = False  # there is a tie for people to settle
        self.list = PeopleList()

    @property
    def ranking(self) -> initiative.Ranking:
        fight = self.session.fight.with_table(tie_traits=self.traits)
        return initiative.rank(fight, GAME.standing(fight), self.winners)

    def title(self) -> str:
        return "Tied for initiative"

    def subtitle(self) -> str:
        return "Equal in every attribute"

    def body(self) -> Controls:
        tied, fight = self.ranking.tied, self.session.fight
        found = self.list.matching(tied, lambda fighter: fighter.name)
        winners = {tied.index(fighter) + 1: fighter.name for fighter in found}
        controls = [
            *self.list.box_among(len(tied)),
            kit.choice("Throw for it, then tap the winner", winners, Field(0, self.won), 2),
        ]
        chips = [
            kit.chip(f"{fighter.name}: {trait.name}", partial(self.put_up, fighter.id, trait.id))
            for fighter in found
            if fighter.id not in self.traits and not self._thrown_for(tied)
            for trait in sheet_of(fight, fighter).usable_traits
        ]
        ranked = self.ranking.ranked
        if ahead := ranked[: ranked.index(tied[0])]:
            controls.insert(0, kit.text("So far: " + ", ".join(each.name for each in ahead)))
        if chips:
            title = "Or put up a Trait, which is then locked for round 1"
            controls += [kit.section(title), kit.wrap(*chips)]
        return controls

    def _thrown_for(self, tied: list[Fighter]) -> bool:
        """A Trait comes before the throws, so it is offered only while nobody here has thrown."""
        fight = self.session.fight.with_table(tie_traits=self.traits)
        ranked, level = self.ranking.ranked, initiative.precedence(fight, tied[0])
        ahead = ranked[: ranked.index(tied[0])]
        return any(initiative.precedence(fight, each) == level for each in ahead)

    def footer(self) -> Controls:
        again = kit.button("Start again", self.forget if self.traits or self.winners else None)
        return [kit.evenly(again, kit.primary("App throws", self.throw_rest, ft.Icons.CASINO))]

    async def forget(self) -> None:
        self.traits, self.winners = {}, []
        await self.go_on()

    async def put_up(self, fighter_id: str, trait_id: str) -> None:
        self.traits[fighter_id] = trait_id
        await self.go_on()

    async def won(self, place: int) -> None:
        self.winners.append(place)
        await self.go_on()

    async def throw_rest(self) -> None:
        while tied := self.ranking.tied:
            self.winners.append(roll_one(self.app.dice, len(tied), "Initiative"))
        await self.go_on()

    async def go_on(self) -> None:
        """Begin the fight, unless someone must throw. Between identical NPCs, the app does."""
        fight = self.session.fight
        while tied := self.ranking.tied:
            if len(_sides(fight)) > 1 and not initiative.identical(fight, tied):
                self.contested, self.panel = True, self.panel and len(tied) <= FEW
                self.list.clear()
                return
            self.winners.append(roll_one(self.app.dice, len(tied), "Initiative"))
        traits, throws = self.traits, self.winners
        self.traits, self.winners = {}, []  # if the move is refused, a tie must be left to show
        await self.session.play(
            lambda fight, _: GAME.begin(fight.with_table(tie_traits=traits), ScriptedDice(throws)),
            self.close,
        )
