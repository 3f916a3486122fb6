import pytest

from app.paperwork.roster import RosterFile
from app.paperwork.roster.column_uses import Use, answer, says_nothing, sensitive, tick_use

MEDICAL = """Any medical needs we should know about?|Allergies|Food intolerances
Dietary requirements|Medication|Health issues
Access needs|Do you carry an EpiPen?|Blood type|MEDICAL_INFO
Phobias / triggers|Medizinische Hinweise|Lebensmittelallergien|Vorerkrankungen|Unverträglichkeiten
Dauermedikamente
Informations médicales|Problèmes de santé|Régime alimentaire|Traitement en cours|Handicap
Información médica|Alergias|Enfermedades crónicas|Medicación|Problemas de salud|Discapacidad
Condizioni mediche|Allergie o intolleranze|Patologie|Farmaci assunti|Problemi di salute
Medische gegevens|Allergieën|Medicijngebruik|Dieetwensen|Gezondheidsklachten|Bijzonderheden"""
EMERGENCY = """Emergency contact|Next of kin|ICE number|Parent or guardian's phone|Notfallkontakt
Telefonnummer für Notfälle|Erziehungsberechtigte|Contact d'urgence|Personne à prévenir
Contacto de emergencia|Teléfono del tutor|Contatto di emergenza|Persona da contattare
Noodnummer|Contactpersoon in geval van nood"""
ORDINARY = """Email|Phone|Faction|Price|Notice|T-shirt size|Terms and conditions|Timestamp|Pronouns
Zeltplatz|Adresse|Interessen|Covoiturage|Facción|Fazione|Voertuig|Invoice|Paid|Ticket type"""


def each(text):
    return text.replace("\n", "|").split("|")


@pytest.mark.parametrize(
    ("headings", "use"), [(MEDICAL, Use.MEDICAL), (EMERGENCY, Use.EMERGENCY), (ORDINARY, None)]
)
def test_headings_in_six_languages(headings, use):
    found = {heading: sensitive([heading], {}).get(heading) for heading in each(headings)}
    assert found == dict.fromkeys(found, use)


def test_a_follow_up_question_is_as_secret_as_the_one_before_it():
    headings = [
        "Phone",
        "Allergies",
        "If yes, which?",
        "Next of kin",
        "Relationship",
        "Tel",
        "Camp",
    ]
    assert sensitive(headings, {}) == {
        "Allergies": Use.MEDICAL,
        "If yes, which?": Use.MEDICAL,
        **dict.fromkeys(["Next of kin", "Relationship", "Tel"], Use.EMERGENCY),
    }


def test_a_heading_that_only_begins_like_a_rosters_own_is_not_read_as_one():
    other = ("Nummer (Notfall)", "Status (vaccination)", "Reference (medical)", "Name (GP)")
    file = f"Name,{','.join(other)}\nBo Ek,07700900123,paid,A-123456,Dr Ng"
    roster = RosterFile(file.encode()).read(())
    assert (roster.other, len(roster.columns)) == (other, 1)
    assert sensitive(other, {}).keys() == set(other)


def test_cells_can_give_a_column_away_but_a_story_does_not():
    cells = {"Anything else?": ["No", "Ich habe eine Nussallergie"], "Story": ["Asthma. " * 50]}
    assert sensitive(list(cells), cells) == {"Anything else?": Use.MEDICAL}


def test_only_a_known_heading_over_plain_answers_is_taken_for_a_tick():
    assert tick_use("Bezahlt", ["ja", "offen", "✓"]) is Use.TICK
    assert tick_use("Moins de 18 ans", ["Oui", "Non"]) is Use.CHECK
    assert tick_use("Paid", ["45.00", "0"]) is tick_use("Camping", ["yes"]) is None


def test_answers():
    assert [*map(answer, ["TRUE", "Signed", "✔", "", "-", "n/a", "Not yet", "2 May"])] == [
        *[True] * 3,
        *[False] * 4,
        None,
    ]
    assert all(map(says_nothing, ["None", "keine", "RAS", "n.v.t.", "-", "No"]))
    assert not any(map(says_nothing, ["No nuts", "Yes", "✓"]))
