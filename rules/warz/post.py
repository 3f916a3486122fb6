"""The mechanics of a forum post. It gives what a turn used, and never what a fighter has."""

from rules.warz.log import Spent, TurnTaken
from rules.warz.state import Fight, Strike, ledger_of, positions, turn_name, without
from rules.warz.stats import Stats
from rules.warz.techniques import Booster, Stat


def strike_details(strike: Strike) -> str:
    technique = strike.technique
    named = technique.name + ("" if technique.kind == technique.name else f" ({technique.kind})")
    facts = f"Level {technique.level}, range {technique.range}"
    facts += f", casting {strike.casting}, dodge cost {strike.blow.dodge_cost}."
    effects = f"Effects: {', '.join(technique.effects)}." if technique.effects else ""
    return " ".join(filter(None, (f"{named}:", facts, effects, technique.note)))


def booster_details(booster: Booster) -> str:
    return f"{booster.name}: {booster.summary}. {booster.note}".strip()


def headline(fight: Fight, id: str) -> TurnTaken:
    return TurnTaken(fight.fighters[id].name, fight.round, turn_name(fight, id))


def costs(fight: Fight, id: str) -> tuple[Spent, Spent]:
    ledger = ledger_of(fight, id)
    return Spent(Stat.SPEED, ledger.speed), Spent(Stat.STAMINA, ledger.stamina)


def write(fight: Fight, id: str) -> str:
    ledger = ledger_of(fight, id)
    blocks = (
        (str(headline(fight, id)), *(f"- {line}" for line in ledger.lines)),
        (*map(str, costs(fight, id)), f"Position: {positions(fight)[id]}"),
        tuple(dict.fromkeys(ledger.details)),
    )
    return "\n\n".join("\n".join(block) for block in blocks if block)


def publish_post(fight: Fight, id: str) -> Fight:
    return fight.with_table(posts={**fight.table.posts, id: write(fight, id)}, last_post=id)


def close_ledger(fight: Fight, id: str) -> Fight:
    return fight.with_table(ledgers=without(fight.table.ledgers, id))


def stat_block(stats: Stats) -> str:
    """For a player who chooses to show their stats, or a GM who asks for them."""
    levels = (f"{stat.label} {stats.level(stat).value}" for stat in Stat)
    genki, power = f"Genki {stats.genki}/{stats.max_genki}", stats.power_level.value
    return ", ".join((genki, *levels, f"Power Level {power}"))
