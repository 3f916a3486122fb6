"""The last release, taken from this repository's history and cached."""

import os
import pickle
import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path

from tabard_build.tools import cached
from tests.ui.hand import Eyes

COMMIT = "c1c4291"
HERE = Path(__file__).parent
OLD_LABELS = {"Character's name": "Name", "Fighter's name": "Name"}


def source():
    def unpack(folder):
        archive = subprocess.run(
            ["git", "archive", COMMIT], cwd=HERE.parents[1], capture_output=True
        )
        assert archive.returncode == 0, f"No commit {COMMIT} here. Run `git fetch --unshallow`."
        with tarfile.open(fileobj=BytesIO(archive.stdout)) as tar:
            tar.extractall(folder, filter="data")

    return cached("released-source", COMMIT, "Unpacking the last release", unpack)


def _python(*arguments, **options):
    root = source()
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(root), str(root / "build")])}
    return subprocess.Popen([sys.executable, *arguments], cwd=root, env=environment, **options)


def site():
    """Its web app, as its own `tabard build` makes it."""

    def build(folder):
        command = "from tabard_build.cli import main; main()"
        assert _python("-c", command, "build", "--out", folder).wait() == 0

    return cached("released-site", COMMIT, "Building the last release", build)


class Process:
    """Runs the release's own screens and services. `remote.py` is its other end."""

    def __init__(self):
        self._child = _python(HERE / "remote.py", stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, *request):
        pickle.dump(request, self._child.stdin)
        self._child.stdin.flush()
        failure, answer = pickle.load(self._child.stdout)
        assert not failure, f"In the last release:\n{failure}"
        return answer

    def close(self):
        self._child.communicate()


class OldHand(Eyes):
    """A device that has not been updated, used as a `Hand` is."""

    def __init__(self, process, seed):
        self._ask = lambda *request: process.ask(seed, *request)
        self._ask("start")

    async def tap(self, *names):
        self._ask("tap", *names)

    async def pick(self, button, name, content):
        self._ask("pick", button, name, content)

    async def sight(self, text):
        self._ask("sight", text)

    def fill(self, label, text):
        self._ask("fill", OLD_LABELS.get(label, label), text)

    def text(self):
        return self._ask("text")

    def restart(self):
        self._ask("restart")

    def frames(self):
        return self._ask("frames")

    def saved(self):
        return self._ask("saved")

    def disk(self):
        return self._ask("disk")
