"""Each port of the browser device, through the probe app."""

import io
import json
import re

import pytest
import qrcode

from app.device.sodium import Sodium
from tests.browser.phone import phones

WATCH_STREAMS = """
  globalThis.tracks = [];
  const open = navigator.mediaDevices?.getUserMedia.bind(navigator.mediaDevices);
  const note = (stream) => (tracks.push(...stream.getTracks()), stream);
  const { clone } = MediaStream.prototype;
  MediaStream.prototype.clone = function () { return note(clone.call(this)); };
  if (open) navigator.mediaDevices.getUserMedia = async (wanted) => {
    await globalThis.prompting;
    if (globalThis.refusal) throw new DOMException("", refusal);
    return note(await open(wanted));
  };
"""
RELEASED = "tracks.length && tracks.every((track) => track.readyState === 'ended')"


@pytest.fixture(scope="module")
def shared(built_probe):
    with phones(built_probe) as phone:
        yield phone(script=WATCH_STREAMS)


@pytest.fixture
def probe(shared):
    yield shared
    shared.check()


def code(text):
    return qrcode.make(text).get_image()


def test_libsodium_agrees_with_the_native_binding(probe):
    native, seed, message = Sodium(), bytes(range(32)), "naïve ⚔".encode()
    key, signature = native.public_key(seed), native.sign(seed, message)
    sealed, boxed = native.seal(key, message), native.encrypt(seed, message)
    same = [
        ("public_key", seed),
        ("sign", seed, message),
        ("sign", seed, b""),
        ("verify", key, message, signature),
        ("verify", key, message + b"!", signature),
        ("verify", key[:5], message, signature),
        ("verify", key, message, signature[:5]),
        ("verify", bytes(32), message, bytes(64)),
        ("unseal", seed, sealed),
        ("unseal", bytes(32), sealed),
        ("unseal", seed, sealed[:9]),
        ("decrypt", seed, boxed),
        ("decrypt", bytes(32), boxed),
        ("decrypt", seed, boxed[:9]),
    ]
    others = [
        ("stretch", message, seed[:16]),
        ("seal", bytes(32), message),
        ("seal", key, message),
        ("encrypt", seed, message),
    ]
    calls = [[name, *(part.hex() for part in parts)] for name, *parts in same + others]
    with probe.page.expect_download() as download:
        probe.pick("Crypto", "calls.json", json.dumps(calls).encode())
    *results, stretched, refusal, sealed, boxed = json.loads(download.value.path().read_bytes())

    expected = [getattr(native, name)(*parts) for name, *parts in same]
    assert results == [each.hex() if isinstance(each, bytes) else each for each in expected]
    assert stretched == native.stretch(message.decode(), seed[:16]).hex()
    assert refusal == "ValueError"
    assert native.unseal(seed, bytes.fromhex(sealed)) == message
    assert native.decrypt(seed, bytes.fromhex(boxed)) == message
    assert download.value.suggested_filename == "results.json"


def test_the_camera_reads_through_redraws_and_is_released(probe):
    probe.tap("Scan")
    for text in ("FIRST", "SECOND"):
        probe.point_at(code(text))
        probe.see(f"Read {text}")
    probe.page.wait_for_function("document.querySelector('video')?.currentTime > 0")
    probe.tap("Stop")
    probe.page.wait_for_function(RELEASED)


def test_a_code_is_read_again_once_it_has_left_the_view(probe):
    probe.tap("Scan")
    probe.point_at(code("AGAIN"))
    probe.see("Read AGAIN")
    probe.tap("Home")
    probe.pause(1)
    assert not probe.has("Read AGAIN")
    probe.look_away()
    probe.pause(4)
    probe.point_at(code("AGAIN"))
    probe.see("Read AGAIN")
    probe.tap("Stop")


def test_a_scan_stopped_during_the_permission_prompt_releases_the_camera(probe):
    probe.page.evaluate("tracks = []; void (prompting = new Promise((go) => (allow = go)))")
    probe.tap("Scan")
    probe.see("Opening")
    probe.tap("Stop")
    probe.see("Stopped")
    probe.page.evaluate("allow()")
    probe.page.wait_for_function(RELEASED)


@pytest.mark.parametrize(
    ("refusal", "message"),
    [
        ("NotAllowedError", "allow Camera"),
        ("NotFoundError", "no camera"),
        ("NotReadableError", "Another app is using the camera"),
    ],
)
def test_a_camera_that_will_not_start_says_why(probe, refusal, message):
    probe.page.evaluate(f"refusal = '{refusal}'")
    probe.tap("Scan")
    probe.see(message)
    probe.page.evaluate("refusal = undefined")
    probe.tap("Stop")


def test_pictures_are_read_or_refused(probe):
    code("IN A FILE").save(png := io.BytesIO(), "PNG")
    probe.pick("Picture", "code.png", png.getvalue())
    probe.see("Pictured ['IN A FILE']")
    probe.pick("Picture", "notes.txt", b"no picture")
    probe.see("not a picture")
    probe.pick("Picture", "huge.png", bytes(50_001))
    probe.see("huge.png is too large: the limit is 50 KB.")


def test_a_browser_that_wants_its_own_tap_to_copy_gets_one(probe):
    probe.page.evaluate("""void (navigator.clipboard.writeText = async () => {
        delete navigator.clipboard.writeText;
        throw new DOMException("", "NotAllowedError");
    })""")
    probe.fill("Input", "Ærø")
    probe.tap("Copy")
    probe.page.click("dialog button")
    probe.see("Copied")
    assert probe.clipboard() == "Ærø"


def test_back_reaches_the_app_once_and_only_from_the_user(probe):
    for _ in range(3):
        probe.tap("Deeper")
    probe.see("Depth 3 after 0 backs")
    probe.back()
    probe.see("Depth 2 after 1 backs")
    probe.tap("Home")
    probe.tap("Deeper")
    probe.see("Depth 1 after 1 backs")
    probe.back()
    probe.see("Depth 0 after 2 backs")
    assert probe.page.evaluate("navigation.currentEntry.index") == 0


def test_the_screen_is_held_awake_and_let_go(probe):
    probe.page.evaluate("""() => {
        globalThis.log = [];
        navigator.vibrate = () => log.push("buzz");
        navigator.wakeLock.request = async () => {
            log.push("held");
            return { released: false, release: () => void log.push("let go") };
        };
    }""")
    for state in ("on", "off"):
        probe.fill("Input", state)
        probe.tap("Awake")
        probe.see(f"Awake {state}")
    assert sorted(probe.page.evaluate("log")) == ["buzz", "buzz", "held", "let go"]


def test_a_full_store_opens_and_refuses_a_save_whole(probe):
    probe.wait_until_offline_ready()
    probe.close()  # once it has written, Chromium trusts its last look at the quota for a while
    probe.launch()
    session, origin = probe.context.new_cdp_session(probe.page), probe.url.rstrip("/")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    probe.open()
    probe.fill("Input", '{"small": "half", "large": 3000000}')
    probe.tap("Write")
    probe.see("storage is full")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    probe.fill("Input", '{"later": "yes"}')
    probe.tap("Write")
    probe.see("Saved")
    probe.tap("Read")
    probe.see(re.compile("^Disk: later=yes$"))


def test_outside_tools_can_still_click_the_semantics_placeholder(probe):
    probe.page.evaluate("document.querySelector('flt-semantics-placeholder').click()")
    assert probe.page.get_by_role("button", name="Scan").count() == 1
