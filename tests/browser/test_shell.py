"""Starting, staying offline and updating, through the probe app."""

import re
import shutil
from pathlib import Path

import pytest

from tabard_build import site
from tabard_build.server import Handler
from tests.browser.phone import phones

PROBE = Path(__file__).with_name("probe.py")


class Cutting(Handler):
    """Sends half of each file whose path starts with `cut`, and notes what is asked for."""

    cut = ()
    asked = []  # noqa: RUF012

    def copyfile(self, source, output):
        self.asked.append(self.path)
        content = source.read()
        output.write(content[: len(content) // 2] if self.path.startswith(self.cut) else content)


@pytest.fixture
def cutting():
    return type("Cutting", (Cutting,), {"asked": []})


def roll(phone):
    phone.tap("Dice")
    phone.see("From a snapshot")
    return re.findall(r"\d+", phone.text().splitlines()[0])


def test_under_a_sub_path_it_survives_a_kill_with_no_server(tmp_path):
    site.build(tmp_path / "larp", base_url="larp", entry=PROBE)
    with phones(tmp_path) as phone:
        probe = phone("larp/", warm=True)
        probe.see("offline_ready")
        phone.server.stop()
        for changes in ('{"a": "1", "b": "2"}', '{"a": null, "c": "3"}'):
            probe.tap("Home")
            probe.fill("Input", changes)
            probe.tap("Write")
            probe.see("Saved")
        probe.kill()

        probe.start()
        probe.tap("Read")
        probe.see(re.compile("^Disk: b=2, c=3$"))
        first = roll(probe)

        first_tab, probe.page = probe.page, probe.context.new_page()
        probe.page.goto(probe.url + "?from=a-poster")
        probe.see("Tabard is open in another tab")
        assert not probe.page.workers
        probe.tap("Use it here")
        probe.wait_until_started()
        assert first_tab.get_by_text("Tabard is open in another tab").is_visible()
        assert not first_tab.workers
        assert len({*first, *roll(probe)}) == 4, "the snapshot froze a random generator"


def test_an_update_comes_whole_and_waits_to_be_applied(built_probe, tmp_path, cutting):
    shutil.copytree(built_probe, folder := tmp_path / "site")
    (entry := tmp_path / "next.py").write_text(PROBE.read_text().replace("Release 1", "Release 2"))
    with phones(folder, handler=cutting) as phone:
        probe = phone()
        probe.see("Release 1: offline_ready")
        probe.fill("Input", '{"kept": "yes"}')
        probe.tap("Write")
        site.build(folder, entry=entry)

        cutting.cut = "/pieces/"
        cutting.asked.clear()
        outcome = probe.page.evaluate("""async () => {
            const { installing } = await (await navigator.serviceWorker.ready).update();
            return new Promise((done) => (installing.onstatechange = () => done(installing.state)));
        }""")
        assert outcome == "redundant"
        assert not probe.has("update_ready")

        cutting.cut = ()
        probe.restart()
        probe.see("Release 1: offline_ready update_ready")
        fetched = sum((folder / path[1:]).stat().st_size for path in {*cutting.asked})
        assert fetched < 3e6, "more came than the app's own code"

        phone.server.stop()
        probe.restart()
        probe.see("Release 1: offline_ready update_ready")
        probe.tap("Update")
        probe.see("Release 2: offline_ready")
        assert not probe.has("update_ready")
        probe.tap("Read")
        probe.see("Disk: kept=yes")


def test_with_no_service_worker_a_cut_start_says_so_and_can_be_tried_again(built_probe, cutting):
    cutting.cut = "/pyodide/pyodide.asm.wasm"
    with phones(built_probe, handler=cutting) as phone:
        probe = phone(start=False)
        probe.launch()
        probe.page.add_init_script("navigator.standalone = false")  # as in an iPhone's Safari tab
        probe.page.add_init_script("delete Navigator.prototype.serviceWorker")
        probe.page.goto(probe.url)
        probe.see("Tabard could not start")
        assert 0.02 < probe.page.evaluate("document.querySelector('progress').value") < 1
        cutting.cut = ()
        probe.tap("Try again")
        probe.see("install_first")


@pytest.mark.parametrize(
    ("lack", "message"),
    [
        ("delete globalThis.WebAssembly", "This browser is too old"),
        ("delete Navigator.prototype.locks", "This browser is too old"),
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", "Tabard needs HTTPS"),
    ],
)
def test_a_browser_that_cannot_run_it_is_told_why(built_probe, lack, message):
    with phones(built_probe) as phone:
        probe = phone(start=False)
        probe.launch()
        probe.page.add_init_script(lack)
        probe.page.goto(probe.url)
        probe.see(message)


def test_a_store_that_will_not_open_is_reported(built_probe):
    with phones(built_probe) as phone:
        probe = phone(start=False)
        probe.launch()
        probe.page.goto(probe.url + "manifest.json")
        probe.page.evaluate(
            "new Promise((done) => (indexedDB.open('tabard /', 99).onsuccess = done))"
        )
        probe.page.goto(probe.url)
        probe.see("will not let Tabard store anything")
