"""What the first screen must tell about the device: installing, updates, damage and backups."""

from datetime import date
from functools import partial

import flet as ft

from app.services import damage, preferences
from app.ui import kit
from app.ui.app import App
from app.ui.screen import Controls
from app.ui.shared.saving import save_file
from app.ui.shared.words import ago
from app.ui.theme import Tone

_BACKUP_DUE = 7 * 86400


def readiness(app: App) -> str:
    if app.device.shell.status.offline_ready:
        return "Ready to work offline"
    return "Saving itself for offline use…"


def backup_age(app: App) -> str:
    last = app.preferences.last_backup
    return f"Last backup: {ago(last, app.core.now()) if last else 'never'}"


async def back_up(app: App) -> None:
    from app.codes.text import to_text
    from app.services import backup

    core = app.core
    await save_file(
        app,
        f"tabard backup {date.fromtimestamp(core.now())}",
        "txt",
        to_text(backup.make(core)).encode(),
        "It holds your owner keys, so keep it to yourself.",
        partial(preferences.update, core, last_backup=int(core.now())),
    )


def notices(app: App) -> Controls:
    shell = app.device.shell
    controls = []
    if shell.status.install_first:
        how = (
            "Tap Share, then Add to Home Screen, and open Tabard from there. Characters made in "
            "this tab do not follow it, and Safari may clear them after a week."
        )
        controls.append(kit.banner(how, title="Install before you begin", icon=ft.Icons.IOS_SHARE))
    if shell.status.update_ready:
        apply = kit.button("Update now", shell.apply_update)
        note = "It takes a few seconds, and keeps everything."
        controls.append(kit.banner(note, apply, title="An update is ready", icon=ft.Icons.UPDATE))
    if names := damage.names(app.core):
        note = (
            f"Set aside: {', '.join(names)}. The rest is fine. "
            "A backup, or a scan from another device, brings it back."
        )
        buttons = kit.evenly(
            kit.button("Save a copy", partial(_save_damaged, app)),
            kit.button("Discard it", partial(damage.discard, app.core)),
        )
        controls.append(kit.banner(note, buttons, title="A record was damaged", tone=Tone.DANGER))
    return controls


def backup_reminder(app: App) -> Controls:
    """When something has changed since a backup that is over a week old."""
    last = app.preferences.last_backup
    if app.core.now() - last < _BACKUP_DUE or all(
        r.touched <= last for r in app.core.rows.values()
    ):
        return []
    return [kit.item("Back up", partial(back_up, app), ft.Icons.SAVE_ALT, backup_age(app))]


async def _save_damaged(app: App) -> None:
    await save_file(app, "tabard damaged", "zip", damage.archive(app.core))
