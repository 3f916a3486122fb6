"""The inputs for what a condition changes, and for how long."""

from collections.abc import Sequence
from functools import partial

from app.ui import kit
from app.ui.form import Field, replace
from app.ui.screen import Controls
from rules.core.things import MAX_LENGTH, MAX_MODIFIER, Condition, Lasts

_LASTS = {
    Lasts.MINUTES: "Minutes",
    Lasts.ROUNDS: "Rounds",
    Lasts.SESSION: "The session",
    Lasts.UNTIL_CURED: "Until cured",
}
_USUAL_LENGTH = {Lasts.MINUTES: 10, Lasts.ROUNDS: 3}


def condition_fields(condition: Field[Condition], tests: Sequence[str]) -> Controls:
    now = condition.value
    amounts = dict(now.modifiers)

    def last(lasts: Lasts) -> object:
        length = now.length if lasts is now.lasts else _USUAL_LENGTH.get(lasts, 0)
        return condition.set(replace(condition.value, lasts=lasts, length=length))

    def modify(test: str, amount: int) -> object:
        changed = dict(condition.value.modifiers) | {test: amount}
        return condition.set(replace(condition.value, modifiers=tuple(changed.items())))

    controls = [kit.choice("How long it lasts", _LASTS, Field(now.lasts, last), 2)]
    if now.lasts in _USUAL_LENGTH:
        length = condition.part(lambda each: each.length)
        controls.append(kit.stepper(_LASTS[now.lasts], length, 1, MAX_LENGTH))
    changes = (
        kit.stepper(
            test, Field(amounts.get(test, 0), partial(modify, test)), -MAX_MODIFIER, MAX_MODIFIER
        )
        for test in tests
    )
    return [*controls, kit.section("What it changes"), *changes]
