"""A debate over several turns. It is kept on the device, so it survives a restart."""

from fractions import Fraction
from functools import partial

import flet as ft
from msgspec.structs import replace

from app.ui import kit
from app.ui.bakuhatsu.crowds import people_stepper
from app.ui.bakuhatsu.editors import GAME, Fields, house_of
from app.ui.bakuhatsu.marks import MarksPad, odds_line, roll_card, verdict
from app.ui.bakuhatsu.persuasion import MAX_RATING, Assassination
from app.ui.screen import Controls, Panel
from app.ui.shared.panels import AskText, Working
from app.ui.shared.rolling import Roller
from rules.bakuhatsu.debates import LESSER_FANBASE, Debate, Prize, Speaker
from rules.bakuhatsu.fanbases import Fanbase
from rules.core.dice import Dice
from rules.core.total import count

MAX_SPEAKERS = 4
MAX_TURNS = 99
_NAMES = ("First", "Second", "Third", "Fourth")


class DebateScreen(Roller):
    game, topic = GAME, "debates"
    pad = MarksPad

    @property
    def debate(self) -> Debate:
        return self.repo.get(GAME, "debate", Debate) or Debate(tuple(map(Speaker, _NAMES[:2])))

    async def keep(self, debate: Debate) -> None:
        await self.repo.put(GAME, "debate", debate)

    def title(self) -> str:
        return "Debate"

    def subtitle(self) -> str:
        debate = self.debate
        return f"Turn {len(debate.spoken) + 1} of {debate.turns}" if debate.turns_left else "Over"

    def actions(self) -> Controls:
        undo = self.take_back if self.debate.spoken else None
        return [kit.icon_button("Undo", ft.Icons.UNDO, undo), *super().actions()]

    def body(self) -> Controls:
        debate = self.debate
        fields = Fields(debate, self.keep)
        size = f"Group Size {debate.size}"
        terms = [
            people_stepper("Crowd", debate.people, fields.set("people"), 1, hint=size),
            fields.stepper("Turns", "turns", max(1, len(debate.spoken)), MAX_TURNS),
        ]
        if not debate.spoken and debate.turns != debate.size:
            usual = partial(fields.set("turns"), debate.size)
            terms.append(kit.link(f"Make it {count(debate.size, 'turn')}, the Group Size", usual))
        terms.append(fields.switch("For fame", "for_fame", "A big win earns a Fanbase"))
        return [*self.standings(), *terms] if debate.spoken else terms

    def standings(self) -> Controls:
        debate = self.debate
        return [
            *([] if debate.turns_left else self.outcome(debate)),
            *(self.votes(debate, seat) for seat in range(len(debate.speakers))),
        ]

    def side(self) -> Controls:
        debate = self.debate
        speakers = debate.speakers
        controls = [self.speaker(debate, seat) for seat in range(len(speakers))]
        if debate.spoken:
            return [*controls, kit.link("Start over", self.start_over)]
        seats = Fields(debate, self.keep).set("speakers")
        if len(speakers) < MAX_SPEAKERS:
            taken = {speaker.name for speaker in speakers}
            name = next(n for n in (_NAMES[len(speakers)], *_NAMES) if n not in taken)
            more = (*speakers, Speaker(name))
            controls.append(kit.link("Add a speaker", partial(seats, more)))
        if len(speakers) > 2:
            controls.append(kit.link(f"Remove {speakers[-1].name}", partial(seats, speakers[:-1])))
        return controls

    def footer(self) -> Controls:
        debate = self.debate
        if not debate.turns_left:
            return [kit.primary("New debate", self.start_over, ft.Icons.REPLAY)]
        wins = debate.chances(house_of(self.app))
        chances = {s.name: chance for s, chance in zip(debate.speakers, wins, strict=True)}
        return [
            odds_line({**chances, "Tie": 1 - sum(wins, Fraction(0))}),
            kit.primary("Speak", partial(self.roll, self.speak), ft.Icons.CAMPAIGN),
        ]

    def speaker(self, debate: Debate, seat: int) -> ft.Control:
        async def seated(speaker: Speaker) -> None:
            speakers = (*debate.speakers[:seat], speaker, *debate.speakers[seat + 1 :])
            await self.keep(replace(debate, speakers=speakers))

        def rename(name: str) -> object:
            taken = ("", "Tie", *(other.name for other in debate.speakers if other is not speaker))
            return fields.set("name")(f"{name} {seat + 1}".strip() if name in taken else name)

        speaker = debate.speakers[seat]
        fields = Fields(speaker, seated, speaker.name)
        ask = partial(self.app.open, AskText(self.app, "Speaker", speaker.name, rename))
        name = kit.icon_button(f"Rename {speaker.name}", ft.Icons.EDIT, ask)
        return kit.card(
            kit.row(kit.grow(kit.strong(speaker.name)), name),
            fields.pool("Language Studies", "pool"),
            *_backing(fields),
            spacing=6,
        )

    def votes(self, debate: Debate, seat: int) -> ft.Control:
        name, votes = debate.speakers[seat].name, debate.votes(seat)
        most = max(debate.votes(each).value for each in range(len(debate.speakers)))
        head = kit.row(kit.grow(kit.strong(name)), kit.figure(count(votes.value, "vote")))
        turns = "Marks by turn: " + ", ".join(str(turn[seat].marks) for turn in debate.spoken)
        show = partial(self.app.open, Working(self.app, f"{name}: votes", votes, turns))
        return kit.tappable(kit.column(head, kit.bar(votes.value, most), spacing=4), show)

    def outcome(self, debate: Debate) -> Controls:
        if debate.winner is None:
            return [verdict("A tie: nobody wins", None)]
        winner = debate.speakers[debate.winner]
        title = f"{winner.name} wins by {debate.lead}"
        if debate.prize is Prize.FANBASE:
            gain = house_of(self.app).fanbase_gain
            return [verdict(title, True, f"They gain a Fanbase, or raise theirs: +{gain} Rating.")]
        if debate.prize is Prize.NONE:
            why = f"No Fanbase: that takes a lead of {debate.size}, with their own fans away."
            return [verdict(title, True, why if debate.for_fame else "")]
        choice = f"They may take a lesser Fanbase, of Rating {LESSER_FANBASE}, or instead:"
        attacks = (
            kit.button(
                f"Attack the Fanbase of {loser.name}",
                partial(
                    self.app.open, Assassination(self.app, winner.pool, Fanbase(loser.fanbase))
                ),
            )
            for loser in debate.speakers
            if loser.fanbase
        )
        return [verdict(title, True, choice), *attacks]

    async def speak(self, dice: Dice) -> None:
        await self.keep(self.debate.speak(dice, house_of(self.app)))
        self.app.open(Speeches(self))

    async def take_back(self) -> None:
        await self.change(replace(self.debate, spoken=self.debate.spoken[:-1]), "Turn taken back")

    async def start_over(self) -> None:
        speakers = tuple(replace(speaker, swayed=0) for speaker in self.debate.speakers)
        await self.change(replace(self.debate, speakers=speakers, spoken=()), "Votes cleared")

    async def change(self, debate: Debate, told: str) -> None:
        undo = partial(self.keep, self.debate)
        await self.keep(debate)
        self.app.say(told, undo)


class Speeches(Panel):
    """The turn just spoken."""

    def __init__(self, screen: DebateScreen) -> None:
        super().__init__(screen.app)
        self.screen = screen

    def title(self) -> str:
        debate = self.screen.debate
        return f"Turn {len(debate.spoken)} of {debate.turns}"

    def body(self) -> Controls:
        rolls = self.screen.debate.spoken[-1]
        return [*self.screen.standings(), *(roll_card(each, house_of(self.app)) for each in rolls)]

    def footer(self) -> Controls:
        return [kit.primary("Done", self.close)]


def _backing(fields: Fields[Speaker]) -> Controls:
    provoked = fields.switch("Attacked in vain", "provoked", "The Fanbase votes every turn")
    return [
        fields.stepper("Fanbase here", "fanbase", 0, MAX_RATING, "Its Rating"),
        *([provoked] if fields.value.fanbase else []),
        fields.stepper("Votes swayed", "swayed", -99, 99, "Powers, subterfuge"),
    ]
