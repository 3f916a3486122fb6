"""The screen for each destination, and the preview for each kind of code.

A screen is imported when it is first opened, which keeps the start quick.
"""

from functools import partial
from typing import assert_never

from app.services.errors import Locked
from app.services.payloads import CodeKind
from app.ui import destinations as to
from app.ui.app import App
from app.ui.destinations import Place
from app.ui.games import reader_for

# fmt: off

def route(app: App, destination: to.Destination) -> Place:
    match destination:
        case to.Settings():
            from app.ui.home.settings import Settings
            return Settings(app)
        case to.Install(anyway):
            from app.ui.home.installing import Install
            return Install(app, anyway)
        case to.BringFromSafari():
            from app.ui.home.installing import BringFromSafari
            return BringFromSafari(app)
        case to.Characters(owned):
            from app.ui.home.all_characters import AllCharacters
            return AllCharacters(app, owned)
        case to.NewCharacter(game):
            from app.ui.character.new import new_character
            return new_character(app, game)
        case to.Sheet(character_id):
            from app.ui.character.sheet import sheet_screen
            return sheet_screen(app, character_id)
        case to.Down(character_id):
            from app.ui.character.sheet import sheet_on_top
            return sheet_on_top(app, character_id)
        case to.CharacterHistory(character_id):
            from app.ui.character.history import CharacterHistory
            return CharacterHistory(app, character_id)
        case to.Possessions(character_id, mark):
            from app.ui.things.possessions import possessions_screen
            return possessions_screen(app, character_id, mark)
        case to.Deal(character_id):
            from app.ui.things.offering import deal_form
            return deal_form(app, character_id)
        case to.Deals(character_id, pending):
            from app.ui.things.deal_list import deals_screen
            return deals_screen(app, character_id, pending)
        case to.DealReview(staff, kind, body):
            from app.ui.event.deal_review import review_of
            if staff.locked:
                return to.PinPad(staff.event_id, then=partial(app.open, destination))
            return review_of(app, staff, kind, body)
        case to.Game(game):
            from app.ui.fight.hub import GameHub
            return GameHub(app, game)
        case to.Fight(fight_id):
            from app.ui.fight.hub import fight_screen
            return fight_screen(app, fight_id)
        case to.ScanIntoFight(fight_id):
            from app.ui.fight.hub import scan_into
            return scan_into(app, fight_id)
        case to.IntoFight(game, monster):
            from app.ui.fight.hub import choose_fight
            return choose_fight(app, game, monster)
        case to.QuickTest(game):
            from app.ui.fight.hub import quick_test
            return quick_test(app, game)
        case to.Keypad(label, low, high, on_done):
            from app.ui.shared.keypad import Keypad
            return Keypad(app, label, low, high, on_done)
        case to.Code() | to.CodeThenScan():
            from app.ui.sharing.show import ShowCode
            return ShowCode(app, destination)
        case to.StreamsCode():
            from app.ui.sharing.show import ShowStreams
            return ShowStreams(app, destination)
        case to.CharacterCode(character_id):
            from app.ui.sharing.show_character import character_code
            return character_code(app, character_id)
        case to.Scan():
            from app.ui.sharing.scan import ScanScreen
            return ScanScreen(app, destination)
        case to.Preview(kind, body):
            try:
                return _preview(app, kind, body)
            except Locked as locked:
                return to.PinPad(locked.event, then=partial(app.open, destination))
        case to.StreamsPreview(body, then):
            from app.ui.sharing.preview import read_streams
            return read_streams(app, body, then)
        case to.GlancePreview(body, then):
            from app.ui.event.glance_preview import read_glance
            return read_glance(app, body, then)
        case to.ArrivalsPreview(arrivals, save, footnote):
            from app.ui.sharing.preview import Preview
            return Preview(app, arrivals, save, footnote=footnote)
        case to.GiveToDevice(body, character_id):
            from app.ui.sharing.second_device import GiveToDevice
            return GiveToDevice(app, body, character_id)
        case to.Unopened():
            from app.ui.sharing.unopened import Unopened
            return Unopened(app)
        case to.Pocket():
            from app.ui.pocket.pocket import pocket_screen
            return pocket_screen(app, destination)
        case to.Events():
            from app.ui.event.events import Events
            return Events(app)
        case to.SampleEvent():
            from app.ui.sample_event.tour import Tour
            return Tour(app)
        case to.Event(staff):
            from app.ui.event.hub import first_screen
            return first_screen(app, staff)
        case to.Desk(staff, character_id, leaving):
            from app.ui.event.desk import Desk
            return Desk(app, staff, character_id, leaving)
        case to.Monster(staff, id):
            from app.ui.event.bestiary.page import MonsterPage
            return MonsterPage(app, staff, id)
        case to.ChooseCondition(staff, title, on_pick):
            from app.ui.event.conditions import give_a_condition
            return give_a_condition(app, staff, title, "Give it", on_pick)
        case to.Loot():
            from app.ui.event.bestiary.loot import choose_looter
            return choose_looter(app, destination)
        case to.PinPad(event_id, then):
            from app.ui.event.unlock import pad_for
            return pad_for(app, event_id, then)
    assert_never(destination)


def _preview(app: App, kind: int, body: bytes) -> Place:
    match kind:
        case CodeKind.STREAMS:
            from app.ui.sharing.preview import read_streams
            return read_streams(app, body)
        case CodeKind.SYNC_REQUEST:
            from app.ui.sharing.preview import read_sync_request
            return read_sync_request(body)
        case CodeKind.DEVICE:
            from app.ui.sharing.second_device import GiveToDevice
            return GiveToDevice(app, body)
        case CodeKind.BACKUP:
            from app.ui.sharing.restore import RestorePreview
            return RestorePreview(app, body)
        case CodeKind.GLANCE:
            from app.ui.event.glance_preview import read_glance
            return read_glance(app, body)
        case CodeKind.INVITATION:
            from app.ui.event.player_previews import InvitationPreview
            return InvitationPreview(app, body)
        case CodeKind.WELCOME:
            from app.ui.event.player_previews import read_welcome
            return read_welcome(app, body)
        case CodeKind.REPLY:
            from app.ui.event.reply_preview import ReplyPreview
            return ReplyPreview(app, body)
        case CodeKind.GRANT:
            from app.ui.event.player_previews import read_grant
            return read_grant(app, body)
        case CodeKind.PARTY_GRANT | CodeKind.GIFT:
            from app.ui.event.answer import read_squeezed_grant
            return read_squeezed_grant(app, body)
        case CodeKind.ANSWER:
            from app.ui.event.answer import read_answer
            return read_answer(app, body)
        case CodeKind.USE:
            from app.ui.things.using import UsePreview
            return UsePreview(app, body)
        case CodeKind.TAG | CodeKind.LOOK_ONLY_TAG:
            from app.ui.event.tag_preview import TagPreview
            return TagPreview(app, kind, body)
        case CodeKind.CARD:
            from app.ui.event.card_preview import CardPreview
            return CardPreview(app, body)
        case CodeKind.MONSTER_CARD:
            from app.ui.event.bestiary.cards import read_card
            return read_card(app, body)
        case CodeKind.APPLICATION:
            from app.ui.event.enrolment import read_application
            return read_application(app, body)
        case CodeKind.ENROLMENT:
            from app.ui.event.enrolment import read_enrolment
            return read_enrolment(app, body)
        case CodeKind.SYNC_FILE:
            from app.ui.event.sync_file import read_sync_file
            return read_sync_file(app, body)
        case CodeKind.STAFF_SYNC | CodeKind.LINK:
            from app.ui.event.staff_sync import read_sync
            return read_sync(app, kind, body)
        case CodeKind.ORGANISER_KEY:
            from app.ui.event.key_backup import RestoreKey
            return RestoreKey(app, body)
        case CodeKind.EVENT_RECORD:
            from app.ui.event.past_events import read_record
            return read_record(app, body)
        case CodeKind.PAGE | CodeKind.POST:
            from app.ui.pocket.arriving import read_post
            return read_post(app, kind, body)
        case CodeKind.OFFER:
            from app.ui.things.deal_previews import read_offer
            return read_offer(app, body)
        case CodeKind.ACCEPTANCE | CodeKind.COMPLETED_DEAL:
            from app.ui.things.deal_previews import read_acceptance
            return read_acceptance(app, kind, body)
        case _:
            return reader_for(kind)(app, body)
