"""A test in plain words."""

from rules.bapa.opposed import Bought, Phase, Test
from rules.bapa.throws import THROWS, Grade, Seat, needed, other


def needs(test: Test, seat: Seat) -> str:
    """What this side must still throw, or once the three are in, what it threw."""
    challenged = seat == test.challenged
    if test.outclassed:
        return "cannot win" if challenged else "wins outright"
    wins = needed(test.difficulty.value)
    if not challenged:
        wins = THROWS - wins + 1
    thrown = test.winners[:THROWS]
    if not thrown:
        return f"needs all {THROWS}" if wins == THROWS else f"needs {wins} of {THROWS}"
    short, left = wins - thrown.count(seat), THROWS - len(thrown)
    if left and 0 < short <= left:
        return f"needs {short} of {left}" if left > 1 else "needs this one"
    return f"won {thrown.count(seat)} of {len(thrown)}"


def stake(test: Test) -> str:
    """What hangs on the next throw, besides the win."""
    winner = test.sides[test.winner].name
    if test.phase is Phase.CRITICAL:
        return f"Each further win by {winner} is +1 Effect. A loss only ends the run."
    if test.phase is Phase.DAMAGE_TEST:
        return f"Each win by {winner} after the first is +1 damage, until they lose one."
    if test.phase is not Phase.THROWS:
        return ""
    if test.chance_of(Grade.MINIMAL):
        return f"With just one win, {test.sides[test.challenged].name} has a {minimal_name(test)}."
    thrown = test.winners
    if len(thrown) == THROWS - 1 and len(set(thrown)) == 1:
        return f"One more win gives {test.sides[thrown[0]].name} a Critical."
    return ""


def bids(test: Test, seat: Seat) -> list[str]:
    """All that this side has put into the test."""
    spent = test.points_spent(seat)
    return [
        *([f"{spent} CP"] if spent else []),
        *(f"Sacrificed {trait.name}" for trait in test.sacrificed(seat)),
        *(f"Used {trait.name}" for trait in test.spoken(seat)),
    ]


def minimal_name(test: Test) -> str:
    if not test.is_attack:
        return "Minimal success"
    return "Minimal Defense" if test.challenged else "Minimal Hit"


def headline(test: Test) -> str:
    """How it ended, or how it stands while a success can still be bought."""
    winner, loser = test.sides[test.winner], test.sides[other(test.winner)]
    if test.grade is Grade.MINIMAL:
        return f"{minimal_name(test)} for {loser.name}"
    if not test.is_attack:
        return f"{winner.name} wins"
    if winner.damage is None:
        return f"{loser.name} misses"
    return f"{winner.name} {'strikes back at' if test.winner else 'hits'} {loser.name}"


def score(test: Test) -> str:
    if test.outclassed:
        said = [f"outclassed at Difficulty {test.difficulty.value}"]
    elif test.grade is Grade.MINIMAL:
        said = ["one success at Difficulty 1"]
    else:
        wins = test.winners[:THROWS].count(test.winner)
        said = [f"{wins}–{THROWS - wins} at Difficulty {test.difficulty.value}"]
    if test.taken(Bought):
        said.append("points paid after the throws")
    return ", ".join(said)


def bonus(test: Test) -> str:
    """A Critical and the Effect, if there was either."""
    said = ["Critical"] if test.critical else []
    if test.effect:
        said.append(f"Damage Test +{test.effect}" if test.outclassed else f"+{test.effect} Effect")
    return ", ".join(said)


def summary(test: Test) -> str:
    """For a history, so it names both sides."""
    first, second = test.sides
    landed = test.sides[test.winner].damage and test.grade is not Grade.MINIMAL
    who = "" if landed else f"{first.name} against {second.name}: "
    detail = ", ".join(filter(None, (score(test), bonus(test))))
    return f"{who}{headline(test)} ({detail})"


def victory(victor: str, loser: str) -> str:
    return f"Victory for {victor} over {loser}"


def group_effect(sides: tuple[str, str], tallies: tuple[int, int]) -> str:
    lead = tallies[0] - tallies[1]
    return f"Group Effect {abs(lead)} for {sides[lead < 0]}" if lead else "No Group Effect"


def role_name(test: Test, seat: Seat) -> str:
    if not test.gap:
        return ""
    return "Challenged" if seat == test.challenged else "Challenger"


def role(test: Test, seat: Seat) -> str:
    if not test.gap:
        return "The Test Values are equal, so it is an even test."
    if seat == test.challenged:
        return "The lower Test Value: they are the challenged player."
    return "The higher Test Value: they are the challenger."


def meaning(test: Test) -> str:
    """What a Minimal comes to, if that is the result."""
    if test.grade is not Grade.MINIMAL:
        return ""
    if test.for_group:
        return "In a group test, that counts as a loss."
    if not test.is_attack:
        return "Short of a win. The referee says what little it earns."
    if test.challenged:
        return "The blow lands for 1 less, with a Minor Fatigue."
    return "No Hit Points are lost, but the target takes a Minor Fatigue."
