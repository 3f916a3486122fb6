from random import Random

import pytest

from app.paperwork.direction import isolated
from app.paperwork.pages import Card, cards_page
from rules.core.sheet_rules import CardFace, CardList

AVI, LAYLA, DOCTOR = "אבי כהן", "ليلى", "د. أحمد"


def marked(text):
    return text.replace("<", "\u2067").replace(">", "\u2069")


@pytest.mark.parametrize(
    "line",
    [
        f"<{AVI}> hits <{LAYLA}> for 3",
        f"<{AVI}> · 3 of 5",
        f"<{AVI}> · <{LAYLA}>",
        f"<{AVI}> → <{LAYLA}>",
        f"<{AVI}> 3, <{LAYLA}> 2",
        f"<{AVI}> +2",
        f"Hit <{AVI}>. <{LAYLA}> falls",
        f"Saved <{DOCTOR}>",
        f"<{AVI}>’s turn",
        f"<{AVI} ({LAYLA})>",
        f"<{AVI}, {LAYLA}. {AVI}!>\n<{LAYLA}>",
        "Zoë · 김민준 −2",
    ],
)
def test_each_name_is_set_apart_from_the_line_around_it(line):
    assert isolated(line.replace("<", "").replace(">", "")) == marked(line)


def test_an_override_in_a_name_cannot_turn_the_line_round():
    assert isolated("Wren\u202e hits for 12") == "Wren hits for 12"


def test_only_marks_are_added_and_they_pair_up():
    random = Random(1)
    for _ in range(500):
        text = "".join(random.choices([AVI, LAYLA, *"a3 .,-(\n", " · "], k=12))
        marks = [each for each in isolated(text) if each in marked("<>")]
        assert "".join(marks) == marked("<>") * (len(marks) // 2)
        assert isolated(text).translate(dict.fromkeys(map(ord, marks))) == text


def test_a_printed_card_sets_names_apart_too():
    face = CardFace(lists=[CardList("Weapons", [f"{LAYLA} (2)"])])
    page = cards_page([Card(name=AVI, about="Rogue", max_hit_points=3, face=face, code="A")])
    assert marked(f"<{LAYLA}> (2)") in page
