"""A Wi-Fi for two phones: two network namespaces of their own, joined by a veth pair.

Nothing here touches the machine's own interfaces, and nothing inside can reach them. So a phone
must have the app installed before it joins.
"""

import subprocess
from contextlib import ExitStack, contextmanager

from tests.app.services.event.world import PIN
from tests.bench.crowd import install
from tests.browser.staff import opens

_HOLD = ("sh", "-c", "echo ready; exec cat")  # a namespace lasts until this reads its end of file


class NoNamespace(Exception):
    pass


def _entering(process, *kinds):
    return ("nsenter", f"--target={process.pid}", "--preserve-credentials", "--user", *kinds)


class Wifi:
    def __init__(self, holders):
        self.ends = [_entering(holder, "--net") for holder in holders]
        self._run(0, f"ip link add name wifi0 type veth peer name wifi1 netns {holders[1].pid}")
        for end in (0, 1):
            self._run(end, "ip link set lo up")
            self._run(end, f"ip address add 192.168.77.{end + 1}/24 dev wifi{end}")
            self._run(end, f"ip link set wifi{end} up")
            self._run(end, f"ip route add default via 192.168.77.{2 - end}")

    def _run(self, end, command):
        done = subprocess.run([*self.ends[end], *command.split()], capture_output=True, text=True)
        if done.returncode:
            raise NoNamespace(f"{command}: {done.stderr.strip()}")

    def _queue(self, discipline):
        for end in (0, 1):
            self._run(end, f"tc qdisc replace dev wifi{end} root {discipline}")

    def slow(self, kilobits):
        self._queue(f"tbf rate {kilobits}kbit burst 2k latency 500ms")

    def cut(self):
        """Both keep their addresses, and every packet is lost."""
        self._queue("pfifo limit 0")

    def mend(self):
        self._queue("pfifo limit 1000")


@contextmanager
def wifi():
    def hold(*command):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        try:
            process = stack.enter_context(subprocess.Popen([*command, *_HOLD], text=True, **pipes))
        except FileNotFoundError as error:
            raise NoNamespace(str(error)) from None
        if (said := process.stdout.readline().strip()) != "ready":
            raise NoNamespace(said)
        return process

    with ExitStack() as stack:
        first = hold("unshare", "--map-root-user", "--net")
        yield Wifi([first, hold(*_entering(first), "unshare", "--net")])


def staff_phones(phone, network, *staff):
    """One at each end, with that device's storage, on the event's first screen."""
    phones = [phone(inside=end, warm=True) for end in network.ends]
    for each, device in zip(phones, staff, strict=True):
        install(each, device)
        each.page.reload(wait_until="commit")
    for each in phones:
        each.wait_until_started()
        opens(each, *PIN)
        each.see("Sync with staff")
    return phones


def offers_link(one, other):
    """From their sync screens, up to where `one` has only to scan the answer."""
    one.tap("Link by Wi-Fi")
    one.see("Use codes")
    other.film(one, until="If they cannot link")
