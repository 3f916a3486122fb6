from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.paperwork.search import Index

NAMES = [
    *("Annabel Smith", "Anna Smyth", "Ann-Marie O'Brien", "Zoë Müller T-0042", "Łukasz Sørensen"),
    *("Христина Ёлкина", "山田太郎", "John Katherine T-0043", "🐉"),
    *("Pia van der Meer", "Tom Delarue", "박서연", "कमला देवी", "कोमल देवी", "مُحَمَّد علي"),
]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("ZOE muller", [3]),
        ("mueller zoë", [3]),
        ("lukasz sorensen", [4]),
        ("елкина", [5]),
        ("太郎", [6]),
        ("obrien annmarie", [2]),
        ("brien", [2]),
        ("jhon", [7]),
        ("catharine jon", [7]),
        ("t0042", [3]),
        ("0043", [7]),
        ("anna", [1, 0, 2]),
        ("smyth", [1, 0]),
        ("s an", [0, 1]),
        ("anna muller", []),
        ("vandermeer", [9]),
        ("dermeer pia", [9]),
        ("de la rue tom", [10]),
        ("서연", [11]),
        ("박 서연", [11]),
        ("कमला", [12]),
        ("कोमल देवी", [13]),
        ("محمد", [14]),
        (" ", list(range(15))),
    ],
)
def test_search(query, found):
    assert Index(enumerate(NAMES)).search(query) == found


def test_the_limit_keeps_the_best_among_thousands():
    index = Index(enumerate(["Samuel Leeds"] * 2999 + ["Sam Lee"]))
    assert index.search("lee sam", limit=3) == [2999, 0, 1]
    assert Index([]).search("sam") == []


@cache
def distance(a, b):
    if not a or not b:
        return len(a + b)
    ways = [distance(a[1:], b) + 1, distance(a, b[1:]) + 1, distance(a[1:], b[1:]) + (a[0] != b[0])]
    if len(a) > 1 and a[:2] == b[:2][::-1]:
        ways.append(distance(a[2:], b[2:]) + 1)
    return min(ways)


WORD = st.text("abc", min_size=1, max_size=9)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.lists(WORD, min_size=1, max_size=3), max_size=8), WORD)
def test_it_agrees_with_plain_edit_distance(names, query):
    def cost(name):
        runs = ("".join(name[start:]) for start in range(len(name)))
        if len(query) >= 4 and query not in name and any(run.startswith(query) for run in runs):
            return 1
        return min(
            2 * distance(query, word[:end]) + (end < len(word))
            for word in name
            for end in range(len(word) + 1)
        )

    typos = (len(query) >= 3) + (len(query) >= 7)
    expected = sorted((name for name in names if cost(name) // 2 <= typos), key=cost)
    assert Index((name, " ".join(name)) for name in names).search(query) == expected
