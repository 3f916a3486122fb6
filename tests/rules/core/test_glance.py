from rules.bapa.sheet_rules import SHEET
from rules.core import glance
from rules.core.possessions import Gained
from rules.core.things import Kind, Lot, Thing, currency


def test_counterfeit_coin_is_left_out_and_the_real_coin_keeps_its_amount():
    gold, counterfeit = currency("Gold"), Thing("fake", "Gold", Kind.COIN)
    sheet = Gained((Lot(gold, 5), Lot(counterfeit, 900))).applied(SHEET.unknown)
    abridged = glance.abridged(sheet, 20)
    _, coin = glance.expanded(*glance.condensed(abridged, ()), ())
    assert coin == abridged.possessions == {gold.mark: sheet.possessions[gold.mark]}
