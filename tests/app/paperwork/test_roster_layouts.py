"""Headings, statuses and add-ons, as shops and forms write them."""

import pytest

from app.paperwork.roster import Field
from app.paperwork.roster.headings import meaning_of
from app.paperwork.roster.statuses import cancels
from rules.core import data_files
from tests.app.paperwork.test_roster import players, read


@pytest.mark.parametrize(
    ("headings", "paid", "gone"),
    [
        ("Attendee;Characters;Order ID;QR code;Order status", "Completed", "Canceled (paid fee)"),
        ("Name Spieler:in;Charaktername;Bestell-Nr.;Ticket-Secret;Status", "bezahlt", "Storniert"),
        ("Nom du participant(e);Personnage;N° de commande;Code QR;État", "Payé(e)", "Annulée"),
        ("Nombre del asistente;Personaje;Código de pedido;Secreto;Estado", "pagado", "Cancelado"),
        ("Nome e cognome;Nome del PG;Codice ordine;Codice QR;Stato", "Pagato", "rimborsato"),
        ("Naam deelnemer;Personage;Bestelcode;Ticketgeheim;Status", "betaald", "Geannuleerd"),
    ],
)
def test_six_languages(headings, paid, gone):
    roster = read(f"{headings}\nAnn Roe;Wren;K1;s3cr3t;{paid}\nBo Dee;Ash;K2;0th3r;{gone}")
    assert [(r.player, r.character, r.ticket, r.codes, r.cancelled) for r in roster.rows] == [
        ("Ann Roe", "Wren", "K1", ("s3cr3t",), False),
        ("Bo Dee", "Ash", "K2", ("0th3r",), True),
    ]
    assert (roster.problems, roster.unknown_statuses) == ((), {})


def test_no_heading_or_status_has_two_meanings():
    for language in data_files.load("roster/headings", dict).values():
        for field, headings in language["columns"].items():
            assert [each for each in headings if meaning_of(each).field != Field(field)] == []
    for language in data_files.load("roster/statuses", dict).values():
        assert {cancels(each) for each in language["coming"]} == {False}
        assert {cancels(each) for each in language["cancelled"]} == {True}


@pytest.mark.parametrize(
    "text",
    [
        "Nom;Prénom\nde Roe;Ann",
        "Nom du participant;Prénom du participant\nde Roe;Ann",
        "Vorname;Name\nAnn;de Roe",
        "Cognome;Nome\nde Roe;Ann",
        "Nombre;Primer apellido;Segundo apellido\nAnn;de;Roe",
        "Voornaam;Tussenvoegsel;Achternaam\nAnn;de;Roe",
        "Name (first);Name (last)\nAnn;de Roe",
        "Name Teilnehmer*in;Name Teilnehmer*in: Vorname\nAnn de Roe;Ann",
        "Name (emergency contact);Name (as on your ID)\nBo;Ann de Roe",
        "First name (buyer);First name;Last name\nBo;Ann;de Roe",
    ],
)
def test_a_name_in_parts_or_beside_someone_elses(text):
    assert players(text) == ["Ann de Roe"]


@pytest.mark.parametrize(
    ("character", "player"),
    [
        ("Name (in game)", "Name (out of character)"),
        ("Name (not your real name)", "Name (not your character's)"),
        ("What is your character's name?", "What is your name?"),
        ("Full name [of your character]", "Name - as on your passport"),
        ("Name (des Charakters)", "Name"),
        ("Nom (du personnage)", "Votre vrai nom, pour l'assurance"),
        ("Naam van je personage", "Naam"),
    ],
)
def test_a_characters_name_is_not_the_players(character, player):
    (row,) = read(f"{character};{player}\nWren;Ann").rows
    assert (row.player, row.character) == ("Ann", "Wren")


@pytest.mark.parametrize(
    ("cells", "are_numbers"),
    [
        *[("T-1|T-2", True), ("0042", True), ("KQXAB|MRTBZ", True), ("Ticket 7|Ticket 8", True)],
        *[("Standard", False), ("Weekend 2031|Crew", False), ("3-day|1-day|3-day", False)],
        *[("1|1|2|1|1", False), ("CREW|PLAYER", False)],
    ],
)
def test_ticket_is_a_number_or_a_type(cells, are_numbers):
    cells = cells.split("|")
    roster = read("Player,Ticket\n" + "".join(f"P{n},{cell}\n" for n, cell in enumerate(cells)))
    assert [row.ticket for row in roster.rows] == [cell if are_numbers else "" for cell in cells]


def test_an_id_is_a_code_unless_it_counts_the_rows():
    (row,) = read("No.,ID,Position ID,Email,Name\n1,9c1e7b44-4d0a,2,a1@example.org,Ann").rows
    assert (row.ticket, row.codes) == ("", ("9c1e7b44-4d0a",))


@pytest.mark.parametrize(
    ("status", "cancelled"),
    [
        *[("Cancelled by organiser", True), ("storniert (Gebühr bezahlt)", True)],
        *[("Refunded - 12 May", True), ("NOT_ATTENDING", True), ("CHECKED_IN", False)],
        *[("Partially refunded", False), ("Paid, checked in", False), ("Refunded (partial)", None)],
        *[("Paid (refund requested)", None), ("Not cancelled", None), ("Waiting list", None)],
    ],
)
def test_statuses(status, cancelled):
    assert cancels(status) is cancelled


def test_any_status_column_can_cancel_and_an_unknown_status_is_handed_over():
    roster = read(
        "Name,Attendee status,Order status,Refunded,Estado\n"
        "Ann,Attending,Paid,no,Jalisco\nBo,Attending,Void,,\nCy,,,x,\nDi,Maybe,Paid,0,"
    )
    assert [row.cancelled for row in roster.rows] == [False, True, True, False]
    assert [*roster.unknown_statuses] == ["Maybe"]


def test_an_add_on_lends_its_code_to_the_ticket_that_it_belongs_to():
    roster = read(
        "Order code,Position ID,Attendee name,Secret,Add-on to position ID,Status\n"
        "A1,1,Ann,a,,paid\nA1,2,Bo,b,,paid\nA1,3,,bed,2,paid\nA1,4,Ann,meal,1,canceled\n"
        "A1,5,Kit,shirt,1,paid\nB2,2,Cy,c,1,paid"
    )
    assert [(r.player, r.codes, r.cancelled) for r in roster.rows] == [
        ("Ann", ("a", "meal", "shirt"), False),
        ("Bo", ("b", "bed"), False),
    ]
    assert [(p.number, p.serious) for p in roster.problems] == [(6, False), (7, False)]


def test_unmarked_add_ons_are_other_products_under_one_name_in_one_order():
    roster = read(
        "Order #,Name,Ticket Type,Character\n"
        "1,Ann,Meals,\n1,Ann,Weekend,Wren\n2,Bo,Weekend,\n2,Bo,Weekend,Ash\n"
        "3,Cy,Adult,Fen\n3,Cy,Child,Moth\n4,Ann,Day,"
    )
    assert [row.number for row in roster.rows] == [3, 4, 5, 6, 7, 8]
    assert str(*roster.problems) == "Row 2: “Meals” is taken for an add-on to row 3."
