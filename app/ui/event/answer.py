"""A phone scanning what staff show it. What they have already ruled needs no accepting."""

from collections.abc import Sequence
from functools import partial

from app.services import sync
from app.services.event import answers, grants
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.character.action_words import describe
from app.ui.destinations import Place
from app.ui.event.player_previews import GrantPreview
from app.ui.event.staff_screen import taken_words
from app.ui.handlers import Handler, done
from app.ui.screen import Controls, Screen
from app.ui.shared.exchanges import ask_for_more
from app.ui.shared.post_words import arrived, with_it

_TOLD = 3


def read_answer(app: App, body: bytes) -> Place:
    try:
        answer = answers.read(app.repo, body)
    except sync.BaseMissing as missing:
        return ask_for_more(missing.request)
    arrival, save = answer.arrival, partial(answers.accept, app.repo, answer)
    told = answer.news(app.repo)
    if not (answer.is_ruling or (told and arrival.changes_nothing)):
        return to.ArrivalsPreview([arrival], save, partial(with_it, told))
    news = [words[0] for action in arrival.news if (words := describe(arrival.after, action))]
    return _Taking(app, arrival.stream.id, news + arrived(told), save)


def read_squeezed_grant(app: App, body: bytes) -> Place:
    offer = grants.read_squeezed(app.repo, body)
    waiting = [each.id for each in grants.candidates(app.repo, offer) if not offer.taken_by(each)]
    if not (waiting and offer.grant.party):
        return GrantPreview(app, offer)
    save = partial(grants.take, app.repo, offer, [(id, 0) for id in waiting])
    return _Taking(app, waiting[0], [taken_words(offer.effect)], save)


class _Taking(Screen):
    """It saves as soon as it shows, and stays only if that fails."""

    def __init__(self, app: App, character_id: bytes, news: Sequence[str], save: Handler) -> None:
        super().__init__(app)
        self.character_id, self.news, self.save = character_id, news, save

    def title(self) -> str:
        return "From staff"

    def body(self) -> Controls:
        return [kit.card(*map(kit.text, self.news))] if self.news else []

    def footer(self) -> Controls:
        return [kit.evenly(kit.button("Cancel", self.close), kit.primary("Accept", self.accept))]

    async def shown(self) -> None:
        await self.app.handle(self, self.accept)

    async def accept(self) -> None:
        await done(self.save())
        self.close()
        self.app.open(to.Sheet(self.character_id))
        told = list(self.news[-_TOLD:])
        if earlier := len(self.news) - len(told):
            told.append(f"{earlier} more in History")
        self.app.say(" · ".join(told) or "Nothing new from staff.")
