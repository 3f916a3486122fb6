import pytest
from msgspec import Struct

from app.ui.form import Field


class Weapon(Struct, frozen=True):
    name: str = "Axe"
    damage: int = 1

    @property
    def doubled(self):
        return 2 * self.damage


class Knight(Struct, frozen=True):
    weapon: Weapon = Weapon()


def test_a_part_sets_a_changed_copy_of_the_whole_and_gives_what_its_owner_gave():
    knight = Field(Knight(), lambda new: f"saved {new.weapon.damage}")
    assert knight.part(lambda k: k.weapon).part(lambda w: w.damage).set(3) == "saved 3"
    assert knight.value == Knight(Weapon("Axe", 3))


def test_parts_changed_with_no_redraw_between_them_are_both_kept():
    knight = Field(Knight())
    name = knight.part(lambda k: k.weapon).part(lambda w: w.name)
    sharpen = knight.part(lambda k: k.weapon).part(lambda w: w.damage).to(2)
    name.set("Mace")
    sharpen()
    assert knight.value == Knight(Weapon("Mace", 2))


def test_a_property_is_refused_as_a_part_when_it_is_drawn():
    with pytest.raises(TypeError, match="doubled is not a field of Weapon"):
        Field(Weapon()).part(lambda w: w.doubled)
