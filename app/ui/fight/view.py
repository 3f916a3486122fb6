"""What a game gives the fight screen: functions of a `FightSession`. See docs/adding-a-game.md."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from app.services.character import Character
from app.ui.destinations import Place
from app.ui.fight.log import last_result
from app.ui.fight.session import AroundMove, FightSession
from app.ui.form import Field
from app.ui.handlers import Handler
from app.ui.screen import Controls
from app.ui.shared.fight_list import progress
from app.ui.shared.panels import Option
from app.ui.shared.rolling import DicePad, Pad
from rules.core.fight import Fighter, S, T


def _nothing(*_: object) -> list[Any]:
    return []


def whose_turn(session: FightSession[S, T]) -> str:
    fight = session.fight
    if fight.result or not fight.round:
        return "Over" if fight.result else "Setting up"
    whose = f" · {fight.current.name}" if fight.current else ""
    return progress(session.tracker.id, fight.round) + whose


@dataclass(frozen=True)
class StoredFighters(Generic[S, T]):
    """How a character on this device becomes a fighter, in a game with sheets."""

    stats: Callable[[FightSession[S, T], Character], S]
    # The id, in hex, of the character that these numbers stand for, if any.
    character: Callable[[S], str]
    # The numbers of a monster with this sheet, which stands for no character.
    monster: Callable[[Any], S]


@dataclass(frozen=True)
class FighterView(Generic[S, T]):
    """How one fighter is added, edited and shown."""

    # The inputs for their numbers.
    form: Callable[[FightSession[S, T], Field[S]], Controls]
    # These numbers with no wounds, as a saved fighter or a copy starts.
    fresh: Callable[[S], S]
    # A line or two under their name, such as a bar of Hit Points.
    status: Callable[[FightSession[S, T], Fighter[S]], Controls]
    # What their panel shows and offers, if that is more than their status.
    details: Callable[[FightSession[S, T], Fighter[S]], Controls] | None = None
    # The badge of someone whose numbers put them out.
    out_as: Callable[[FightSession[S, T], Fighter[S]], str] = lambda *_: "Out"
    has_turn: Callable[[FightSession[S, T], Fighter[S]], bool] = FightSession.has_turn
    new_stats: Callable[[FightSession[S, T]], S] = lambda session: session.tracker.stats()
    new_side: Callable[[FightSession[S, T]], str] = lambda _: ""
    stored: StoredFighters[S, T] | None = None
    # Chips on their panel, and the handler of one that has rules. Any other just switches.
    conditions: Sequence[str] = ()
    on_condition: Callable[[FightSession[S, T], Fighter[S], str], Handler | None] = lambda *_: None
    # Chips for the conditions on their sheet, and where to add one if not by typing its name.
    sheet_conditions: Callable[[FightSession[S, T], Fighter[S]], Controls] = _nothing
    new_condition: Callable[[FightSession[S, T], Fighter[S]], Place | None] = lambda *_: None


@dataclass(frozen=True)
class FightView(Generic[S, T]):
    """How the fight as a whole is shown and played."""

    fighters: FighterView[S, T]
    # The footer while the fight runs.
    moves: Callable[[FightSession[S, T]], Controls]
    # The body before it begins, while it runs, and once it is over.
    setup: Callable[[FightSession[S, T]], Controls] = _nothing
    stage: Callable[[FightSession[S, T]], Controls] = _nothing
    aftermath: Callable[[FightSession[S, T]], Controls] = _nothing
    # The newest move, at the top of the body.
    news: Callable[[FightSession[S, T]], Controls] = last_result
    # The second pane, given the list of fighters that it would hold.
    side: Callable[[FightSession[S, T], Controls], Controls] = lambda _, fighters: fighters
    # A footer for what must be settled before anything else, even before a victory.
    urgent: Callable[[FightSession[S, T]], Controls] = _nothing
    # More lines for the fight's menu.
    options: Callable[[FightSession[S, T]], Sequence[Option]] = _nothing
    subtitle: Callable[[FightSession[S, T]], str] = whose_turn
    begin: Callable[[FightSession[S, T]], object] = FightSession.begin
    # Changes every move, such as to make it land on stored characters too.
    around_move: AroundMove[S, T] = lambda _, rule: rule
    topic: str | None = None
    pad: Pad = DicePad
    # Scrolls up to each move's result. That is not wanted if moves are made in the body.
    follows_results: bool = False
