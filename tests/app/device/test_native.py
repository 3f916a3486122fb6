"""The native adapters on a real Flet session, with a scripted stand-in for the Flutter client."""

import asyncio
import io
from types import SimpleNamespace

import flet as ft
import msgpack
import pytest
import qrcode
from flet.controls.base_control import BaseControl
from flet.controls.context import _context_page
from flet.messaging.connection import Connection
from flet.messaging.protocol import MessageAction, configure_encode_object_for_msgpack
from flet.messaging.session import Session
from flet.pubsub.pubsub_hub import PubSubHub
from PIL import Image, ImageOps

from app.device.ports import DeviceError, Lens, Outlet, PickedFile
from app.ui.display import Display

pytest.importorskip("pyzbar.pyzbar", reason="needs the ZBar library", exc_type=ImportError)

from app.device.native.launch import main

CAMERAS = [
    {"name": side, "lens_direction": side, "sensor_orientation": 0} for side in ("front", "back")
]


class Client(Connection):
    """Answers each method from `answers`: a value, an exception or a future."""

    def __init__(self):
        super().__init__()
        self.loop, self.pubsubhub = asyncio.get_running_loop(), PubSubHub()
        self.answers, self.calls = {"get_available_cameras": CAMERAS, "get_max_zoom_level": 4}, {}
        self.session, self.received = Session(self), b""
        self.session.apply_page_patch({"platform": "android"})
        self.encode(self.session.get_page_patch())

    def encode(self, body):
        return msgpack.packb(body, default=configure_encode_object_for_msgpack(BaseControl))

    def send_message(self, message):
        self.received += self.encode(message.body)
        if message.action == MessageAction.INVOKE_METHOD:
            self.calls[message.body.name] = message.body.args
            self.task = self.loop.create_task(self.reply(message.body))

    async def reply(self, call):
        answer = self.answers.get(call.name)
        if isinstance(answer, asyncio.Future):
            answer = await answer
        outcome = (None, str(answer)) if isinstance(answer, Exception) else (answer, None)
        self.session.handle_invoke_method_results(call.control_id, call.call_id, *outcome)


async def settle():
    await asyncio.sleep(0.02)


async def opened(start=None):
    client = Client()
    _context_page.set(client.session.page)
    phone = SimpleNamespace(client=client, page=client.session.page, backs=[], sights=[])

    def redraw(state):
        phone.lens = phone.device.camera.preview()
        phone.display.show(ft.Column([] if state == "left" else [phone.lens]))

    async def show_camera(page, device):
        phone.device = device
        device.shell.listen(lambda: None, lambda: phone.backs.append("back"), phone.sights.append)
        phone.display, phone.redraw = Display(page), redraw
        redraw(0)

    await main(start or show_camera, phone.page)
    return phone


@pytest.fixture(autouse=True)
def storage(tmp_path, monkeypatch):
    monkeypatch.setenv("FLET_APP_STORAGE_DATA", str(tmp_path))


def picture(text):
    qrcode.make(text).get_image().save(buffer := io.BytesIO(), "JPEG")
    return buffer.getvalue()


async def show(phone, content):
    frame = {"width": 1, "height": 1, "format": "jpeg", "encoded_format": "jpeg", "bytes": content}
    await phone.client.session.dispatch_event(phone.lens._i, "stream_image", frame)


async def test_the_app_starts_on_a_native_device():
    from app.ui.start import start

    phone = await opened(start)
    assert b"New character" in phone.client.received


async def test_the_scanner_reports_each_new_code_across_redraws():
    phone, texts = await opened(), []
    await phone.device.camera.start("", texts.append, print)
    assert phone.client.calls["initialize"]["description"].name == "back"
    for content in (picture("ONE"), picture("ONE"), b"a torn frame"):
        await show(phone, content)
    phone.redraw(1)
    await settle()
    await show(phone, picture("TWO"))
    await phone.device.camera.adjust(True, 8)
    await phone.device.camera.stop()
    await show(phone, picture("THREE"))
    assert texts == ["ONE", "TWO"]
    assert phone.client.calls["set_flash_mode"]["mode"].value == "torch"
    assert phone.client.calls["set_zoom_level"] == {"zoom": 4}
    assert "stop_image_stream" in phone.client.calls


async def test_the_camera_that_was_chosen_is_opened():
    phone = await opened()
    lens = await phone.device.camera.start("front", print, print)
    assert phone.client.calls["initialize"]["description"].name == "front"
    assert lens == Lens("front", ["front", "back"], has_torch=True, can_zoom=True)


async def test_a_code_that_left_the_view_is_read_again(monkeypatch):
    phone, texts, now = await opened(), [], [0]
    monkeypatch.setattr("app.device.native.camera.monotonic", lambda: now[0])
    await phone.device.camera.start("", texts.append, print)
    Image.new("L", (99, 99), "gray").save(blank := io.BytesIO(), "JPEG")
    for gap, reads in ((0, 1), (1, 1), (3, 2)):
        now[0] += gap
        for content in (blank.getvalue(), picture("ONE")):
            await show(phone, content)
        assert len(texts) == reads


async def test_a_scan_stopped_during_the_permission_prompt_releases_the_camera():
    phone = await opened()
    prompt = phone.client.answers["initialize"] = asyncio.Future()
    starting = asyncio.create_task(phone.device.camera.start("", print, print))
    await settle()
    await phone.device.camera.stop()
    prompt.set_result(None)
    await starting
    assert "stop_image_stream" in phone.client.calls


async def test_an_answer_for_a_viewfinder_that_has_left_the_screen_is_still_heard():
    phone = await opened()
    prompt = phone.client.answers["initialize"] = asyncio.Future()
    starting = asyncio.create_task(phone.device.camera.start("", print, print))
    await settle()
    await phone.device.camera.stop()
    phone.redraw("left")
    await settle()
    answering = phone.client.task
    prompt.set_result(None)
    await answering  # in the app, an error here ends Flet's message loop
    assert await starting is None


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"initialize": Exception("CameraException(CameraAccessDenied)")}, "allow Camera"),
        ({"get_available_cameras": []}, "no camera"),
    ],
)
async def test_a_camera_that_will_not_start_says_why(answers, message):
    phone = await opened()
    phone.client.answers |= answers
    with pytest.raises(DeviceError, match=message):
        await phone.device.camera.start("", print, print)


async def test_pictures_are_read_or_refused():
    camera = (await opened()).device.camera
    assert await camera.read_picture(picture("HELLO")) == ["HELLO"]
    clear = Image.new("RGBA", (290, 290))
    clear.putalpha(ImageOps.invert(Image.open(io.BytesIO(picture("INK"))).convert("L")))
    clear.save(png := io.BytesIO(), "PNG")
    assert await camera.read_picture(png.getvalue()) == ["INK"]
    with pytest.raises(DeviceError, match="not a picture"):
        await camera.read_picture(b"plain text")


async def test_files_are_picked_saved_and_copied(tmp_path):
    phone = await opened()
    files, client = phone.device.files, phone.client
    (path := tmp_path / "cached").write_bytes(b"x" * 2000)
    client.answers["pick_files"] = [{"id": 0, "name": "a.tabard", "size": 2000, "path": str(path)}]
    assert await files.pick(2000) == PickedFile("a.tabard", b"x" * 2000)
    with pytest.raises(DeviceError, match=r"a\.tabard is too large: the limit is 1 KB"):
        await files.pick(1000)
    client.answers["pick_files"] = []
    assert await files.pick(2000) is None

    with pytest.raises(DeviceError, match="not saved"):
        await files.save("b.tabard", b"backup", Outlet.FOLDER)
    client.answers["save_file"] = "/Download/b.tabard"
    await files.save("b.tabard", b"backup", Outlet.FOLDER)
    assert client.calls["save_file"]["src_bytes"] == b"backup"

    client.answers["share_files"] = {"status": "dismissed", "raw": ""}
    with pytest.raises(DeviceError, match="not saved"):
        await files.save("b.txt", b"backup", Outlet.SHARE_SHEET)
    client.answers["share_files"] = {"status": "success", "raw": "files"}
    await files.save("b.txt", b"backup", Outlet.SHARE_SHEET)
    assert client.calls["share_files"]["files"][0].mime_type == "text/plain"

    await files.copy("text")
    assert list(client.calls["set"].values()) == ["text"]
    client.answers["get"] = "pasted"
    assert await files.paste() == "pasted"


async def test_back_goes_to_the_app_until_it_has_no_depth():
    phone = await opened()
    for depth, leaves in ((1, False), (0, True)):
        phone.device.shell.set_depth(depth)
        await phone.client.session.dispatch_event(phone.page.views[0]._i, "confirm_pop", None)
        assert phone.client.calls["confirm_pop"] == {"should_pop": leaves}
        assert phone.backs == ["back"]


async def test_the_shell_says_when_the_app_goes_out_of_sight():
    phone = await opened()
    for state in ("inactive", "hide", "pause", "restart", "show", "resume"):
        change = "app_lifecycle_state_change"
        await phone.client.session.dispatch_event(phone.page._i, change, {"state": state})
    assert phone.sights == [False, True]


async def test_the_shell_wakes_and_vibrates():
    phone = await opened()
    phone.device.shell.keep_awake(True)
    phone.device.shell.vibrate()
    await settle()
    assert list(phone.client.calls) == ["enable", "heavy_impact"]
