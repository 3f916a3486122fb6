"""A first visit on a connection that keeps breaking."""

import gzip
import re
from collections import Counter

from tabard_build.pieces import PIECE
from tabard_build.server import Handler
from tests.browser.phone import phones


def rationed():
    class Rationed(Handler):
        """Breaks off in the middle of a piece once it has sent its allowance, and stays down."""

        allowance = 0
        sent = Counter()  # noqa: RUF012
        sizes = {}  # noqa: RUF012

        def copyfile(self, source, output):
            content = source.read()
            size = len(gzip.compress(content, 6))
            if "/pieces/" in self.path:
                content = content[: max(0, Rationed.allowance)]
                Rationed.allowance -= len(content)
            self.sizes[self.path] = size
            self.sent[self.path] += min(size, len(content))
            output.write(content)

    return Rationed


def test_a_cut_first_visit_goes_on_from_where_it_stopped(built):
    host = rationed()
    with phones(built, handler=host) as phone:
        ann = phone(start=False)
        host.allowance = 2_000_000  # less than any one of the largest files
        ann.launch()
        ann.page.goto(ann.url)
        ann.see(re.compile(r"The connection was cut\. (1\.\d|2\.0) of 1\d\.\d MB is kept"))

        host.allowance = 3_000_000  # it goes on with no tap
        ann.see(re.compile(r"(4\.\d|5\.0) of 1\d\.\d MB is kept"))

        ann.close()
        host.allowance = 10**9
        ann.start()
        ann.wait_until_offline_ready()
        twice = sum(host.sent.values()) - sum(host.sizes.values())
        assert twice < 2 * 3 * PIECE  # two cuts, with three pieces on their way
        assert sum(host.sizes.values()) < 16e6
        assert not [path for path in host.sent if path.startswith("/fonts/")]

        phone.server.stop()
        ann.restart()
        ann.see("Ready to work offline")
