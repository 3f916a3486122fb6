"""What a phone does to a camera and to a tab. docs/platforms.md says which parts are stand-ins."""

from pathlib import Path

from tests.browser.phone import phones


def test_the_chosen_camera_comes_back_by_itself(phone):
    ann = phone(script=Path(__file__).with_name("cameras.js").read_text())
    ann.tap("Try a sample character", "Show code")
    code = ann.screenshot()
    ann.tap("Scan theirs", "Switch camera")
    ann.wait_for("cameras.name === 'main'")
    ann.tap("Zoom in")
    ann.see("Zoom out")

    ann.open()
    ann.tap("Scan", "Torch on")
    ann.see("Torch off")
    chosen = ["main", {"focusMode": "continuous", "zoom": 2, "torch": True}]
    assert ann.page.evaluate("[cameras.name, cameras.settings]") == chosen

    for loss in ("dispatchEvent(new Event('mute'))", "stop()"):
        ann.page.evaluate(f"cameras.busy = true; cameras.track.{loss}")
        ann.see("Waiting for it")
        ann.page.evaluate("cameras.busy = false")
        ann.see("Torch off")
        assert ann.page.evaluate("[cameras.name, cameras.settings]") == chosen

    with ann.pocketed():
        pass
    ann.point_at(code)
    ann.see("Nothing new")


def test_a_frozen_tab_loses_the_app_and_can_write_no_more(built_probe):
    with phones(built_probe) as phone:
        probe = phone()
        old = probe.page
        probe.fill("Input", '{"by": "old"}')
        # A tab may wake and save before it hears that its lock has gone, so this one never hears.
        old.evaluate("void (Worker.prototype.terminate = splash.stop = () => {})")
        with probe.frozen():
            probe.page = new = probe.context.new_page()
            probe.page.goto(probe.url)
            probe.tap("Use it here")
            probe.wait_until_started()

        probe.page = old
        probe.tap("Write")
        probe.see("Not saved")
        probe.page = new
        probe.fill("Input", '{"then": "new"}')
        probe.tap("Write")
        probe.see("Saved")
        probe.open()
        probe.tap("Read")
        probe.see("Disk: then=new")
