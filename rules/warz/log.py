"""The lines of an Anime WarZ fight's log. A forum post is written from the same lines.

They hold no more than their words say, so no line gives away a fighter's stats.
"""

from collections.abc import Mapping

from rules.core import log
from rules.core.log import Line, Statement
from rules.core.total import Part, Total, signed
from rules.warz.arena import Square
from rules.warz.exchanges import Reply
from rules.warz.techniques import Stat, changes


class Verb(log.Verb):
    GOES_FIRST = "first", "{who} goes first"
    CONTROLS_OFFENCE = "offence", "{who} controls the offence"
    WAITS = "waits", "Waits"
    RETREATS = "retreats", "Retreats"
    SURRENDERS = "surrenders", "Surrenders"
    BOOSTS = "boosts", "Uses {what}"
    BOOSTS_WITH_FOCUS = "boosts-focus", "Uses {what}, for {amount} Focus"
    DAMAGE_CORRECTED = "corrected", "{what}: damage corrected"
    STOPS = "stops", "Stops all {amount} damage"
    COUNTER_FALLS_SHORT = "short", "Stops all {amount} damage, but the counter is out of range"
    OUT_OF_RANGE = "out-of-range", "{who}'s attack is out of range, and does no harm"
    STRUGGLE_UNDECIDED = "undecided", "The struggle is undecided, and detonates"
    BLAST = "blast", "The blast"
    HARMLESS_BLAST = "harmless-blast", "The blast hurts nobody"
    KNOCKED_OUT = "out", "{who} is knocked out"
    LIMB_BREAKS = "breaks", "{who}: {what}"
    KNOCKED_BACK = "knocked-back", "{who} is knocked back to {what}"
    STAYS = "stays", "{who} stays at {what}"
    PAYS_TOLL = "toll", "Ends the round, paying the −1 Stamina toll"
    PAYS_TOLLS = "tolls", "Ends the round, paying the −1 Stamina toll and the fatigue toll"
    ROUND_ENDS = "round-ends", "Round {amount} ends: everyone pays −1 Stamina"
    OVERSPENT = "overspent", "{who} overspent stamina by {amount}"
    SPARED = "spared", "{who} is spared"
    HEALS = "heals", "{who} heals {amount} genki"
    HEALS_LIMB = "heals-limb", "{who} heals {amount} in the {what}"
    PLACED = "placed", "{who} is placed at {what}"
    OBSTACLE_SET = "obstacle", "Obstacle at {what}"
    OBSTACLE_CLEARED = "cleared", "{what} is cleared"


class Did(Statement, frozen=True, tag="did"):
    verb: Verb


class Drawn(Line, frozen=True, tag="drawn"):
    who: str
    sides: int
    face: int

    def __str__(self) -> str:
        return f"Drawn: {self.who} ({self.face} on a d{self.sides})"


class TurnTaken(Line, frozen=True, tag="turn"):
    who: str
    round: int
    turn: str  # such as "turn 2 of 5"

    def __str__(self) -> str:
        return f"{self.who}: round {self.round}, {self.turn}"


class Spent(Line, frozen=True, tag="spent"):
    stat: Stat
    parts: tuple[Part, ...]

    def __str__(self) -> str:
        counting = [part for part in self.parts if not part.suppressed]
        items = " + ".join(f"{part.label} {part.amount}" for part in counting)
        total = str(sum(part.amount for part in counting)) + (f" ({items})" if items else "")
        later = [f"{p.label} {p.amount} {p.suppressed}" for p in self.parts if p.suppressed]
        return f"{self.stat.label} used: {'; '.join((total, *later))}"


class Walked(Line, frozen=True, tag="walked"):
    start: Square
    end: Square
    speed: int

    def __str__(self) -> str:
        return f"Moves from {self.start} to {self.end} ({self.speed} speed)"


class Cast(Line, frozen=True, tag="cast"):
    technique: str
    target: str
    square: Square
    limb: str
    casting: int

    def __str__(self) -> str:
        aimed = f", aimed at the {self.limb.lower()}" if self.limb else ""
        at = f"{self.target} on {self.square}{aimed}"
        return f"Casts {self.technique} at {at} (casting {self.casting})"


_ANSWERS = {
    Reply.DODGE: "dodges",
    Reply.BLOCK: "blocks",
    Reply.COUNTER: "counters",
    Reply.STRUGGLE: "meets",
    Reply.DEFEND: "defends against",
    Reply.TAKE: "takes",
}


class AnswerCast(Line, frozen=True, tag="answer-cast"):
    """The numbers that a block or a counter must give."""

    technique: str
    casting: int
    damage: int
    defensive: bool  # it stops that damage, and deals none
    focus: int

    @property
    def numbers(self) -> str:
        focus = f", {self.focus} Focus" if self.focus else ""
        verb = "stops" if self.defensive else "damage"
        return f"casting {self.casting}, {verb} {self.damage}{focus}"

    def __str__(self) -> str:
        return f"{self.technique}: {self.numbers}"


class Answered(Line, frozen=True, tag="answered"):
    who: str
    reply: Reply
    attacker: str
    attack: str
    technique: str  # their own, if they cast one

    @property
    def _answer(self) -> str:
        using = f" with {self.technique}" if self.technique else ""
        return f"{_ANSWERS[self.reply]} {self.attacker}'s {self.attack}{using}"

    def in_post(self, cast: AnswerCast | None) -> str:
        """A post is headed by its author's name, and gives the numbers on the same line."""
        return self._answer[0].upper() + self._answer[1:] + (f" ({cast.numbers})" if cast else "")

    def __str__(self) -> str:
        return f"{self.who} {self._answer}"


class StruggleBegan(Line, frozen=True, tag="struggle"):
    own: int
    rival: int

    def __str__(self) -> str:
        return f"A struggle begins at {self.own} against {self.rival}"


class Struggled(Line, frozen=True, tag="struggled"):
    held: bool
    technique: str
    strength: int
    rival_technique: str
    rival_strength: int

    def __str__(self) -> str:
        score = f"{self.technique} {self.strength} against {self.rival_technique}"
        return f"{'Holds' if self.held else 'Loses'} the struggle: {score} {self.rival_strength}"


class Detonated(Line, frozen=True, tag="detonated"):
    techniques: tuple[str, str]

    def __str__(self) -> str:
        return f"{' and '.join(self.techniques)} detonate in mid-air"


class Wounded(Line, frozen=True, tag="wounded"):
    who: str
    damage: Total
    limb: str = ""
    lost: Mapping[Stat, int] = {}

    def __str__(self) -> str:
        where = f" to the {self.limb.lower()}" if self.limb else ""
        working = f" ({self.damage})" if len(self.damage.parts) > 1 else ""
        hit = f"{self.who} takes {self.damage.value} damage{where}{working}"
        return ", ".join((hit, *changes(self.lost, -1)))


class StatsChanged(Line, frozen=True, tag="stats"):
    who: str
    by: Mapping[Stat, int]
    poison: int = 0  # more genki lost each day
    bloodloss: int = 0

    def __str__(self) -> str:
        daily = {"poison": self.poison, "bloodloss": self.bloodloss}
        said = changes(self.by) + [f"{signed(n)} {name} a day" for name, n in daily.items() if n]
        return f"{self.who}: {', '.join(said)}"


class FatiguePaid(Line, frozen=True, tag="fatigue"):
    who: str
    lost: Mapping[Stat, int]

    def __str__(self) -> str:
        return f"{self.who}'s fatigue toll: {', '.join(changes(self.lost, -1)) or 'waived'}"


class MapResized(Line, frozen=True, tag="map"):
    width: int
    height: int

    def __str__(self) -> str:
        return f"The map is {self.width} by {self.height}"


LINES = (
    *(Did, Drawn, TurnTaken, Spent, Walked, Cast, AnswerCast, Answered, StruggleBegan, Struggled),
    *(Detonated, Wounded, StatsChanged, FatiguePaid, MapResized),
)
