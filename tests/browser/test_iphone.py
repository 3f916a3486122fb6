"""Chromium, made to behave as an installed iPhone app is reported to. See docs/platforms.md."""

import pytest

from tests.browser.phone import looks_the_same, phones

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
INSTALLED_IPHONE = """
  Object.defineProperties(navigator, {
    vendor: { value: "Apple Computer, Inc." },
    platform: { value: "iPhone" },
    maxTouchPoints: { value: 5 },
    standalone: { value: true },
  });
  globalThis.sheet = { refusals: [], shared: [] };
  navigator.canShare = ({ files }) => files[0].type === "text/plain";
  navigator.share = async ({ files }) => {
    if (sheet.refusals.length) throw new DOMException("", sheet.refusals.shift());
    sheet.shared.push([files[0].name, await files[0].text()]);
  };
"""


@pytest.fixture(scope="module")
def iphone(installed):
    """With a character made by bare touches: an iPhone's controls have no names until asked."""
    with phones(installed) as phone:
        iphone = phone(mobile=True, script=INSTALLED_IPHONE, user_agent=IPHONE)
        for at in ((90, 604), (180, 85)):  # New character, and its name
            iphone.page.touchscreen.tap(*at)
            iphone.pause(1.5)
        iphone.wait_for("document.activeElement.matches('.flt-text-editing')")
        iphone.pause(1)
        iphone.page.keyboard.type("Wren")
        iphone.names_at_first = iphone.text()
        iphone.expose_names()
        iphone.tap("Next", "Next", "Create character")
        yield iphone


def test_an_iphone_works_by_touch_before_its_controls_are_named(iphone):
    assert not iphone.names_at_first
    iphone.see("Wren")


@pytest.fixture
def named(iphone):
    def is_home():
        iphone.at_rest()
        return iphone.has("New character") or iphone.tap("Back")

    iphone.wait_until("the first screen", is_home)
    return iphone


def test_an_iphones_code_is_drawn_again_after_a_pocket_and_says_that_it_may_dim(named):
    named.tap("Wren", "Show code")
    named.see("This screen may dim")
    before = named.at_rest()
    with named.pocketed():
        pass
    named.wait_until("the code", lambda: looks_the_same(before, named.glimpse()))


def test_an_installed_iphone_saves_only_through_the_share_sheet(named):
    downloads = []
    named.page.on("download", downloads.append)
    named.page.evaluate("sheet.refusals = ['AbortError', 'NotAllowedError']")
    named.tap("Settings", "Back up to a file")
    named.see("was not saved")
    named.see("Last backup: never")

    named.tap("Back up to a file", "Share the file")  # Safari wants a tap of its own
    named.see("to the place you chose")
    [(name, text)] = named.page.evaluate("sheet.shared")
    assert name.startswith("tabard-backup-")
    assert len(text) > 50
    assert not downloads
    assert not named.has("Last backup: never")


def test_the_bottom_buttons_clear_the_home_bar(named):
    def gap():
        box = named.page.get_by_role("button", name="New character").bounding_box()
        return round(640 - box["y"] - box["height"])

    before = gap()
    assert "viewport-fit=cover" in named.page.get_attribute("meta[name=viewport]", "content")
    session = named.context.new_cdp_session(named.page)
    session.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"bottom": 34}})
    named.wait_until("the buttons to rise", lambda: gap() == before + 34)


def test_pyodides_workers_can_tell_an_ipad_from_a_mac(named):
    [python] = [worker for worker in named.page.workers if worker.url.endswith("/worker.js")]
    assert python.evaluate("navigator.maxTouchPoints") == 5
