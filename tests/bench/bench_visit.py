"""The bytes that a first visit takes from a host that compresses with gzip."""

import gzip

from tabard_build.server import Handler
from tests.bench.row import Row
from tests.browser.phone import phones


def measure():
    """Counts until the app is ready to work offline. A file sent twice counts twice."""
    sent = []

    class Counting(Handler):
        def copyfile(self, source, output):
            sent.append(source.read())
            output.write(sent[-1])

    with phones(handler=Counting) as phone:
        phone(warm=True).wait_until_offline_ready()
    megabytes = sum(len(gzip.compress(content, 6)) for content in sent) / 1e6
    yield Row("First visit, compressed", megabytes, "MB", at_most=16)
