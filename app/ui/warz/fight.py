"""A fight of Anime WarZ. It shows whatever must happen next: a ruling, an answer or a turn."""

from functools import partial

import flet as ft

from app.ui import kit
from app.ui.fight.fighters import some_fighters
from app.ui.fight.log import open_log
from app.ui.fight.view import FighterView, FightView, whose_turn
from app.ui.form import Field
from app.ui.handlers import Handler
from app.ui.screen import Controls
from app.ui.shared.help import open_help
from app.ui.shared.panels import Option
from app.ui.shared.people_list import person_choice
from app.ui.theme import Tone
from app.ui.warz import forms, planning
from app.ui.warz.answering import answer_footer, attack_card, struggle_card
from app.ui.warz.board import board
from app.ui.warz.body import breaks, diagram, genki_bar, stat_tiles
from app.ui.warz.healing import HealingScreen
from app.ui.warz.posts import CheckScreen, Post, PostScreen
from app.ui.warz.referee import AdjustScreen, BlastPanel, HurtPanel, MapScreen, TollPanel
from app.ui.warz.turn_host import Session, add_step
from rules.core.total import number
from rules.warz import referee
from rules.warz.answers import incoming
from rules.warz.log import Spent
from rules.warz.state import Fighter, Leave, Move, Table, is_up, positions, turn_name
from rules.warz.stats import Stats
from rules.warz.struggle import locked, struggle_of
from rules.warz.turn import check

_Ruling = tuple[ft.Control, ft.Control]  # what is asked, and the buttons that answer it


def _subtitle(session: Session) -> str:
    fight = session.fight
    if fight.result or not fight.round or fight.current is None:
        return whose_turn(session)
    turn = turn_name(fight, fight.current.id)
    return f"Round {fight.round}, {turn} · {fight.current.name}"


def _status(session: Session, fighter: Fighter) -> Controls:
    stats = fighter.stats
    badges = [kit.badge(said, Tone.DANGER) for said in breaks(stats)]
    badges += [kit.badge(booster.name, Tone.GOOD, ft.Icons.BOLT) for booster in stats.active]
    daily = {"Poison": stats.wear.poison, "Bloodloss": stats.wear.bloodloss}
    badges += [kit.badge(f"{name} {n}", Tone.GOLD) for name, n in daily.items() if n > 0]
    return [genki_bar(stats), *([kit.wrap(*badges, spacing=4)] if badges else [])]


def _details(session: Session, fighter: Fighter) -> Controls:
    app, id = session.app, fighter.id
    posted = partial(_open_post, session, id) if id in session.fight.table.posts else None
    buttons = [
        kit.button("Hurt or heal", lambda: app.open(HurtPanel(session, id))),
        kit.button("Penalties", lambda: app.open(AdjustScreen(session, id))),
        kit.button("Healing", partial(_open_healing, session, fighter)),
        kit.button("Latest post", posted),
    ]
    return [
        *_status(session, fighter),
        stat_tiles(app, fighter.stats),
        diagram(fighter.stats, lambda limb: app.open(HurtPanel(session, id, limb))),
        kit.grid(buttons, 2),
    ]


def _options(session: Session) -> list[Option]:
    detail = "Size, obstacles and positions"
    return [Option("Map", partial(_open_map, session), ft.Icons.GRID_ON, detail)]


def _setup(session: Session) -> Controls:
    fight = session.fight
    arena, squares = fight.table.arena, positions(fight)
    starts = ", ".join(f"{f.name} on {squares[f.id]}" for f in fight.participants[:4])
    title = f"Map: {arena.width} by {arena.height}"
    controls = [kit.item(title, partial(_open_map, session), ft.Icons.GRID_ON, starts)]
    if len(fight.participants) > 1:
        firsts = {"": "By chance"} | {f.id: f.name for f in fight.participants}
        first = Field(fight.table.first, partial(_set_first, session))
        controls.append(person_choice("First turn", firsts, first))
    if session.app.wide:
        controls.append(board(session.app, fight, lambda _: _open_map(session)))
    return controls


def _news(session: Session) -> Controls:
    """Kept short, so that the map stays in view. A plan's steps leave it as it is."""
    now = session.now
    told = (now.log(move) for move in reversed(now.moves) if move.counts)
    log = next(filter(None, told), ())
    headline, *rest = [str(line) for line in log if not isinstance(line, Spent)] or [""]
    lines = [kit.strong(headline, lines=2), *[kit.small(". ".join(rest), lines=3)] * bool(rest)]
    news = kit.tappable(
        kit.column(*lines, spacing=0),
        partial(open_log, session),
        fill=Tone.GOLD.soft,
        edge=Tone.GOLD.strong,
        padding=ft.Padding(12, 6, 12, 6),
    )
    if (author := session.fight.table.last_post) not in session.fight.table.posts:
        return [news]
    post = partial(_open_post, session, author)
    button = kit.icon_button("Last post", ft.Icons.FORUM_OUTLINED, post, outlined=True)
    return [kit.row(kit.grow(news), button, spacing=6)]


def _stage(session: Session) -> Controls:
    fight = session.fight
    after = check(fight).after  # so that a planned booster shows in the struggle
    struggles = [struggle_card(session.app, after, *pair) for pair in locked(after).values()]
    if ruling := _ruling(session):
        return [ruling[0]]
    if found := incoming(fight):
        return [attack_card(session, found[1]), *struggles]
    steps = [] if session.app.wide and fight.table.plan else planning.steps(session)
    return [*struggles, *([planning.turn_map(session)] if _can_walk(session) else []), *steps]


def _side(session: Session, fighters: Controls) -> Controls:
    fight = session.fight
    running = bool(fight.round) and not fight.result
    steps = planning.steps(session) if running and session.app.wide and fight.table.plan else []
    controls = [*steps, *fighters]
    if running and not _can_walk(session):  # the map gives way to what must be decided
        active = found[1].target if (found := incoming(fight)) else fight.turn
        controls.append(board(session.app, fight, active=active))
    return controls


def _can_walk(session: Session) -> bool:
    fight = session.fight
    waiting = _ruling(session) or incoming(fight) or struggle_of(fight, fight.turn or "")
    return fight.current is not None and not waiting


def _urgent(session: Session) -> Controls:
    """A verdict can come while a death, an attack or a finishing blow is still open."""
    fight = session.fight
    if ruling := _ruling(session):
        return [ruling[1]]
    planned = fight.table.plan and fight.current and is_up(fight.current)
    return _moves(session) if incoming(fight) or planned else []


def _moves(session: Session) -> Controls:
    if found := incoming(session.fight):
        return answer_footer(session, found[1])
    if session.fight.current is None:
        return []
    extra = [
        Option("Surrender", partial(add_step, session, Leave()), ft.Icons.FLAG),
        Option("Retreat", partial(add_step, session, Leave(retreat=True)), ft.Icons.LOGOUT),
        Option("Rules of a turn", partial(open_help, session.app, "warz", "turn"), ft.Icons.BOOK),
    ]
    return planning.turn_footer(session, lambda: session.app.open(CheckScreen(session)), extra)


def _aftermath(session: Session) -> Controls:
    def healing(fighter: Fighter) -> ft.Control:
        show = partial(_open_healing, session, fighter)
        return kit.item(f"{fighter.name}'s healing", show, ft.Icons.HEALING)

    living = [f for f in session.fight.participants if f.gone != referee.DEAD]
    items = some_fighters(session, "Whose healing?", living, healing)
    if (author := session.fight.table.last_post) in session.fight.table.posts:
        post = partial(_open_post, session, author)
        items.insert(0, kit.item("Last post", post, ft.Icons.FORUM_OUTLINED))
    return items


def _ruling(session: Session) -> _Ruling | None:
    fight, app = session.fight, session.app
    if fight.result:
        return None
    if fighter := next(iter(referee.dying(fight)), None):
        stats = fighter.stats
        said = f"Genki is {number(stats.genki)} of {stats.max_genki}. Was it meant to kill?"
        spare = partial(session.play, lambda now, _: referee.spare(now, fighter.id))
        kill = partial(session.play, lambda now, _: referee.kill(now, fighter.id))
        return (
            kit.banner(said, title=f"A lethal blow to {fighter.name}", tone=Tone.DANGER),
            kit.evenly(kit.button("Spare", spare), kit.primary("Kill", kill, tone=Tone.DANGER)),
        )
    if fight.table.blast:
        return _asked(
            "The struggle detonates",
            "The GM says who is caught in the blast.",
            "Settle the blast",
            lambda: app.open(BlastPanel(session)),
        )
    for id, over in fight.table.owed.items():
        return _asked(
            f"{fight.fighters[id].name} is fatigued",
            f"They overspent stamina by {over}. The GM says what that costs.",
            "Set the fatigue toll",
            partial(app.open, TollPanel(session, id)),
        )
    return None


def _open_map(session: Session) -> None:
    session.app.open(MapScreen(session))


def _open_post(session: Session, id: str) -> None:
    fight = session.fight
    session.app.open(PostScreen(Post(session.app, fight.table.posts[id], fight.fighters[id].stats)))


def _open_healing(session: Session, fighter: Fighter) -> None:
    session.app.open(
        HealingScreen(session.app, fighter.stats, fighter.name, session.fight.table.house)
    )


async def _set_first(session: Session, id: str) -> None:
    if id != session.fight.table.first:
        await session.play(lambda fight, _: Move(fight.with_table(first=id)))


def _asked(title: str, said: str, label: str, on_tap: Handler) -> _Ruling:
    return kit.banner(said, title=title), kit.primary(label, on_tap)


FIGHT = FightView[Stats, Table](
    FighterView(
        form=lambda session, stats: forms.stats_form(session.app, stats),
        fresh=Stats.rested,
        status=_status,
        details=_details,
        out_as=lambda *_: "Knocked out",
    ),
    moves=_moves,
    setup=_setup,
    stage=_stage,
    aftermath=_aftermath,
    news=_news,
    side=_side,
    urgent=_urgent,
    options=_options,
    subtitle=_subtitle,
)
