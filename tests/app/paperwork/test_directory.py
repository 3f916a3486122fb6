import pytest

from app.paperwork.directory import Directory, Entry

BARCODE = "55102938112930417756000"
PEOPLE = {
    "refunded": Entry("Ann Dee", "Q7WMZ", ("gone0gone",), True),
    "ann": Entry("Ann Roe Wren", "Q7WMZ", ("zy2am8qw6k",), False),
    "bo": Entry("Bo Ek", "0042", ("6e1d-77a0-42bc", BARCODE + "11"), False),
    "cy": Entry("Cy Fox", "T6", (BARCODE + "12",), False),
    "di": Entry("Di Vos", BARCODE + "13", (), False),
    "ed": Entry("Ed Vos", BARCODE + "14", (), False),
}


@pytest.mark.parametrize(
    ("scanned", "holder"),
    [
        *[("q7wmz", "ann"), (" ZY2AM8QW6K\n", "ann"), ("42", "bo"), (BARCODE + "12", "cy")],
        ("gone0gone", "refunded"),
        ("6e1d-77a0-42bc/c2lnbmVk+A==", "bo"),
        ("https://tickets.example/t/zy2am8qw6k?order=0042", "ann"),
        ("yz2am8qw6k", "ann"),  # a US scanner on QWERTZ
        ("6e1dß77a0ß42bc-c2lnbmVk", "bo"),
        ("WYÉQ,_AZ-K", "ann"),  # on French AZERTY
        ("-e&d)èèqà)'ébc!céln", "bo"),
        ("wyéq,!az§k", "ann"),  # on Belgian AZERTY
        ("wy@q;*az^k", "ann"),  # a French scanner on a US device
        *[("T-1", None), ("", None), ("seat 42", None), ("zy2am8qw6", None)],
    ],
)
def test_a_scan_finds_its_holder(scanned, holder):
    assert Directory(PEOPLE.items()).holders(scanned) == ([holder] if holder else [])


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("ann", ["ann", "refunded"]),
        ("Q7WMZ", ["ann", "refunded"]),
        ("zy2am", ["ann"]),
        (BARCODE + "14", ["ed"]),
        ("?", []),
    ],
)
def test_typing_finds_the_best_first(typed, found):
    assert Directory(PEOPLE.items()).find(typed, 9) == found
