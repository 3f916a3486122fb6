"""Which preview opens for each kind of code. Nothing changes until its button is tapped."""

from collections.abc import Callable
from pkgutil import resolve_name

from app.services.errors import Locked
from app.services.payloads import CodeKind
from app.ui.app import App
from app.ui.screen import Screen

# Each names a `(app, body) -> Screen`, imported when such a code is first read.
_READERS = {
    CodeKind.STREAMS: "app.ui.sharing.preview:read_streams",
    CodeKind.SYNC_REQUEST: "app.ui.sharing.preview:read_sync_request",
    CodeKind.DEVICE: "app.ui.sharing.second_device:GiveToDevice",
    CodeKind.BACKUP: "app.ui.sharing.restore:RestorePreview",
    # BAPA at the table.
    CodeKind.CHALLENGE: "app.ui.bapa.codes:read_challenge",
    CodeKind.TEST_RESULT: "app.ui.bapa.codes:ResultPreview",
    CodeKind.FIGHT_RESULT: "app.ui.bapa.codes:CollectPreview",
    # Events.
    CodeKind.INVITATION: "app.ui.event.player_previews:InvitationPreview",
    CodeKind.WELCOME: "app.ui.event.player_previews:read_welcome",
    CodeKind.GRANT: "app.ui.event.player_previews:GrantPreview",
    CodeKind.CARD: "app.ui.event.referee:CardPreview",
    CodeKind.APPLICATION: "app.ui.event.enrolment:read_application",
    CodeKind.ENROLMENT: "app.ui.event.enrolment:EnrolmentPreview",
    CodeKind.STAFF_SYNC: "app.ui.event.staff_sync:read_sync",
    CodeKind.ORGANISER_KEY: "app.ui.event.key_backup:RestoreKey",
    CodeKind.EVENT_RECORD: "app.ui.event.past_events:read_record",
}


def preview_of(app: App, kind: CodeKind, body: bytes) -> Screen:
    reader: Callable[[App, bytes], Screen] = resolve_name(_READERS[kind])
    try:
        return reader(app, body)
    except Locked as locked:
        from app.ui.event.pin import pad_for

        return pad_for(app, locked.event, lambda: app.open(preview_of(app, kind, body)))
