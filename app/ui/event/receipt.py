"""What the desk shows once it has checked someone in or out."""

import flet as ft

from app.services.event import visits
from app.services.event.desk import DeskAction
from app.ui import kit
from app.ui.app import App
from app.ui.event.desk_review import DeskReview
from app.ui.screen import Controls
from app.ui.shared.code_animation import CodeAnimation
from app.ui.theme import Tone

_CHROME = 300  # header, captions and footer
_WIDEST = 520


def code_side(app: App) -> float:
    across = (app.width / 2 if app.wide else app.width) - 24
    return max(240, min(across, _WIDEST, app.height - _CHROME))


class Receipt:
    """`way` is "in" or "out". It has a code only if a phone was scanned."""

    def __init__(self, review: DeskReview, desk_action: DeskAction, way: str) -> None:
        self.app, self.desk_action, self.way = review.app, desk_action, way
        self.name, self.done = review.character.sheet.name, f"Checked {way}"
        if desk_action.points:
            self.done += f", with +{desk_action.points} {review.character.rules.points.unit}"
        self.animation: CodeAnimation | None = None
        if review.visit.theirs is not None:
            self.animation = CodeAnimation(self.app, visits.return_code(review.staff, review.visit))

    def view(self) -> Controls:
        app = self.app
        if self.animation is None:
            later = f"{self.name}. If they have a phone, it hears of this at its next staff scan."
            return [kit.banner(later, title=self.done, tone=Tone.GOOD, icon=ft.Icons.CHECK_CIRCLE)]
        done = kit.heading(self.done, Tone.GOOD, centred=True)
        return [
            kit.column(done, kit.small(self.name, centred=True, lines=1), spacing=0),
            *self.animation.view(code_side(app)),
            kit.text("On their phone, tap Scan theirs.", centred=True),
        ]
