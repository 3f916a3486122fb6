"""A Phone in a browser that Playwright does not drive. It has no files and no restart."""

import base64
import io
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, nullcontext
from pathlib import Path

from tabard_build.server import Handler
from tests.browser.phone import POCKET, Phone

FILM = Path(__file__).with_name("film.js").read_text()


class Rigging(Handler):
    """WebDriver has no script that runs before a page's own, so the host puts ours in the page."""

    script = POCKET + FILM

    def do_GET(self):
        if self.path != "/":
            return super().do_GET()
        page = Path(self.directory, "index.html").read_text()
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page.replace("<body>", f"<body><script>{self.script}</script>").encode())
        return None


class WebDriverPhone(Phone):
    """`send(command, **parameters)` takes the names that Firefox gives WebDriver's commands."""

    mobile = True

    def __init__(self, send, url, pointer):
        self.url, self.faults, self._send, self._pointer = url, [], send, pointer

    def open(self):
        self._send("Navigate", url=self.url)
        self.wait_until_started()

    def pause(self, seconds):
        time.sleep(seconds)

    def glimpse(self):
        return base64.b64decode(self._send("TakeScreenshot", full=False))

    def frozen(self):
        return nullcontext()

    def _feed_camera(self, picture):
        picture.save(png := io.BytesIO(), "PNG", compress_level=1)
        self._ask("film", "data:image/png;base64," + base64.b64encode(png.getvalue()).decode())

    def _ask(self, script, argument=None):
        script = f"const it = ({script}); return it?.call ? it(arguments[0]) : it"
        return self._send("ExecuteScript", script=script, args=[argument])

    def _click(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", move, *press, parameters={"pointerType": self._pointer})

    def _retype(self, text):
        self.pause(1)  # on an iPhone, Flutter sets the field's text a moment after it is focused
        self._ask("document.execCommand('selectAll')")
        self._ask("(text) => document.execCommand('insertText', false, text)", text)

    def _scroll(self, at, by):
        x, y, across, down = map(round, (*at, *by))
        self._act("wheel", {"type": "scroll", "x": x, "y": y, "deltaX": across, "deltaY": down})
        self.pause(0.3)

    def _act(self, device, *actions, **more):
        self._send(
            "PerformActions", actions=[dict(type=device, id=device, actions=actions, **more)]
        )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


@contextmanager
def on_a_display(*command, **environment):
    process = subprocess.Popen(
        ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 2400x2700x24", *command],
        # Flutter does not start in the C locale.
        env=os.environ | {"LC_ALL": "en_US.UTF-8"} | environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()
