"""A debate over several turns. It is kept on the device, so it survives a restart."""

from fractions import Fraction
from functools import partial

import flet as ft

from app.services.bakuhatsu import debates
from app.ui import kit
from app.ui.app import App
from app.ui.bakuhatsu.crowds import people_stepper
from app.ui.bakuhatsu.editors import GAME, house_of, pool_row
from app.ui.bakuhatsu.marks import marks_pad, odds_line, roll_card, verdict
from app.ui.bakuhatsu.persuasion import MAX_RATING, Assassination
from app.ui.form import Field, replace
from app.ui.screen import Controls, Panel, Screen
from app.ui.shared.panels import AskText, Working
from app.ui.shared.rolling import dice_toggle, roll
from rules.bakuhatsu.debates import LESSER_FANBASE, Debate, Prize, Speaker
from rules.core.dice import Dice
from rules.core.total import count

MAX_SPEAKERS = 4
MAX_TURNS = 99
_NAMES = ("First", "Second", "Third", "Fourth")


class DebateScreen(Screen):
    game, topic = GAME, "debates"

    @property
    def debate(self) -> Debate:
        return debates.current(self.repo) or Debate(tuple(map(Speaker, _NAMES[:2])))

    async def keep(self, debate: Debate) -> None:
        await debates.save(self.repo, debate)

    def title(self) -> str:
        return "Debate"

    def subtitle(self) -> str:
        debate = self.debate
        return f"Turn {len(debate.spoken) + 1} of {debate.turns}" if debate.turns_left else "Over"

    def actions(self) -> Controls:
        undo = self.take_back if self.debate.spoken else None
        return [kit.icon_button("Undo", ft.Icons.UNDO, undo), dice_toggle(self.app)]

    def body(self) -> Controls:
        debate = self.debate
        form = Field(debate, self.keep)
        turns, fame = form.part(lambda d: d.turns), form.part(lambda d: d.for_fame)
        size = f"Group Size {debate.size}"
        terms = [
            people_stepper("Crowd", form.part(lambda d: d.people), 1, hint=size),
            kit.stepper("Turns", turns, max(1, len(debate.spoken)), MAX_TURNS),
        ]
        if not debate.spoken and debate.turns != debate.size:
            usual = turns.to(debate.size)
            terms.append(kit.link(f"Make it {count(debate.size, 'turn')}, the Group Size", usual))
        terms.append(kit.switch("For fame", fame, hint="A big win earns a Fanbase"))
        return [*_standings(self.app, debate), *terms] if debate.spoken else terms

    def side(self) -> Controls:
        debate = self.debate
        speakers = debate.speakers
        controls = [self.speaker(debate, seat) for seat in range(len(speakers))]
        if debate.spoken:
            return [*controls, kit.link("Start over", self.start_over)]
        seats = Field(debate, self.keep).part(lambda d: d.speakers)
        if len(speakers) < MAX_SPEAKERS:
            taken = {speaker.name for speaker in speakers}
            name = next(n for n in (_NAMES[len(speakers)], *_NAMES) if n not in taken)
            more = (*speakers, Speaker(name))
            controls.append(kit.link("Add a speaker", seats.to(more)))
        if len(speakers) > 2:
            controls.append(kit.link(f"Remove {speakers[-1].name}", seats.to(speakers[:-1])))
        return controls

    def footer(self) -> Controls:
        debate = self.debate
        if not debate.turns_left:
            return [kit.primary("New debate", self.start_over, ft.Icons.REPLAY)]
        wins = debate.chances(house_of(self.app))
        chances = {s.name: chance for s, chance in zip(debate.speakers, wins, strict=True)}
        return [
            odds_line({**chances, "Tie": 1 - sum(wins, Fraction(0))}),
            kit.primary("Speak", partial(roll, self.app, self.speak, marks_pad), ft.Icons.CAMPAIGN),
        ]

    def speaker(self, debate: Debate, seat: int) -> ft.Control:
        async def seated(speaker: Speaker) -> None:
            speakers = (*debate.speakers[:seat], speaker, *debate.speakers[seat + 1 :])
            await self.keep(replace(debate, speakers=speakers))

        def rename(name: str) -> object:
            taken = ("", "Tie", *(other.name for other in debate.speakers if other is not speaker))
            return form.part(lambda s: s.name).set(
                f"{name} {seat + 1}".strip() if name in taken else name
            )

        speaker = debate.speakers[seat]
        form = Field(speaker, seated)
        ask = partial(self.app.open, AskText(self.app, "Speaker", speaker.name, rename))
        name = kit.icon_button(f"Rename {speaker.name}", ft.Icons.EDIT, ask)
        return kit.card(
            kit.row(kit.grow(kit.strong(speaker.name)), name),
            pool_row("Language Studies", form.part(lambda s: s.pool), whose=speaker.name),
            *_backing(form),
            spacing=6,
        )

    async def speak(self, dice: Dice) -> None:
        await self.keep(self.debate.speak(dice, house_of(self.app)))
        self.app.open(Speeches(self.app, self.debate))

    async def take_back(self) -> None:
        await self.change(replace(self.debate, spoken=self.debate.spoken[:-1]), "Turn taken back")

    async def start_over(self) -> None:
        speakers = tuple(replace(speaker, swayed=0) for speaker in self.debate.speakers)
        await self.change(replace(self.debate, speakers=speakers, spoken=()), "Votes cleared")

    async def change(self, debate: Debate, told: str) -> None:
        undo = partial(self.keep, self.debate)
        await self.keep(debate)
        self.app.say(told, undo)


async def begin_debate(app: App, debate: Debate) -> Screen:
    screen = DebateScreen(app)
    await screen.change(debate, "A new debate, before the fans")
    return screen


def _standings(app: App, debate: Debate) -> Controls:
    return [
        *([] if debate.turns_left else _outcome(app, debate)),
        *(_votes(app, debate, seat) for seat in range(len(debate.speakers))),
    ]


def _votes(app: App, debate: Debate, seat: int) -> ft.Control:
    name, votes = debate.speakers[seat].name, debate.votes(seat)
    most = max(debate.votes(each).value for each in range(len(debate.speakers)))
    head = kit.row(kit.grow(kit.strong(name)), kit.figure(count(votes.value, "vote")))
    turns = "Marks by turn: " + ", ".join(str(turn[seat].marks) for turn in debate.spoken)
    show = partial(app.open, Working(app, f"{name}: votes", votes, turns))
    return kit.tappable(kit.column(head, kit.bar(votes.value, most), spacing=4), show)


def _outcome(app: App, debate: Debate) -> Controls:
    if debate.winner is None:
        return [verdict("A tie: nobody wins", None)]
    winner = debate.speakers[debate.winner]
    title = f"{winner.name} wins by {debate.lead}"
    if debate.prize is Prize.FANBASE:
        gain = house_of(app).fanbase_gain
        return [verdict(title, True, f"They gain a Fanbase, or raise theirs: +{gain} Rating.")]
    if debate.prize is Prize.NONE:
        why = f"No Fanbase: that takes a lead of {debate.size}, with their own fans away."
        return [verdict(title, True, why if debate.for_fame else "")]
    choice = f"They may take a lesser Fanbase, of Rating {LESSER_FANBASE}, or instead:"
    attacks = (
        kit.button(
            f"Attack the Fanbase of {loser.name}",
            partial(app.open, Assassination(app, begin_debate, winner.pool, loser.fanbase)),
        )
        for loser in debate.speakers
        if loser.fanbase
    )
    return [verdict(title, True, choice), *attacks]


class Speeches(Panel):
    """The turn just spoken."""

    def __init__(self, app: App, debate: Debate) -> None:
        super().__init__(app)
        self.debate = debate

    def title(self) -> str:
        return f"Turn {len(self.debate.spoken)} of {self.debate.turns}"

    def body(self) -> Controls:
        rolls = (roll_card(each, house_of(self.app)) for each in self.debate.spoken[-1])
        return [*_standings(self.app, self.debate), *rolls]

    def footer(self) -> Controls:
        return [kit.primary("Done", self.close)]


def _backing(form: Field[Speaker]) -> Controls:
    whose, rating = form.value.name, form.part(lambda s: s.fanbase)
    provoked, swayed = form.part(lambda s: s.provoked), form.part(lambda s: s.swayed)
    in_vain = kit.switch(
        "Attacked in vain", provoked, hint="The Fanbase votes every turn", whose=whose
    )
    return [
        kit.stepper("Fanbase here", rating, 0, MAX_RATING, hint="Its Rating", whose=whose),
        *([in_vain] if rating.value else []),
        kit.stepper("Votes swayed", swayed, -99, 99, hint="Powers, subterfuge", whose=whose),
    ]
