"""`make screenshots` plays the built app, and saves the pictures that the docs show.

`make screenshots ONLY="things pocket"` takes only those groups.
"""

import sys

from tests.browser.phone import phones
from tests.browser.screenshots import basics, weekend

GROUPS = {
    "bapa": basics.bapa,
    "games": basics.games,
    "tour": weekend.tour,
    "audit": weekend.audit,
    "catalogue": weekend.catalogue,
    "things": weekend.things,
    "conditions": weekend.conditions,
    "bestiary": weekend.bestiary,
    "pocket": weekend.pocket,
    "deals": weekend.deals,
}

if unknown := set(sys.argv[1:]) - set(GROUPS):
    sys.exit(f"No group {', '.join(unknown)}. There are: {', '.join(GROUPS)}.")

with phones() as phone:
    ann = phone(device_scale_factor=2)
    for name, take in GROUPS.items():
        if name in (sys.argv[1:] or GROUPS):
            take(ann, phone)
            basics.go_home(ann)
