"""The character in front of the desk: whose it is, and the verdict on it."""

from functools import partial

import flet as ft

from app.release import FIRST_EDITION
from app.services import characters
from app.services.character import Character
from app.services.event import columns, desk, people, starting_points
from app.services.event.columns import Whose
from app.services.event.staff import Staff
from app.services.event.staff_records import Details, Person
from app.services.event.verdict import Verdict, with_records
from app.services.event.visits import Visit
from app.ui import kit
from app.ui.app import App
from app.ui.character.view import summary_card
from app.ui.event import ticks
from app.ui.event import verdict as views
from app.ui.event.early_review import early_review
from app.ui.event.staff_screen import about, cancellation
from app.ui.screen import Controls
from app.ui.shared.panels import AskText
from app.ui.shared.words import ago
from app.ui.theme import Tone


class DeskReview:
    """`expected` is someone who was found by name or ticket before their scan."""

    def __init__(self, app: App, staff: Staff, visit: Visit, expected: Person | None) -> None:
        self.app, self.staff, self.visit = app, staff, visit
        known = staff.records.players.get(visit.character_id)
        cast = desk.player_of(staff, self.character)
        # Someone whose ticket is cancelled has most likely left the queue to the next player.
        person = known or (cast if cast and expected and expected.cancelled else expected or cast)
        self.person_id = person.id if person else None
        self.stranger: Details | None = None  # named at the desk, and not on the roster

    @property
    def character(self) -> Character:
        return characters.get(self.app.repo, self.visit.character_id)

    @property
    def verdict(self) -> Verdict:
        return with_records(self.staff, self.character, self.visit.rolled_back)

    @property
    def person(self) -> Person | None:
        return self.staff.records.people.get(self.person_id or b"")

    @property
    def whose(self) -> Whose:
        return Whose.of(self.person, self.visit.character_id)

    @property
    def outstanding(self) -> bool:
        return bool(columns.outstanding(self.staff, self.whose))

    @property
    def displaced(self) -> Person | None:
        """Who plays this character or is down to, if the desk has picked someone else."""
        person, usual = self.person, desk.player_of(self.staff, self.character)
        if person is None or usual is None or usual.id == person.id or usual.cancelled:
            return None
        return usual if usual.details.row else None

    @property
    def candidates(self) -> list[Person]:
        """Those whom the desk must choose between before it approves."""
        if self.person or self.stranger:
            return []
        return people.expecting(self.staff.records, self.character.sheet.name)

    def match(self, person_id: bytes) -> None:
        self.person_id, self.stranger = person_id, None

    def ask_name(self) -> None:
        def name(player: str) -> None:
            self.person_id, self.stranger = None, Details(player)

        self.app.open(AskText(self.app, "Walk-in's name", "", name))

    def view(self, leaving: bool) -> Controls:
        app, staff, character, visit = self.app, self.staff, self.character, self.visit
        judged, behind = self.verdict, visit.lacking and not visit.rolled_back
        passes = judged.clean and not self.outstanding
        early = [] if leaving else early_review(staff, character, passes)
        rows = [
            *self._who(leaving),
            *([] if self.candidates else ticks.at_the_desk(staff, self.whose)),
            *views.rollback(app, visit, judged),
            *views.faults(app, staff, character.id, judged),
            *self._standing(leaving),
            *early,
            *self._too_old(),
            *([] if self.outstanding and not leaving else views.passes(judged)),
            *(views.freshness(app, visit) if behind or visit.printed else []),
        ]
        return [
            kit.card(*rows, spacing=8),
            *views.remarks(app, staff, character.id, *filter(None, [self.person_id])),
            *ticks.details(staff, self.whose),
            summary_card(character),
            *([] if early else views.differences(app, visit)),
        ]

    def _who(self, leaving: bool) -> Controls:
        name = self.character.sheet.name
        if person := self.person:
            return self._player(person, leaving)
        if leaving:
            return [_named(name)]
        if self.stranger:
            change = kit.link("Change", self.ask_name, name="Change the name")
            return [_named(self.stranger.player or name, f"{name} · walk-in", change)]
        if self.candidates:
            return [_named(f"Who plays {name}?"), self._choice()]
        if others := people.cast_as(self.staff.records, name):
            headline = f"{others[0].name} has already brought a character of this name"
        else:
            headline = "Not on the roster by this name"
        hint = "Search for the player to match them, or approve as a walk-in"
        ask = kit.link("Add a name", self.ask_name)
        return [_named(name, "Player unknown", ask), views.finding(Tone.GOLD, headline, hint)]

    def _choice(self) -> ft.Control:
        items = [
            kit.item(each.name, partial(self.match, each.id), None, about(each))
            for each in self.candidates
        ]
        return kit.column(*items, kit.item("Someone else", self.ask_name), spacing=6)

    def _player(self, person: Person, leaving: bool) -> Controls:
        character = self.character
        settled = leaving or character.id in person.characters
        other = None if settled else kit.link("Not them", self.ask_name)
        rows = [_named(person.name, about(person) or "On the roster", other)]
        if person.cancelled:
            rows.append(views.finding(Tone.DANGER, "Ticket cancelled", cancellation(person)))
        if settled:
            return rows
        if usual := self.displaced:
            rows.append(self._displacing(usual))
        listed, actual = person.details.character_class, character.sheet.class_name
        if listed and listed != actual:
            rows.append(views.finding(Tone.GOLD, f"The roster says {listed}, not {actual}"))
        if person.characters:
            brought = f"They have already brought {', '.join(person.characters.values())}"
            rows.append(views.finding(Tone.GOLD, "A second character", brought))
        return rows

    def _displacing(self, usual: Person) -> ft.Control:
        """A ticket that was scanned a moment before or after may be someone else's."""
        whose = f"{self.character.sheet.name} is {usual.name}'s character"
        back = kit.button(f"It is {usual.name}", partial(self.match, usual.id))
        return kit.column(views.finding(Tone.DANGER, whose, about(usual)), back, spacing=6)

    def _standing(self, leaving: bool) -> Controls:
        staff, character = self.staff, self.character
        approvals = desk.approvals(staff, character)
        if not desk.is_in(staff, character):
            if desk.only_on_card(staff, character):
                advice = ["Sync with it before checking them out"] if leaving else []
                return [views.finding(Tone.GOLD, "Checked in at another desk", *advice)]
            if approvals:
                return [views.finding(Tone.GOLD, "Already checked out")]
            return [views.finding(Tone.GOLD, "Never checked in")] if leaving else self._returning()
        rows = []
        if not leaving:
            entry = approvals[-1].entry
            role = character.history.trust.role(entry.key, staff.event_id)
            when = f"{role.name if role else 'Staff'}, {ago(entry.record.time, staff.repo.now())}"
            rows.append(views.finding(Tone.GOLD, "Already checked in", when))
        if desk.points_to_grant(staff, character, self.person):
            rows.append(views.finding(Tone.GOLD, "No starting points yet", "Check them in again"))
        return rows

    def _too_old(self) -> Controls:
        if self.visit.edition != FIRST_EDITION or self.staff.event.plan.suits_first_release:
            return []
        what = "It gets points and rulings, but not the house rules or the limits"
        return [views.finding(Tone.GOLD, "Their Tabard is too old for the event's rules", what)]

    def _returning(self) -> Controls:
        offered = starting_points.on_offer(self.staff, self.person)
        if not offered or starting_points.due(self.staff, self.character, self.person):
            return []
        why = f"The {offered} starting {self.character.rules.points.unit} are for new characters"
        return [views.finding(Tone.GOLD, "A returning character", why)]


def _named(name: str, detail: str = "", action: ft.Control | None = None) -> ft.Control:
    below = [kit.grow(kit.small(detail)), *([action] if action else [])]
    return kit.column(kit.heading(name), *([kit.row(*below)] if detail else []), spacing=0)
