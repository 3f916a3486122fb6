"""An attack as its target sees it, the four ways to answer, and a struggle's tug of war."""

from functools import partial

import flet as ft

from app.ui import kit, theme
from app.ui.app import App
from app.ui.handlers import Handler
from app.ui.screen import Controls
from app.ui.shared.help import open_help
from app.ui.shared.keypad import Keypad
from app.ui.shared.panels import explained
from app.ui.theme import Tone
from app.ui.warz.casting import AnswerScreen
from app.ui.warz.planning import budget
from app.ui.warz.turn_host import MOST_GENKI, TurnHost
from rules.warz.answers import Answer, answer, correct_damage
from rules.warz.exchanges import Reply, exchange
from rules.warz.post import strike_details
from rules.warz.state import Fight, Strike, speed_left
from rules.warz.struggle import struggle_strength
from rules.warz.techniques import tables


def attack_card(host: TurnHost, strike: Strike) -> ft.Control:
    app, fighters = host.app, host.fight.fighters
    aimed = f" Aimed at the {tables().limbs[strike.limb].name.lower()}." if strike.limb else ""

    async def correct(damage: int) -> None:
        await host.play(lambda fight, _: correct_damage(fight, damage))

    keypad = Keypad(app, "The attack's damage", 0, MOST_GENKI, correct)
    return kit.card(
        kit.strong(
            f"{fighters[strike.target].name} must answer {fighters[strike.attacker].name}",
            Tone.DANGER,
        ),
        kit.text(strike_details(strike) + aimed),
        kit.row(
            kit.grow(kit.small("Its damage is hidden until you answer.")),
            kit.icon_button("Correct its damage", ft.Icons.EDIT, partial(app.open, keypad)),
            kit.icon_button(
                "Rules", ft.Icons.MENU_BOOK, partial(open_help, app, "warz", "answers")
            ),
            spacing=0,
        ),
        tone=Tone.DANGER,
        spacing=2,
    )


def answer_footer(host: TurnHost, strike: Strike) -> Controls:
    async def at_once(reply: Reply) -> None:
        await host.play(lambda fight, dice: answer(fight, Answer(reply), dice))

    def meet(*kinds: Reply) -> None:
        host.app.open(AnswerScreen(host, strike, kinds))

    def button(label: str, hint: str, on_tap: Handler) -> ft.Control:
        lines = kit.strong(label, centred=True), kit.small(hint, centred=True)
        return kit.tappable(kit.column(*lines, spacing=0), on_tap, edge=theme.EDGE, padding=6)

    counter = "Or struggle: 1 Focus" if strike.technique.full_powered else "Costs 1 Focus"
    dodge = exchange(strike.blow, Reply.DODGE)
    able = dodge.speed <= speed_left(host.fight, strike.target)
    dodging = dodge.price if able else f"Too fast: needs {dodge.speed}"
    buttons = [
        button("Dodge", dodging, partial(at_once, Reply.DODGE)),
        button("Block", "With a technique", partial(meet, Reply.BLOCK, Reply.DEFEND)),
        button("Counter", counter, partial(meet, Reply.COUNTER, Reply.STRUGGLE)),
        button("Take the hit", "No cost", partial(at_once, Reply.TAKE)),
    ]
    return [kit.column(budget(host, host.fight, strike.target), kit.grid(buttons, 2, 6), spacing=0)]


def tug(left: int, right: int) -> ft.Control:
    return kit.bar(left, left + right, height=16) if left + right else kit.bar(1, 2, height=16)


def struggle_card(app: App, fight: Fight, *strikes: Strike) -> ft.Control:
    totals = [struggle_strength(fight, strike) for strike in strikes]
    tiles = (
        explained(app, fight.fighters[strike.attacker].name, total, Tone.ACCENT)
        for strike, total in zip(strikes, totals, strict=True)
    )
    rule = kit.small("End a turn behind without boosting, and you lose the struggle.")
    return kit.card(kit.evenly(*tiles), tug(*(t.value for t in totals)), rule, tone=Tone.ACCENT)
