"""One file after another."""

import random

import pytest

from app.paperwork.roster import compare
from tests.app.paperwork.test_roster import read

SHOP = "Name,Character,Order code,Secret,Status\n"


def imported(known, text, name="shop.csv"):
    changes = compare(read(text.replace("|", "\n")), name, known.values())
    known |= {row.id: row for row in changes.to_keep()}
    return changes


def told(changes):
    groups = ("new", "changed", "cancelled", "missing")
    return {each: [r.player for r in rows] for each in groups if (rows := getattr(changes, each))}


@pytest.mark.parametrize(
    ("before", "after", "whose"),
    [
        ("Sam,Vex,|Sam,Ash,", "Sam,Ash,|Sam,Moth,|Sam,Vex,", [1, None, 0]),
        ("Sam,Vex,|Sam,Ash,", "Sam,Ash,8|Sam,Vex,9", [1, 0]),
        ("Sam,,|Bo,Ash,2", "Sam,Vex,1|Bo,,", [0, 1]),
        ("Sam,Vex,", "Sam,Ash,", [0]),
        ("Sam,Vex,1", "Sam,Vex,2", [0]),
        ("Sam,,1", "Sam,,2|Sam,,1", [None, 0]),
        ("Jon Smith,,1", "John Smith,,1", [0]),
        ("Ann Roe,,1", "Ann Marie Roe,,1", [0]),
        ("Ann Roe,,1", "Bo Dee,,1", [None]),
        ("Ann Roe,Vex,1", "Bo Dee,Vex,1", [None]),
        ("Jon Smith,,Day", "John Smith,,Day", [None]),
        ("कमला देवी,,", "कोमल देवी,,|कमला देवी,,", [None, 0]),
        ("सुनील कुमार वर्मा,,7", "सोनल कुमार वर्मा,,7", [None]),
        ("王小明,,", "王明小,,|小明 王,,", [None, 0]),
    ],
)
def test_importing_again_finds_the_earlier_rows(before, after, whose):
    known = {}
    first = imported(known, "Player,Character,Ticket|" + before).rows
    again = imported(known, "Player,Character,Ticket|" + after).rows
    places = {row.id: place for place, row in enumerate(first)}
    assert [places.get(row.id) for row in again] == whose
    assert len({row.id for row in again}) == len(again)


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ("Ann,Wren,A1,a,paid|Bo,Ash,B2,b,refunded", {"cancelled": ["Bo"]}),
        ("Ann,Wren,A1,a,paid", {"missing": ["Bo"]}),
        ("Ann,Wren,A1,a,paid|Cy,Ash,B2,b,paid", {"new": ["Cy"], "cancelled": ["Bo"]}),
        ("Ann,Wren,A1,a,paid|Cy,,B2,c,paid", {"new": ["Cy"], "cancelled": ["Bo"]}),
        ("Ann,Fen,A1,a,paid|Bo,Ash,B2,reissued,paid", {"changed": ["Ann", "Bo"]}),
        ("Cy,,A1,other,paid", {"new": ["Cy"], "missing": ["Ann", "Bo"]}),
    ],
    ids=["refund", "dropped", "transfer", "transfer with a new code", "edits", "another shop's A1"],
)
def test_a_later_export(later, expected):
    known = {}
    imported(known, SHOP + "Ann,Wren,A1,a,paid|Bo,Ash,B2,b,paid")
    assert told(imported(known, SHOP + later)) == expected


def test_someone_who_books_again_stays_themselves_whichever_export_comes_next():
    known = {}
    (ann,) = imported(known, SHOP + "Ann,Wren,A1,a,paid").new
    imported(known, SHOP + "Ann,Wren,A1,a,canceled|Ann,Wren,C3,c,paid")
    imported(known, SHOP + "Ann,Wren,A1,a,canceled")
    assert [(r.id == ann.id, r.ticket, r.codes, r.cancelled) for r in known.values()] == [
        (True, "C3", ("c",), False),
        (False, "A1", ("a",), True),
    ]


def test_namesakes_in_one_order_are_told_apart_by_their_codes():
    known = {}
    _, second = imported(known, SHOP + "Ann,,A1,a,paid|Ann,,A1,b,paid").new
    changes = imported(known, SHOP + "Ann,,A1,b,refunded|Ann,,A1,a,paid")
    assert ([row.id for row in changes.cancelled], changes.changed) == ([second.id], [])


def test_a_form_adds_to_a_shops_export_and_undoes_none_of_it():
    known = {}
    imported(known, "Name,Order code,Secret,Status|Ann,A1,a,paid|Bo,B2,b,refunded")
    imported(known, "Name,Character|Ann,Wren|Bo,Ash", "form.csv")
    imported(known, "Name,Order code,Secret,Status|Ann,A1,a,paid")
    assert sorted((r.character, r.ticket, r.codes, r.cancelled) for r in known.values()) == [
        ("Ash", "B2", ("b",), True),
        ("Wren", "A1", ("a",), False),
    ]


def test_the_last_export_decides_and_importing_it_again_changes_nothing():
    luck = random.Random(1)
    names = ["Ann Roe", "Ann Roe", "Bo Dee", "Cy Fox", "Di Ek"]
    for _ in range(40):
        known = {}
        for _ in range(3):
            rows = [
                (luck.choice(names), luck.choice(["", "Wren"]), f"K{n // 2}Q", f"s{n}x")
                for n in luck.sample(range(8), 5)
            ]
            coming = luck.sample(rows, 4)
            lines = (",".join((*row, "paid" if row in coming else "void")) for row in rows)
            text = SHOP + "\n".join(lines)
            changes = compare(read(text), "shop.csv", known.values())
            known |= {row.id: row for row in changes.to_keep(changes.missing)}
            expected = [
                (r.player, r.character, r.ticket) for r in known.values() if not r.cancelled
            ]
            assert sorted(expected) == sorted(row[:3] for row in coming)
            assert told(imported(known, text)) == {}
