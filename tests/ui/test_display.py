"""After any drawings, the client holds what Flet itself would send for the last of them."""

import asyncio
import re
from random import Random

import flet as ft
import msgpack
import pytest
from flet.controls.context import _context_page
from flet.messaging.connection import Connection
from flet.messaging.protocol import configure_encode_object_for_msgpack
from flet.messaging.session import Session
from flet.pubsub.pubsub_hub import PubSubHub

from app.ui import quick_flet
from app.ui.display import Display
from app.ui.frame import Framer


def sent(thing):
    packed = msgpack.packb(thing, default=configure_encode_object_for_msgpack(ft.BaseControl))
    return msgpack.unpackb(packed, strict_map_key=False)


def meaning(tree):
    """Less the ids, and what the client takes as missing."""
    if isinstance(tree, dict):
        return {k: meaning(v) for k, v in tree.items() if k != "_i" and v not in (None, [])}
    return [*map(meaning, tree)] if isinstance(tree, list) else tree


class Client(Connection):
    """Applies patches as Flet's Flutter client does."""

    def __init__(self):
        super().__init__()
        self.loop, self.pubsubhub = asyncio.get_running_loop(), PubSubHub()
        self.session, self.root, self.edits = Session(self), None, []
        sent(self.session.get_page_patch())
        _context_page.set(self.session.page)
        self.display = Display(self.session.page)
        self.root = {}

    def send_message(self, message):
        if self.root is None:
            return
        tree, *self.edits = sent(message.body.patch)
        paths = dict(self._paths(tree, ()))
        for operation, number, place, *rest in self.edits:
            target = self.root
            for step in paths[number]:
                target = target[step]
            match operation:
                case 0:
                    target[place] = rest[0]
                case 1:
                    target.insert(place, rest[0])
                case 2:
                    del target[place]
                case 3:
                    assert rest[0] == number
                    target.insert(rest[1], target.pop(place))

    def _paths(self, branch, path):
        yield branch[0], path
        for step, twig in branch[1].items():
            yield from self._paths(twig, (*path, step))

    def show(self, control):
        self.edits = []
        self.display.show(control)
        assert meaning(self.root["content"]) == meaning(sent(control))
        return self.root["content"]


def build_spares(client, framer, owner):
    for make in owner.likely():
        client.show(framer.draw_spare(owner, make()))


def controls(tree):
    if isinstance(tree, dict):
        return [tree] * ("_i" in tree) + controls([*tree.values()])
    return [each for twig in tree for each in controls(twig)] if isinstance(tree, list) else []


def ids(tree):
    return {each["_i"] for each in controls(tree)}


def hidden_layers(client):
    layers = client.root["content"]["content"]["controls"]
    return [layer["controls"][0]["hidden"] for layer in layers]


@pytest.fixture
async def client():
    return Client()


@pytest.mark.parametrize("kind", quick_flet.KINDS)
def test_a_quick_control_is_the_same_as_flets_own(kind):
    class Own(kind):
        __init__ = kind.__init__.__wrapped__

    first = {ft.Icon: ft.Icons.ADD, ft.Text: "Hit", ft.Container: ft.Text(), ft.Semantics: None}
    made = [each(first.get(kind, []), key="a", visible=True, expand=2) for each in (kind, Own)]
    quick, own = (vars(control) | {"_i": "its own id"} for control in made)
    assert quick == own
    with pytest.raises(TypeError, match="colour"):
        kind(first.get(kind, []), colour="red")


def tangle(luck, shared, depth=3):
    def some():
        children = [tangle(luck, shared, depth - 1) for _ in range(luck.randrange(5))]
        for child, key in zip(children, luck.sample("abcdef", len(children)), strict=True):
            if luck.random() < 0.5 and all(child is not each for each in shared):
                child.key = key
        return children

    match luck.randrange(6) if depth else 0:
        case 0:
            return ft.Text(luck.choice("xy"), color=luck.choice([None, ft.Colors.RED]))
        case 1:
            content = luck.choice([None, tangle(luck, shared, depth - 1)])
            padding = luck.choice([None, 4, ft.Padding(1, 2), ft.Padding(1, 3)])
            return ft.Container(content, padding=padding, on_click=luck.choice([None, print]))
        case 2:
            return luck.choice(shared)
        case 3:
            return ft.TextField(label=luck.choice([None, "x", ft.Text("x")]), bgcolor="red")
    return ft.Column(some(), disabled=luck.random() < 0.1)


async def test_any_drawing_follows_any_other(client):
    luck, shared = Random(1), [ft.Row([ft.Text("one")]), ft.Row([ft.Text("two")])]
    operations = set()
    for _ in range(200):
        keys = luck.sample("abcd", 3)
        client.show(ft.Column([ft.Container(tangle(luck, shared, 2), key=key) for key in keys]))
        operations |= {edit[0] for edit in client.edits}
    assert operations == {0, 1, 2, 3}


@pytest.mark.parametrize("seed", range(4))
async def test_the_apps_own_screens_arrive_whole(client, hand, seed):
    phone, luck = hand(tablet=seed == 0), Random(seed)
    await phone.tap("Try a sample character")
    framer = Framer(phone.app)
    for _ in range(40):
        client.show(framer.draw())
        build_spares(client, framer, phone.app.top)
        buttons = [tap for name, tap in phone.enabled() if not re.search("Back|Delete", name)]
        await (phone.press(luck.choice(buttons)) if buttons else phone.back())


@pytest.fixture
async def sheet(client, hand):
    """A phone on a sheet whose spares are built, and a way to tap that gives the new controls."""
    phone = hand()
    await phone.tap("Try a sample character")
    framer = Framer(phone.app)
    client.show(framer.draw())
    build_spares(client, framer, phone.app.top)

    async def tap(*names):
        before = ids(client.root)
        await phone.tap(*names)
        return ids(client.show(framer.draw())) - before

    return tap


@pytest.mark.parametrize(
    ("button", "hidden", "way_back"),
    [("Take a hit", [False, True, False], "Close"), ("Test", [True, False, True], "Back")],
)
async def test_a_spare_opens_and_closes_with_no_new_control(
    client, sheet, button, hidden, way_back
):
    assert hidden_layers(client) == [False, True, True]
    assert await sheet(button) == set()
    assert hidden_layers(client) == hidden
    assert await sheet(way_back) == set()
    assert hidden_layers(client) == [False, True, True]


async def test_spares_go_with_their_sheet(client, sheet):
    await sheet("Back")
    assert hidden_layers(client) == [False]


async def test_a_first_throw_keeps_the_test_values_built(client, sheet):
    await sheet("Test", "Opponent has 2")
    (versus,) = (each["_i"] for each in controls(client.root) if each.get("key") == "versus")
    await sheet("Won")
    assert versus in ids(client.root)


async def test_only_what_changed_is_sent(client):
    def drawing(count):
        button = ft.Container(padding=ft.Padding(1, 2), on_click=lambda: None)
        return ft.Column([ft.Text(count), button])

    client.show(drawing("1"))
    client.show(drawing("1"))
    assert client.edits == []
    client.show(drawing("2"))
    assert [edit[2:] for edit in client.edits] == [["value", "2"]]


async def test_a_tap_reaches_the_newest_handler_and_none_once_its_control_has_gone(client):
    taps = []
    for name in ("old", "new"):
        shown = client.show(ft.Column([ft.Container(on_click=lambda _, n=name: taps.append(n))]))
    button = shown["controls"][0]["_i"]
    await client.session.dispatch_event(button, "click", None)
    client.show(ft.Column([]))
    await client.session.dispatch_event(button, "click", None)
    assert taps == ["new"]


async def test_typed_text_is_not_sent_back_but_can_be_cleared(client):
    field = client.show(ft.TextField(value=""))
    client.session.apply_patch(field["_i"], {"value": "Wren"})
    field["value"] = "Wren"
    client.show(ft.TextField(value="Wren"))
    assert client.edits == []
    client.show(ft.TextField(value=""))
    assert [edit[2:] for edit in client.edits] == [["value", None]]
