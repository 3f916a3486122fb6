"""Phones for browser tests: the built app in Chromium, used by touch and by camera.

In a test, the `phone` fixture makes as many as are needed:

    def test_sharing(phone):
        ann, desk = phone(), phone(tablet=True)
        ann.tap("Try a sample character")
        ann.see("Hit Points 5 of 5")
        ann.tap("Show code")
        desk.tap("Scan")
        desk.film(ann, until="Accept")

In a script run from the checkout (`PYTHONPATH=. .venv/bin/python walk.py`):

    from tests.browser.phone import phones

    with phones() as phone:  # builds the app, and serves it on a free port
        ann = phone()
        ann.tap("New character")
        ann.fill("Character's name", "Wren")
        ann.screenshot("/tmp/new.png")
        print(ann.text())

A name is what a screen reader would say: a control's text, label or tooltip. It may be a compiled
pattern. A string matches a whole name if it can, then a line of one, then any part (never
half a number). Every call waits for its control and scrolls to it; a failure lists what is on
screen. Leaving the block, or the test, fails if Python logged a traceback or the app asked another
host for anything.

`phone.server.stop()` takes the network away; call `wait_until_offline_ready()` on each phone first.
`Phone.page` is Playwright's page, for anything else.
"""

import io
import os
import re
import shlex
import shutil
import signal
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from math import copysign, dist
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image, ImageChops, ImageOps, ImageStat
from playwright.sync_api import Error, sync_playwright

from app.ui.taps import GAP, NEAR
from tabard_build import site
from tabard_build.server import Handler, Server

PATIENCE = int(os.environ.get("PATIENCE", 60))  # seconds
PHONE = {"width": 360, "height": 640}
TABLET = {"width": 1024, "height": 768}
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0 Mobile Safari/537.36"
MOBILE = {"user_agent": ANDROID, "is_mobile": True, "has_touch": True, "device_scale_factor": 3}
WEBGL = ("--use-gl=angle", "--use-angle=swiftshader", "--enable-unsafe-swiftshader")
# Flutter's own software renderer is lighter than Chromium's.
NO_WEBGL = ("--disable-gpu", "--disable-webgl", "--disable-webgl2")
POCKET = Path(__file__).with_name("pocket.js").read_text()
CAMERA = (1280, 720)
FINDER = Path(__file__).with_name("finder.js").read_text()
OFFLINE_READY = "performance.getEntriesByName('offline ready').length > 0"
SCREEN = "document.querySelector('flt-semantics-host')?.innerHTML"
NO_SNAPSHOT = """globalThis.Worker = class extends Worker {
  constructor(url, options) {
    super(url === "snapshot-maker.js" ? "data:text/javascript,postMessage(0)" : url, options);
  }
}"""


class Host:
    """Serves a folder on a free port, and can be stopped and started again."""

    def __init__(self, folder, handler=Handler, port=0):
        self.folder, self._handler = folder, handler
        self.port, self._server = port, None
        self.start()

    def start(self):
        self._server = Server(self.folder, self.port, self._handler)
        self.port, self.url = self._server.server_port, self._server.url
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None


class Phone:
    flags = ()  # more of Chromium's, for every phone

    _last_tap = None

    def __init__(
        self,
        playwright,
        folder,
        url,
        *,
        tablet=False,
        mobile=False,
        camera=True,
        warm=False,
        script="",
        inside=(),
        **options,
    ):
        """`mobile=True` is phone mode, which is slower: WebGL, Android's user agent, touch and
        three pixels to a point. `camera=False` refuses the camera. `warm=True` lets the app make
        the memory snapshot that it restarts from, at some seconds' cost. `script` runs in each page
        before the app's own. `inside` is a command that the browser runs under, as in wifi.py.
        Other options, such as `color_scheme`, go to Playwright."""
        self.url = url
        self.faults = []
        self.requests = []
        self.context = None
        self._playwright, self._folder = playwright, folder
        self._options = {"viewport": TABLET if tablet else PHONE, "locale": "en-GB"}
        self._options |= (MOBILE if mobile else {}) | options
        self.mobile = mobile
        self._camera_allowed, self._warm, self._script = camera, warm, script
        self._inside = inside
        self.profile = folder / "profile"
        self._feed = folder / "camera.y4m"
        self._feed.touch()
        self.look_away()

    # Power

    def launch(self):
        """Start the browser, on a blank page."""
        self.context = self._playwright.chromium.launch_persistent_context(
            self.profile,
            executable_path=self._executable(),
            args=[
                *(WEBGL if self.mobile else NO_WEBGL),
                *self.flags,
                "--use-fake-device-for-media-stream",
                f"--use-fake-ui-for-media-stream{'' if self._camera_allowed else '=deny'}",
                f"--use-file-for-fake-video-capture={self._feed}",
            ],
            permissions=["clipboard-read", "clipboard-write"],
            **self._options,
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.on("console", self._heard)
        self.context.on("request", self._asked)
        if not self._warm:
            self.context.add_init_script(NO_SNAPSHOT)
        self.context.add_init_script(POCKET + self._script)
        self.page = self.context.pages[0]

    def _executable(self):
        if not self._inside:
            return chromium_path(self._playwright)
        command = shlex.join([*self._inside, chromium_path(self._playwright)])
        (wrapper := self._folder / "chromium").write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        wrapper.chmod(0o755)
        return wrapper

    def start(self):
        self.launch()
        self.open()

    def open(self):
        self.page.goto(self.url, wait_until="commit")
        self.wait_until_started()

    def wait_until_started(self):
        started = "performance.getEntriesByName('ready').length > 0"
        self.wait_until("the app to start", lambda: self._ask(started), patience=3 * PATIENCE)

    def wait_until_offline_ready(self):
        self.wait_until("the offline copy", lambda: self._ask(OFFLINE_READY))

    def close(self):
        if self.context:
            with suppress(Error):
                self.context.close()
            self.context = None

    def restart(self):
        self.close()
        self.start()

    def kill(self):
        """End every process of the browser with no warning. `start` brings the phone back."""
        session = self.context.browser.new_browser_cdp_session()
        for process in session.send("SystemInfo.getProcessInfo")["processInfo"]:
            with suppress(ProcessLookupError):
                os.kill(process["id"], signal.SIGKILL)
        self.close()

    @contextmanager
    def pocketed(self):
        """In the background and frozen for the length of the block, and without its WebGL."""
        self._ask("pocket.setHidden(true)")
        self.pause(0.3)
        assert self._ask("pocket.loseWebGL()") or not self.mobile, "nothing was drawn with WebGL"
        with self.frozen():
            yield
        self._ask("pocket.setHidden(false)")

    @contextmanager
    def frozen(self):
        session = self.context.new_cdp_session(self.page)
        session.send("Page.setWebLifecycleState", {"state": "frozen"})
        yield
        session.send("Page.setWebLifecycleState", {"state": "active"})

    # Eyes

    def text(self):
        """Every name on screen, a line each."""
        return "\n".join(self._find("names") or [])

    def has(self, text):
        """Whether `text` is there now, with no waiting or scrolling."""
        return bool(self._find("has", text))

    def see(self, text):
        self._reach("any", text)

    def wait_for(self, script):
        self.wait_until(script, lambda: self._ask(script))

    def gone(self, text):
        self.wait_until(f"{text!r} to go", lambda: not self.has(text))

    def screenshot(self, path=None):
        self.pause(0.4)  # for a transition to end
        png = self.glimpse()
        if path:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            Path(path).write_bytes(png)
        return png

    def at_rest(self):
        """A picture of the screen once it has stopped changing."""
        pictures = [self.glimpse()]

        def is_still():
            self.pause(1)
            pictures.append(self.glimpse())
            return looks_the_same(*pictures[-2:])

        self.wait_until("the screen to rest", is_still)
        return pictures[-1]

    def glimpse(self):
        return self.page.screenshot(scale="css" if self.mobile else "device")

    def pause(self, seconds):
        self.page.wait_for_timeout(seconds * 1000)

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")

    # Hands

    def tap(self, *names, nth=0):
        """Tap enabled controls in turn; `nth` chooses among equal matches, and -1 is the last."""
        for name in names:
            at, before = self._reach("control", name, nth), self._ask(SCREEN)
            if self._last_tap and dist(at, self._last_tap) <= NEAR:
                self.pause(GAP)  # or the app takes it for the second half of a double tap
            self._last_tap = at
            self._click(*at)
            # Or on a slow machine the next name, such as Back, is found on the screen being left.
            deadline = time.monotonic() + 3
            self.pause(0.1)
            while self._ask(SCREEN) == before and time.monotonic() < deadline:
                self.pause(0.05)

    def double_tap(self, name, between):
        """The second tap is timed just after the first, but held back until `between` shows."""
        x, y = self._last_tap = self._reach("control", name)
        self.pause(GAP)
        session, began = self.context.new_cdp_session(self.page), time.time()

        def press(after):
            if self.mobile:
                method, point = "Input.dispatchTouchEvent", {"x": x, "y": y}
                down = {"type": "touchStart", "touchPoints": [point]}
                up = {"type": "touchEnd", "touchPoints": []}
            else:
                method = "Input.dispatchMouseEvent"
                down = {"type": "mousePressed", "x": x, "y": y, "button": "left", "clickCount": 1}
                up = down | {"type": "mouseReleased"}
            for event in (down, up):
                session.send(method, event | {"timestamp": began + after})

        press(0)
        self.see(between)
        self.pause(0.5)  # for a panel to finish rising
        press(0.15)
        self.pause(0.5)

    def fill(self, label, text, nth=0):
        def focus():
            self._click(*self._reach("field", label, nth))
            self.pause(0.2)
            return self._ask("document.activeElement.matches('input, textarea')")

        self.wait_until(f"{label!r} to take the keyboard", focus)
        self._retype(text)
        self.pause(0.2)

    def expose_names(self):
        """Press Flutter's hidden button as a screen reader does, for where the app leaves it."""
        self._ask("""document.querySelector("flt-semantics-placeholder").dispatchEvent(
            new MouseEvent("click", { clientX: innerWidth / 2, clientY: innerHeight / 2 }))""")

    def back(self):
        self._ask("history.back()")
        self.pause(0.2)

    def pick(self, button, file, content=None):
        """Tap `button` and choose a file: a path, or a name with its `content`."""
        with self.page.expect_file_chooser() as chooser:
            self.tap(button)
        made_up = {"name": str(file), "mimeType": "application/octet-stream", "buffer": content}
        chooser.value.set_files(file if content is None else made_up)

    def download(self, button):
        """Tap `button`, and return the path of the file that it saves."""
        with self.page.expect_download() as download:
            self.tap(button)
        path = self._folder / download.value.suggested_filename
        download.value.save_as(path)
        return path

    # Camera

    def point_at(self, subject):
        """Hold the camera still on a Phone's screen as it is now, an image, or a PNG's bytes."""
        if isinstance(subject, Phone):
            subject = subject.glimpse()
        picture = Image.open(io.BytesIO(subject)) if isinstance(subject, bytes) else subject
        if picture.height > picture.width:
            picture = picture.transpose(Image.Transpose.ROTATE_90)
        self._feed_camera(ImageOps.pad(picture.convert("L"), CAMERA, color="gray"))

    def _feed_camera(self, picture):
        luma = picture.tobytes()
        header = "YUV4MPEG2 W{} H{} F10:1 Ip A1:1 C420jpeg\nFRAME\n".format(*CAMERA)
        # Chromium reads its one frame again and again, so writing in place changes a live picture.
        with self._feed.open("r+b") as feed:
            feed.write(header.encode() + luma + b"\x80" * (len(luma) // 2))

    def look_away(self):
        self.point_at(Image.new("L", CAMERA, "gray"))

    def film(self, other, until):
        """Watch another phone's still or moving code until this one shows `until`; look away."""

        def watch():
            self.point_at(other)
            return self.has(until)

        self.wait_until(f"{until!r} while filming", watch, patience=2 * PATIENCE)
        self.look_away()

    # Inside

    def _ask(self, script, argument=None):
        try:
            return self.page.evaluate(script, argument)
        except Error as error:
            if "Execution context was destroyed" not in error.message:  # a reload
                raise

    def _find(self, kind, name="", nth=0):
        is_pattern = isinstance(name, re.Pattern)
        flags = "i" if is_pattern and name.flags & re.IGNORECASE else ""
        wanted = {"source": name.pattern, "flags": flags} if is_pattern else name
        return self._ask(FINDER, [kind, wanted, nth])

    def _reach(self, kind, name, nth=0):
        """The middle of a control, once it is in view and at rest."""
        last, views, direction = None, [], 1
        began = time.monotonic()

        def look():
            nonlocal last, direction
            found, previous = self._find(kind, name, nth), last
            last = found
            if found is None and time.monotonic() - began > 2:
                # A long list builds only the rows near its window, so sweep it up and down.
                views.append(self.text())
                if views[-3:] == views[-1:] * 3:
                    direction = -direction
                    views.clear()
                for each in self._find("lists") or []:
                    self._scroll(each["at"], [0, direction * max(each["height"], 200)])
            elif found and "by" in found:
                self._scroll(**found)
            elif found and (kind == "any" or found == previous):
                return found["at"]
            return None

        return self.wait_until(repr(name), look)

    def _click(self, x, y):
        (self.page.touchscreen.tap if self.mobile else self.page.mouse.click)(x, y)

    def _retype(self, text):
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text) if text else self.page.keyboard.press("Delete")

    def _scroll(self, at, by):
        if self.mobile:
            self._swipe(at, [-copysign(min(150, abs(each) + 30), each) * bool(each) for each in by])
        else:
            self.page.mouse.move(*at)
            self.page.mouse.wheel(*by)
        self._ask("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
        self.pause(0.2)

    def _swipe(self, at, by):
        session = self.context.new_cdp_session(self.page)

        def touch(kind, *parts):
            points = [{"x": at[0] + part * by[0], "y": at[1] + part * by[1]} for part in parts]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        touch("touchStart", 0)
        for part in (0.2, 0.6, 1):
            touch("touchMove", part)
        self.pause(0.2)  # or the list is flung
        touch("touchEnd")

    def wait_until(self, what, condition, patience=PATIENCE):
        deadline = time.monotonic() + patience
        while not (result := condition()):
            self.check()
            assert time.monotonic() < deadline, f"Waited for {what}. On screen:\n{self.text()}"
            self.pause(0.08)
        return result

    def _heard(self, message):
        # Python's standard error arrives a line at a time.
        if "Traceback (most recent" in message.text or (self.faults and message.type == "warning"):
            self.faults.append(message.text)

    def _asked(self, request):
        self.requests.append(request.url)
        url = urlsplit(request.url)
        if url.scheme.startswith(("http", "ws")) and url.netloc != urlsplit(self.url).netloc:
            self.faults.append(f"Asked another host for {request.url}")

    def check(self):
        if self.faults and self.context:
            self.pause(0.5)  # for the rest of a traceback
        assert not self.faults, "\n".join(self.faults)


def looks_the_same(one, other):
    pictures = (Image.open(io.BytesIO(png)).convert("L") for png in (one, other))
    return ImageStat.Stat(ImageChops.difference(*pictures)).mean[0] < 0.5


def chromium_path(playwright):
    """The one named by CHROMIUM, or one on PATH, or else Playwright's own."""
    # The shell starts in half the time of the whole browser.
    on_path = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    names = (os.environ.get("CHROMIUM", ""), *on_path)
    return next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)


@dataclass(frozen=True)
class Installed:
    """A browser's profile after its first visit. A copy starts in a third of the time."""

    built: Path
    profile: Path
    port: int  # what a browser stores belongs to the address

    @classmethod
    def make(cls, built, folder):
        with phones(built) as phone:
            first = phone(warm=True)
            first.wait_until_offline_ready()
            first.close()
            return cls(built, first.profile.rename(folder / "profile"), phone.server.port)


@contextmanager
def phones(built=None, entry=None, handler=Handler):
    """Yields a maker of phones for a built site, or for an `Installed` one. With neither, it builds
    the app or `entry`."""
    made = []
    installed = built if isinstance(built, Installed) else None
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="phones-")))
        if built is None:
            site.build(built := scratch / "site", entry=entry and Path(entry))
        playwright = stack.enter_context(sync_playwright())

        def phone(path="", start=True, **options):
            folder = Path(tempfile.mkdtemp(dir=scratch))
            made.append(new := Phone(playwright, folder, phone.server.url + path, **options))
            stack.callback(new.close)
            if installed:
                shutil.copytree(installed.profile, new.profile, symlinks=True)
            if start:
                new.start()
            return new

        phone.server = (
            Host(installed.built, handler, installed.port) if installed else Host(built, handler)
        )
        stack.callback(phone.server.stop)
        yield phone
        for each in made:
            each.check()
