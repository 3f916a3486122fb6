"""A scanned character as staff read it: the verdict, and how fresh the copy is."""

from collections.abc import Iterable
from functools import partial

import flet as ft

from app.journal.action import Action, Concern, Flag
from app.journal.glance import Glance
from app.journal.vocabulary import Granted
from app.services import characters, corrections, streams
from app.services.character import Character
from app.services.event import desk
from app.services.event.audit.matters import Matter
from app.services.event.staff import Staff
from app.services.event.verdict import Verdict
from app.services.event.visits import Visit
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.character.action_words import as_written, describe
from app.ui.character.view import view_of
from app.ui.event.matters import open_matters, summary
from app.ui.screen import Controls
from app.ui.shared.history import CONCERNS, author
from app.ui.shared.words import ago, counted
from app.ui.theme import Tone

_LISTED = 4
_ICONS = {
    Tone.GOOD: ft.Icons.CHECK_CIRCLE,
    Tone.GOLD: ft.Icons.INFO,
    Tone.DANGER: ft.Icons.WARNING_ROUNDED,
}


def finding(
    tone: Tone, headline: str, *details: str, action: ft.Control | None = None
) -> ft.Control:
    shown = [
        *details[:_LISTED],
        *([f"and {len(details) - _LISTED} more"] * (len(details) > _LISTED)),
    ]
    words = kit.column(kit.strong(headline), *map(kit.small, shown), spacing=0)
    return kit.row(kit.icon(_ICONS[tone], tone), kit.grow(words), *([action] if action else []))


def rollback(app: App, visit: Visit, verdict: Verdict) -> Controls:
    if visit.rolled_back:
        return freshness(app, visit)
    earlier = "An earlier scan lacked changes of its own. See Flags"
    return [finding(Tone.DANGER, "History was rolled back", earlier)] if verdict.rolled_back else []


def faults(app: App, staff: Staff, character_id: bytes, verdict: Verdict) -> Controls:
    async def strike() -> None:
        action = await desk.strike(staff, character_id, verdict.unverified)
        app.did(f"Struck off {verdict.unverified_points} {verdict.unit}", character_id, action)

    async def take_back() -> None:
        app.did("Taken back", character_id, await desk.strike(staff, character_id, verdict.gains))

    rows = []
    if verdict.build:
        rows.append(finding(Tone.DANGER, "Not a legal build", *verdict.build))
    if verdict.sums:
        rows.append(finding(Tone.DANGER, "Points do not add up", *verdict.sums))
    if verdict.unverified:
        awards = (line.points.describe() for line in verdict.unverified)
        headline = f"{verdict.unverified_points} {verdict.unit} unverified"
        rows.append(finding(Tone.DANGER, headline, *awards, action=kit.link("Strike off", strike)))
    if verdict.gains:
        got = (each.describe() for each in verdict.gains)
        back = kit.link("Take back", take_back)
        rows.append(finding(Tone.DANGER, "Unverified gains", *got, action=back))
    rows += _between_characters(app, staff, character_id, verdict)
    if verdict.flags:
        settle = kit.link("Settle", partial(app.open, to.CharacterHistory(character_id)))
        concerns = [
            *dict.fromkeys(CONCERNS[flag.concern][0] for flag in verdict.flags),
            *revoked_signers(staff, verdict.flags),
        ]
        rows.append(
            finding(Tone.DANGER, counted(len(verdict.flags), "flag"), *concerns, action=settle)
        )
    return rows


def _between_characters(app: App, staff: Staff, character_id: bytes, verdict: Verdict) -> Controls:
    show = partial(open_matters, app, staff, character_id)
    both = (
        (verdict.matters, Tone.DANGER, "Things in dispute", "Sort out"),
        (verdict.waiting, Tone.GOLD, "Waiting for another's history", "See"),
    )

    def lines(found: Iterable[Matter]) -> Iterable[str]:
        """A trade can wait for the histories of both sides, and is told once."""
        told = dict.fromkeys((each.shares[0].action, summary(staff, each)) for each in found)
        return (words for _, words in told)

    return [
        finding(tone, headline, *lines(found), action=kit.link(label, show))
        for found, tone, headline, label in both
        if found
    ]


def revoked_signers(staff: Staff, flags: Iterable[Flag]) -> list[str]:
    """A line for each lost device that an unknown signer turns out to be."""
    keys = set()
    for flag in flags:
        for action in flag.actions if flag.concern is Concern.UNKNOWN_SIGNER else ():
            keys |= {
                action.entry.key,
                *(f.grant.key for f in action.facts if isinstance(f, Granted)),
            }
    lost = (each for each in staff.event.members.values() if each.revoked and each.key in keys)
    return [f"Signed by {each.name}, which is revoked" for each in lost]


def passes(verdict: Verdict) -> Controls:
    """All of the ticks or none, so that a glance never reads a fault as a pass."""
    checks = ("Legal build", "Points add up", "No unverified awards")
    if verdict.glance:
        return [finding(Tone.GOLD, "Its newest history is not here", "Only their phone has it")]
    return [finding(Tone.GOOD, words) for words in checks] if verdict.clean else []


def _at_a_glance(app: App, character: Character, glance: Glance) -> Controls:
    changed = f"Last changed {ago(glance.changed, app.repo.now())}. The desk checks its history"
    owned_up = [counted(glance.flags, "flag")] if glance.flags else []
    if glance.unverified:
        owned_up.insert(0, f"{glance.unverified} {character.rules.points.unit} unverified")
    doubts = [finding(Tone.DANGER, f"Their phone has {' and '.join(owned_up)}")] if owned_up else []
    return [*doubts, finding(Tone.GOLD, "The sheet as their phone has it", changed)]


def freshness(app: App, visit: Visit) -> Controls:
    """How the copy that was shown compares with what this device knew."""
    character, now = characters.get(app.repo, visit.character_id), app.repo.now()
    history = character.history
    if visit.printed:
        held = (
            "All that is known is on the card"
            if history.stand_in
            else "This device has its history"
        )
        return [finding(Tone.GOLD, f"A card, printed {ago(visit.printed, now)}", held)]
    if visit.theirs is None:
        touched = ago(streams.last_changed(app.repo, visit.character_id), now)
        return [
            finding(
                Tone.GOLD,
                "This device's copy",
                f"Last changed {touched}. Their phone may know more",
            )
        ]
    missing = visit.hidden or visit.lacking
    told = as_written if visit.rolled_back else describe
    lacking = [words[0] for action in missing if (words := told(history, action))]
    if visit.rolled_back:
        headline = "Rolled back, or not the owner's phone. It lacks"
        return [finding(Tone.DANGER, headline, *reversed(lacking))]
    rows = _at_a_glance(app, character, character.glance.glance) if character.glance else []
    if lacking:
        headline = f"Their phone lacks {counted(len(lacking), 'change')}"
        rows.append(finding(Tone.GOLD, headline, *reversed(lacking)))
    if rows:
        return rows
    heard = f"Last heard of here {ago(visit.last_seen, now)}"
    seen = heard if visit.before else "New to this device"
    changed = f"Last changed {ago(visit.changed, now)}"
    return [finding(Tone.GOOD, "Their copy is the newest", changed, seen)]


def differences(app: App, visit: Visit) -> Controls:
    if visit.before is None or visit.shown is None:
        return []
    character = characters.get(app.repo, visit.character_id)
    history = character.history
    news = [" · ".join(words) for action in visit.new if (words := describe(history, action))]
    rows = view_of(character.game).changes(visit.before, visit.shown)
    rows += map(kit.small, news[: -2 * _LISTED - 1 : -1])
    if len(news) > 2 * _LISTED:
        rows.append(kit.small(f"and {len(news) - 2 * _LISTED} earlier"))
    return [kit.section("Since last seen"), kit.card(*rows, spacing=2)] if rows else []


def _byline(app: App, note: Action) -> str:
    return f"Staff note · {author(note)}, {ago(note.entry.record.time, app.repo.now())}"


def remarks(app: App, staff: Staff, *subjects: bytes) -> Controls:
    async def remove(action: Action) -> None:
        undo = await corrections.undo(app.repo, staff.records_id, action.id)
        app.did("Note removed", staff.records_id, undo)

    notes = [note for subject in subjects for note in staff.records.remarks.get(subject, ())]
    return [
        kit.card(
            kit.row(
                kit.icon(ft.Icons.STICKY_NOTE_2, Tone.GOLD),
                kit.grow(kit.column(kit.text(text), kit.small(_byline(app, action)), spacing=0)),
                kit.icon_button(
                    f"Remove the note: {text}", ft.Icons.CLOSE, partial(remove, action)
                ),
            ),
            tone=Tone.GOLD,
        )
        for action, text in sorted(notes, key=lambda note: -note[0].entry.clock)
    ]
