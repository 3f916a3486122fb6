"""Finding many codes among other words."""

import random
import textwrap

import pytest

from app.codes.errors import CodeError
from app.codes.text import Form, find_all, read, to_text

CHATTER = ["ok", "Here's mine", "thx :)", "TBD", "see you at 10", "Zoë 🙂", "> quoted", "BOX"]


def payloads(text):
    def opened(found):
        try:
            return read(found.text)[1]
        except CodeError as error:
            return error.problem.name

    return [opened(found) for found in find_all(text)]


@pytest.mark.parametrize("seed", range(20))
def test_every_code_is_found_however_it_is_wrapped(seed):
    rng = random.Random(seed)
    sent = [b"\x01" + rng.randbytes(rng.randrange(200)) for _ in range(8)]
    parts = []
    for code in map(to_text, sent):
        lines = textwrap.wrap(code, rng.choice([3, 40, 72, 100, 9999]))
        wrapped = rng.choice(["\n", "\r\n> ", "-\n"]).join(lines)
        parts += [rng.choice(CHATTER), rng.choice([str, str.lower])(wrapped)]
    assert payloads(rng.choice([" ", "\n"]).join(parts)) == sent


def test_a_cut_code_does_not_swallow_the_next():
    good = b"\x01" + bytes(range(100))
    code = to_text(good)
    assert payloads(f"{code[:50]}\n{code}") == ["CUT", good]


def test_a_code_that_lost_its_start_is_found_to_be_named():
    code = to_text(b"\x01" + bytes(range(100)))
    assert payloads(f"Ann: {code[20:]}\nBob: {code}\nCat: {code[9:]}")[::2] == ["CUT", "CUT"]


def test_digits_that_end_as_a_code_starts_are_one_code():
    code = "TBRDX0400TBRDX"
    assert [read(found.text)[0] for found in find_all(f"{code}\nand so on")] == [Form.WHOLE]


def test_each_has_its_line_and_the_words_before_it():
    code = to_text(b"\x01abc")
    text = f"Hello\n[9:01] Ann: Grim, for Thornwood:\n{code}\n{code}\nBob: {code}"
    assert [found[1:] for found in find_all(text)] == [
        (3, "[9:01] Ann: Grim, for Thornwood"),
        (4, ""),
        (5, "Bob"),
    ]
