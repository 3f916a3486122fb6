"""Where the tour leads. As in the router, a screen is imported when it is first opened."""

from typing import assert_never

from app.services import characters
from app.services.event.staff import staff_roles
from app.services.sample_event import cast
from app.services.sample_event.script import Opens
from app.ui import destinations as to
from app.ui.app import App
from app.ui.destinations import Place
from rules.core.things import Lot

# fmt: off

def place(app: App, opens: Opens, about: str) -> Place:
    repo = app.repo
    match opens:
        case Opens.CATALOGUE:
            from app.ui.event.catalogue.browsing import Catalogue
            return Catalogue(app, cast.staff(repo))
        case Opens.TAGS:
            from app.ui.event.tags import MakeTags
            return MakeTags(app, staff := cast.staff(repo), [Lot(cast.thing(staff, about))])
        case Opens.MONSTER:
            return to.Monster(staff := cast.staff(repo), cast.monster(staff, about).id)
        case Opens.FLAGS:
            from app.ui.event.inbox import InboxScreen
            return InboxScreen(app, cast.staff(repo))
        case Opens.TRAIL:
            from app.ui.event.catalogue.whereabouts import Whereabouts
            return Whereabouts(app, staff := cast.staff(repo), cast.thing(staff, about))
        case Opens.SHEET:
            return to.Sheet(cast.character_id(repo))
        case Opens.CODE:
            return to.CharacterCode(cast.character_id(repo))
        case Opens.DEAL:
            from app.ui.character.session import CharacterSession
            from app.ui.things.offering import DealForm
            return DealForm(CharacterSession(app, cast.character_id(repo)))
        case Opens.THING:
            return to.Possessions(cast.character_id(repo), cast.held(repo, about).mark)
        case Opens.PAGE:
            character = characters.get(repo, cast.character_id(repo))
            return to.Pocket(character.event_id, character.id, to.PocketTab.EVENT)
    assert_never(opens)


def camera(app: App) -> Place:
    """The one that this device would scan with in the field."""
    if roles := staff_roles(app.repo):
        from app.ui.event.referee import RefereeScreen
        return RefereeScreen(app, roles[0])
    return to.Scan()
