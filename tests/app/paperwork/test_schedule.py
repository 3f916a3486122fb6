from datetime import date, datetime
from random import Random

import pytest

from app.paperwork.schedule import now_and_next
from app.paperwork.schedule_text import as_text, moved, read_schedule
from rules.core.errors import RuleError

TODAY = date(2027, 6, 1)  # a Tuesday
WEEKEND = """Friday 11 June
18:00 Gates open
19:00-21:00 Feast
20:00 Duels
01:00 Time out

Saturday: The siege
09:30 Time in"""


def read(text, today=TODAY):
    return as_text(read_schedule(text, today)).replace("\n\n", "\n").splitlines()


@pytest.mark.parametrize(
    ("line", "understood"),
    [
        ("18:00 Dinner", "18:00 Dinner"),
        ("  • 18.00 – 19.30:  Dinner\u00a0", "18:00-19:30 Dinner"),
        ("6pm Dinner", "18:00 Dinner"),
        ("6:30 P.M. - Dinner", "18:30 Dinner"),
        ("6-8pm Dinner", "18:00-20:00 Dinner"),
        ("11-1pm Market", "11:00-13:00 Market"),
        ("12am Vigil", "00:00 Vigil"),
        ("9:00 Amnesty", "09:00 Amnesty"),
        ("18h30 Dîner", "18:30 Dîner"),
        ("noon to 1pm Lunch", "12:00-13:00 Lunch"),
        ("22:00-midnight Bar", "22:00-00:00 Bar"),
        ("12 noon: Lunch", "12:00 Lunch"),
        ("10pm till 12 midnight Bar", "22:00-00:00 Bar"),
        ("1400 hrs Muster", "14:00 Muster"),
        ("0900-1030 Muster", "09:00-10:30 Muster"),
        ("Tue\t1800\tFeast", "18:00 Feast"),
        ("19:00\t2000 orcs", "19:00 2000 orcs"),
        ("~3pm Linear 2", "15:00 Linear 2"),
        ("7pm til late - Feast", "19:00 Feast · until late"),
        ("7pm - Late supper", "19:00 Late supper"),
        ("7pm onwards: Feast", "19:00 Feast"),
        ("Off site by 4pm", "16:00 Off site by 4pm"),
        ("Dinner at 6pm in the hall", "18:00 Dinner at 6pm in the hall"),
        ("Dinner at 18:00", "18:00 Dinner"),
        ("Sunday roast 13:00", "13:00 Sunday roast"),
        ("18:00:00\t19:00:00\tDinner\t\tGreat hall", "18:00-19:00 Dinner · Great hall"),
        ("| 18:00 | Dinner |", "18:00 Dinner"),
        ("19:00 The tale of 4 May, part 1/2", "19:00 The tale of 4 May, part 1/2"),
        ("19:00 <b>晩餐</b>", "19:00 <b>晩餐</b>"),
    ],
)
def test_a_time_is_read_as_people_write_it(line, understood):
    assert read(line) == ["Tuesday 1 June 2027", understood]


@pytest.mark.parametrize(
    ("heading", "understood"),
    [
        ("FRIDAY:", "Friday 4 June 2027"),
        ("Tue", "Tuesday 1 June 2027"),
        ("## Sat 12th June", "Saturday 12 June 2027"),
        ("Saturday, June 12, 2027 - The siege", "Saturday 12 June 2027 · The siege"),
        ("2030-06-15", "Saturday 15 June 2030"),
        ("15 June 2030", "Saturday 15 June 2030"),
        ("2027-06-12", "Saturday 12 June 2027"),
        ("Samstag 12.06.", "Saturday 12 June 2027 · Samstag"),
        ("6/19/27", "Saturday 19 June 2027"),
        ("Saturday 12/6", "Saturday 12 June 2027"),
        ("3 January", "Monday 3 January 2028"),
        ("Day 1", "Tuesday 1 June 2027"),
    ],
)
def test_a_day_is_read_as_people_write_it(heading, understood):
    assert read(f"\ufeff{heading}\r\n10:00 Go\r\n") == [understood, "10:00 Go"]


def test_rows_from_a_spreadsheet_each_name_their_day():
    assert read("Fri\t20:00\tFeast\nFri\t18:00\tGates\nSat\t09:00\tTime in") == [
        "Friday 4 June 2027",
        "18:00 Gates",
        "20:00 Feast",
        "Saturday 5 June 2027",
        "09:00 Time in",
    ]


def test_weekdays_typed_during_the_event_are_this_weekend():
    assert read("Friday\n18:00 A\nSunday\n10:00 B", date(2027, 6, 5))[0] == "Friday 4 June 2027"


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Bring a torch", "Give it a time"),
        ("18:00", "Say what happens then"),
        ("25:00 Late", "No clock shows 25:00"),
        ("31 June", "No calendar has 31 June"),
        ("1999-06-12", "No calendar has"),
        ("Friday 12 June", "In 2027, 12 June is a Saturday"),
        ("6/7/2027", "could be two dates"),
        ("18:00 " + "x" * 101, "at most 100 characters"),
    ],
)
def test_a_line_that_cannot_be_read_is_named(line, why):
    with pytest.raises(RuleError, match=f"^Line 3 of the schedule is “{line[:20]}.*{why}"):
        read_schedule(f"10:00 Go\n\n{line}", TODAY)


def test_a_title_is_passed_over_but_not_a_misspelt_day():
    assert read("ASHFALL 2027 – RUNNING ORDER\n\nFriday\n18:00 Go") == read("Friday\n18:00 Go")
    with pytest.raises(RuleError, match="Line 1 of the schedule is “Firday”"):
        read("Firday\n18:00 Go")


def test_one_refusal_tells_of_every_line_to_mend():
    with pytest.raises(RuleError, match=r"Line 2 .* Also mend “Dawn”, “Later” and 1 more\.$"):
        read("10:00 Go\nDusk\nDawn\n11:00 Stop\nLater\nNever")


def test_the_limits():
    assert len(read("10:00 Go\n" * 100)) == 101
    for text in ("10:00 Go\n" * 101, "".join(f"{n} July\n10:00 Go\n" for n in range(1, 16))):
        with pytest.raises(RuleError, match="at most 14 days and 100 times"):
            read(text)


@pytest.mark.parametrize(
    ("moment", "on", "coming"),
    [
        ((11, 17, 59), [], ["Gates open"]),
        ((11, 18, 0), ["Gates open"], ["Feast"]),
        ((11, 20, 30), ["Feast", "Duels"], ["Time out"]),
        ((12, 0, 59), ["Duels"], ["Time out"]),
        ((12, 1, 30), ["Time out"], ["Time in"]),
        ((12, 2, 0), [], ["Time in"]),
        ((12, 10, 30), [], []),
    ],
)
def test_what_is_on_now_and_next(moment, on, coming):
    found = now_and_next(read_schedule(WEEKEND, TODAY), datetime(2027, 6, *moment))
    assert [[each.slot.what for each in part] for part in found] == [on, coming]


def test_any_lines_are_refused_or_read_back_the_same_on_any_later_day():
    random, accepted = Random(1), 0
    times = ["9:00", "1am", "11pm", "midnight", "23:00-02:00", "5:59", "noon", "00:00-00:00"]
    words = ["Feast", "Friday", "Day 2", "12 June", "-", "to", "\t", "7", "3.10", "sun", "at"]
    for _ in range(400):
        lines = (random.choices(times * 2 + words, k=random.randint(1, 3)) for _ in range(3))
        try:
            days = read_schedule("\n".join(f"{' '.join(line)} x" for line in lines), TODAY)
        except RuleError:
            continue
        accepted += 1
        days = moved(days, random.randint(-7, 7))
        assert read_schedule(as_text(days), date(2030, 1, 1)) == days, as_text(days)
    assert accepted > 100
