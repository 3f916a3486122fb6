"""A Phone in Firefox, as on Android. It speaks Marionette, so it needs no driver program."""

import json
import shutil
import socket
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path

from tests.browser.phone import PATIENCE, Host
from tests.browser.webdriver import Rigging, WebDriverPhone, free_port, on_a_display

PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")
IS_INSTALLED = bool(PROGRAM and shutil.which("xvfb-run"))
_PREFERENCES = {
    "general.useragent.override": "Mozilla/5.0 (Android 14; Mobile; rv:140.0) Firefox/140.0",
    "layout.css.devPixelsPerPx": "3",
    "dom.w3c_touch_events.enabled": 1,
    "dom.maxtouchpoints.testing.value": 5,
    "webgl.force-enabled": True,
    "dom.storageManager.prompt.testing": True,
    # Keeps the browser's own services off the network.
    "network.dns.disabled": True,
}


def _connect(port):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port), PATIENCE).makefile("rwb")
        time.sleep(0.2)
    raise AssertionError("Firefox did not start")


def _receive(line):
    size = b"".join(takewhile(lambda byte: byte.isdigit(), iter(lambda: line.read(1), b"")))
    return json.loads(line.read(int(size)))


@contextmanager
def firefox_phone(built):
    port, host = free_port(), Host(built, Rigging)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        preferences = _PREFERENCES | {"marionette.port": port}
        lines = (f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in preferences.items())
        Path(profile, "user.js").write_text("".join(lines))
        with on_a_display(PROGRAM, "--marionette", "--profile", profile), _connect(port) as line:

            def send(command, **parameters):
                # The page's own globals, and not a sandbox's.
                message = json.dumps([0, 0, f"WebDriver:{command}", parameters | {"sandbox": None}])
                line.write(f"{len(message)}:{message}".encode())
                line.flush()
                _, _, error, result = _receive(line)
                assert not error, error
                return result.get("value")

            _receive(line)  # its greeting
            send("NewSession")
            send("SetWindowRect", width=390, height=780)
            phone = WebDriverPhone(send, host.url, "touch")
            phone.server = host
            try:
                yield phone
            finally:
                host.stop()
