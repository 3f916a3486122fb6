"""A Phone in WebKitGTK, Safari's engine."""

import shutil
from contextlib import contextmanager

import httpx

from tests.browser.phone import ANDROID, PATIENCE, Host
from tests.browser.webdriver import Rigging, WebDriverPhone, free_port, on_a_display

IS_INSTALLED = bool(shutil.which("WebKitWebDriver") and shutil.which("xvfb-run"))
# When WebKitGTK paints the page with GL too, a new WebGL context shows a lost one's textures.
_ENVIRONMENT = {"GDK_SCALE": "3", "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
_ROUTES = {
    "Navigate": "POST /url",
    "TakeScreenshot": "GET /screenshot",
    "ExecuteScript": "POST /execute/sync",
    "PerformActions": "POST /actions",
    "SetWindowRect": "POST /window/rect",
}


class _AsAPhone(Rigging):
    """Not as an iPhone: there Flutter uses WebGL 1, whose textures WebKitGTK garbles."""

    script = f"""{Rigging.script} Object.defineProperties(navigator, {{
        userAgent: {{ value: "{ANDROID}" }},
        maxTouchPoints: {{ value: 5 }},
    }})"""


class WebKitPhone(WebDriverPhone):
    def wait_until_started(self):
        super().wait_until_started()
        self.expose_names()


@contextmanager
def webkit_phone(built):
    port, host = free_port(), Host(built, _AsAPhone)
    transport = httpx.HTTPTransport(retries=8)  # while the driver starts
    with (
        on_a_display("WebKitWebDriver", f"--port={port}", **_ENVIRONMENT),
        httpx.Client(
            base_url=f"http://127.0.0.1:{port}/session", transport=transport, timeout=PATIENCE
        ) as driver,
    ):

        def ask(method, path, body):
            reply = driver.request(method, path, json=body if method == "POST" else None)
            assert reply.is_success, reply.text
            return reply.json()["value"]

        session = ask("POST", f"http://127.0.0.1:{port}/session", {"capabilities": {}})["sessionId"]

        def send(command, **parameters):
            method, path = _ROUTES[command].split()
            return ask(method, session + path, parameters)

        send("SetWindowRect", width=390, height=740)
        phone = WebKitPhone(send, host.url, "mouse")
        phone.server = host
        try:
            yield phone
        finally:
            host.stop()
