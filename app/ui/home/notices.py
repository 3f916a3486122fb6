"""What the first screen must tell about the device: installing, updates, damage and backups."""

from datetime import date
from functools import partial

import flet as ft

from app.services import backup_reminder as reminder
from app.services import corrupt_records, streams
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.destinations import Place
from app.ui.home.fonts import missing_font
from app.ui.screen import Controls
from app.ui.shared.saving import save_file
from app.ui.shared.words import ago
from app.ui.theme import Tone


def readiness(app: App) -> str:
    if app.device.shell.status.offline_ready:
        return "Ready to work offline"
    return "Saving itself for offline use…"


def backup_age(app: App) -> str:
    last, now = app.preferences.last_backup, app.repo.now()
    if last > now:
        return "Last backup: unknown, since the clock has changed"
    return f"Last backup: {ago(last, now) if last else 'never'}"


async def back_up(app: App) -> None:
    from app.codes.text import to_text
    from app.services import backup

    repo = app.repo
    await save_file(
        app,
        f"tabard backup {date.fromtimestamp(repo.now())}",
        "txt",
        to_text(backup.make(repo)).encode(),
        "It holds your owner keys, so keep it to yourself.",
        partial(reminder.note_backup, repo, reminder.mark(repo)),
    )


def after_installing(app: App, place: Place) -> None:
    """Begin something new, unless this is a Safari tab: then lead to the installed app first."""
    must_install = app.device.shell.status.install_first and not app.stays_in_safari
    app.open(to.Install(anyway=partial(app.open, place)) if must_install else place)


def bring_from_safari(app: App) -> ft.Control:
    bring = partial(app.open, to.BringFromSafari())
    return kit.item("Bring from Safari", bring, ft.Icons.MOVE_TO_INBOX, "If you began in a tab")


def _installing(app: App) -> Controls:
    status, has_data = app.device.shell.status, streams.any_held(app.repo)
    if not status.install_first:
        return [bring_from_safari(app)] if status.apart_from_safari and not has_data else []
    title, how, label = (
        ("Safari may clear all this", "The installed app keeps it safe.", "Move to the app")
        if has_data
        else ("Install before you begin", "Tap Share, then Add to Home Screen.", "Show me how")
    )
    button = kit.button(label, partial(app.open, to.Install()))
    return [kit.banner(how, button, title=title, icon=ft.Icons.IOS_SHARE)]


def notices(app: App) -> Controls:
    shell = app.device.shell
    controls = _installing(app)
    if shell.status.update_ready:
        apply = kit.button("Update now", shell.apply_update)
        note = "It takes a few seconds, and keeps everything."
        controls.append(kit.banner(note, apply, title="An update is ready", icon=ft.Icons.UPDATE))
    if names := corrupt_records.names(app.repo):
        note = (
            f"Set aside: {', '.join(names)}. The rest is fine. "
            "A backup, or a scan from another device, brings it back."
        )
        buttons = kit.evenly(
            kit.button("Save a copy", partial(_save_corrupt, app)),
            kit.button("Discard it", partial(corrupt_records.discard, app.repo)),
        )
        controls.append(kit.banner(note, buttons, title="A record was damaged", tone=Tone.DANGER))
    return controls + missing_font(app)


def backup_reminder(app: App) -> Controls:
    if not reminder.is_due(app.repo):
        return []
    return [kit.item("Back up", partial(back_up, app), ft.Icons.SAVE_ALT, backup_age(app))]


async def _save_corrupt(app: App) -> None:
    await save_file(app, "tabard damaged", "zip", corrupt_records.archive(app.repo))
