from pathlib import Path

import pytest

from tests.ui.monkey import play_a_fight, seeds

# A fight's code, as the first release wrote it. Every later release must open it.
FROZEN = Path(__file__).with_name("frozen-fight.txt")


@pytest.fixture
async def phone(hand):
    phone = hand()
    await phone.tap("Resolve a fight", "SBURBVIVOR")
    return phone


async def gather(phone, *names, mode="Non-Lethal"):
    await phone.tap("New fight", mode)
    for name in names:
        await phone.tap("Add fighter")
        phone.fill("Fighter's name", name)
        await phone.tap("Add")


async def test_a_quick_attack_uses_up_the_bonus(phone):
    phone.will_roll(14, 14, 1, 20)
    await phone.tap("Attack", "Willful Murder", "+1: my opponent rolled a natural 1")
    phone.see("Leaves a minor wound\n25%", "Leaves a serious wound\n20%")
    phone.see("Leaves a severe wound\n15%")
    await phone.tap("Roll d20")
    phone.see("15 damage", "d20 shows 14, Opponent’s fumble +1 = 15")
    for result in (
        "14 damage",
        "No damage. Your opponent has +1 on their next roll.",
        "A Killing Blow: kill or spare.",
    ):
        await phone.tap("Roll d20")
        phone.see(result)


async def test_a_quick_escape(phone):
    phone.will_roll(3)
    await phone.tap("Escape", "Roll d3")
    phone.see("An unwilling target fights or accepts death. Fleeing, you lose the turn.")
    phone.see("Gets away\n66.7%")


async def test_the_rulebooks_order_with_real_dice(phone):
    await phone.tap("Roll order", "More Fighters", "Use real dice", "Roll the order", "Rolled 2")
    phone.see("Place 2 in the order (1 A, 2 C)")
    await phone.tap("Rolled 1")
    phone.see("B, A, C")


async def test_duel_odds_for_any_caste(phone):
    await phone.tap("Duel odds")
    phone.see("First wins 0.652657, if both keep attacking")
    await phone.tap("Willful Murder", "First: Human", "Fuchsia +6", "Second: Human", "Other")
    await phone.tap("More Hit Point bonus", "Close")
    phone.see("Willful Murder 50, Fuchsiablood +6 = 56", "Willful Murder 50, Other species +4 = 54")


@pytest.mark.parametrize("resolver", ["Attack", "Escape", "Roll order", "Duel odds"])
async def test_each_resolver_has_its_rules(phone, resolver):
    await phone.tap(resolver, "Rules", "All rules")
    phone.see("Marks and wounds")


async def test_a_duel_shows_live_odds_and_survives_a_restart(phone):
    await gather(phone, "Ana", "Bo")
    phone.will_roll(1, 1)
    await phone.tap("Begin")
    phone.see("65.3%\nAna wins")
    await phone.tap("Attack Bo")
    phone.restart()
    phone.will_roll(10)
    await phone.tap("Resolve a fight", "SBURBVIVOR", "Fight 1")
    phone.see("Bo’s turn, with +1")
    await phone.tap("Attack Ana")
    phone.see("12 of 23 HP", "Human · 1 mark")
    await phone.tap("Undo", "Fight menu", "Agree a result", "Bo")
    phone.see("Victory for Bo, by agreement")
    phone.not_see("12 of 23")


async def test_a_free_for_all_to_the_death(phone):
    await gather(phone, "Ana", "Bo", "Cy", mode="Willful Murder")
    phone.will_roll(1, 1, 20, 1)
    await phone.tap("Begin")
    phone.see("Pick a target")
    await phone.tap("Cy", "Attack Cy", "Kill", "Flee")
    phone.see("Killed", "Bo escapes with a mild wound")
    await phone.tap("End the fight", "Severe wound")
    await phone.submit("Severe wound", "A lost horn")
    phone.see("Victory for Ana", "Severe wound: A lost horn")


async def test_a_roll_scrolls_up_to_its_result_but_a_note_on_a_fighter_does_not(phone):
    await gather(phone, "Ana", "Bo")
    phone.will_roll(1, 12)
    await phone.tap("Begin")
    screen, before = phone.app.top, phone.app.top.rewinds
    await phone.tap("Attack Bo", "11 of 23 HP", "Add a condition")
    await phone.submit("Condition", "Soaked")
    assert screen.rewinds == before + 1


async def test_nobody_has_the_turn_until_a_fate_is_decided(phone):
    await gather(phone, "Ana", "Bo", "Cy", mode="Willful Murder")
    phone.will_roll(1, 1, 20)
    await phone.tap("Begin", "Cy", "Attack Cy")
    session, has_turn = phone.app.top.session, phone.app.top.view.fighters.has_turn
    assert not any(has_turn(session, f) for f in session.fight.participants)
    await phone.tap("Spare")
    assert [f.name for f in session.fight.participants if has_turn(session, f)] == ["Bo"]


@pytest.mark.parametrize(
    ("face", "taps", "shown"),
    [
        (2, [], "Bo got away"),
        (3, ["Accept death"], "Bo died without a fight"),
        (3, ["Fight", "Begin"], "Bo’s turn"),
    ],
)
async def test_an_unwilling_target(phone, face, taps, shown):
    await gather(phone, "Ana", "Bo", mode="Willful Murder")
    phone.will_roll(face, 2)
    await phone.tap("A target is unwilling", "Bo", *taps)
    phone.see(shown)


async def test_live_odds_show_their_exact_figure(phone):
    await gather(phone, "Ana", "Bo")
    await phone.tap("Ana wins")
    phone.see("0.500000")
    phone.see("Every run of rolls is counted, if both keep attacking. Either may go first.")
    phone.will_roll(2, 11)
    await phone.tap("Close", "Begin", "Bo wins")
    phone.see("Bo\n23 HP · attacks next\n0.652657")
    await phone.tap("Close", "Attack Ana")
    phone.see("11\nBo hits Ana for 11", "Escape 66.7% · Finishing blow 5%")


async def test_a_crowd_picks_targets_from_a_list_and_keeps_them(phone):
    await gather(phone, "Ana", "Imp")
    await phone.tap("Imp")
    await phone.tap("Five more")
    phone.will_roll(*[1] * 6, 12, *[3] * 6)
    await phone.tap("Begin", "Pick a target", "Imp 4", "Attack Imp 4", *["Flee"] * 6)
    phone.see("Ana’s turn", "Attack Imp 4", "Escape 66.7% · Finishing blow 50%")
    await phone.tap("Change target", "Imp 2")
    phone.see("Attack Imp 2")


async def test_sides_win_together_and_real_dice_are_asked_for(phone):
    await gather(phone, "Cy")
    for name in ("Ana", "Bo"):
        await phone.tap("Add fighter", "Side A")
        phone.fill("Fighter's name", name)
        await phone.tap("Add")
    await phone.tap("Fight menu", "Use real dice", "Begin", "Rolled 2", "Rolled 1", "Attack Cy")
    phone.see("Roll 1d20", "Ana attacks Cy")
    await phone.tap("Rolled 20")
    phone.see("Ana lands a technical knock-out on Cy", "Human · 1 mark · took a natural 20")
    phone.see("Knocked out", "Victory for Side A")


async def test_a_saved_fighter_comes_back_whole(phone):
    await phone.tap("New fight", "Add fighter", "Teal +4", "Save for later fights")
    phone.fill("Fighter's name", "Ana")
    await phone.tap("Add", "Back", "New fight", "Willful Murder", "Add fighter", "Ana", "Add")
    phone.see("Tealblood", "54 of 54 HP")


async def test_house_rules_reach_the_fight_and_its_copied_log(phone):
    await phone.tap("House rules", "Only 11 or more hurts", "Less Serious wound from", "Back")
    await gather(phone, "Ana", "Bo", mode="Willful Murder")
    phone.will_roll(1, 9, 14)
    await phone.tap("Begin", "Attack Bo", "Attack Ana", "Fight menu", "Log", "Copy as text")
    assert "Ana fails to hurt Bo\n    d20 shows 9\nBo hits Ana for 14" in phone.files.clipboard
    assert "Serious wound on Ana" in phone.files.clipboard


async def test_a_stored_fight_opens_and_plays_on(hand):
    ann = hand()
    await ann.tap("Scan")
    await ann.sight(FROZEN.read_text().strip())
    await ann.tap("Accept")
    ann.see("Willful Murder · Round 3", "Spared", "Escaped", "38 of 53 HP", "Ana’s turn, with +1")
    ann.will_roll(19)
    await ann.tap("Attack Bo")
    ann.see("36 of 56 HP")
    await ann.tap("38 of 53 HP")
    ann.see("Serious wound: A cracked rib")


@pytest.mark.parametrize("mode", ["Non-Lethal", "Willful Murder"])
@pytest.mark.parametrize("seed", seeds(4))
async def test_taps_and_undos_in_any_order_never_crash(phone, mode, seed):
    await gather(phone, "Ana", "Bo", "Cy", mode=mode)
    favour = ("Attack ", "Pick a target", "Ana", "Bo", "Cy", "Begin", "Add")
    await play_a_fight(phone, seed, 20, favour, keep=3)
