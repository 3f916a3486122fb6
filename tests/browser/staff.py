"""What staff do in the built app, and what their browser then stores."""

from tests.app.services.event.world import PASSPHRASE, PIN

PERSONAL = ("Müller", "Sam Lee", "T-001", "asthma")

# Not through disk.js: a finder reads the browser's own storage, and all of it.
_STORED = """async () => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = resolve))
    .then(() => request.result);
  const asText = (value) =>
    ArrayBuffer.isView(value) ? new TextDecoder().decode(value) : JSON.stringify(value);
  const values = [{ ...localStorage }, { ...sessionStorage }, document.cookie, history.state];
  for (const { name } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    for (const each of database.objectStoreNames) {
      const store = database.transaction(each).objectStore(each);
      values.push(...(await Promise.all([store.getAllKeys(), store.getAll()].map(done))).flat());
    }
    database.close();
  }
  return values.map(asText).join();
}"""


def readable(phone):
    """The personal details that its storage holds in plain text."""
    stored = phone.page.evaluate(_STORED)
    assert "Thornwood" in stored
    return [word for word in PERSONAL if word in stored]


def opens(phone, *keys):
    """Waits for the PIN pad, since the first screen has digits in its names too."""
    phone.tap("Thornwood")
    phone.see("Delete digit")
    phone.tap(*keys)


def creates(boss):
    """From the plan to the event's first screen."""
    boss.tap("Create the event", *PIN, *PIN)
    saves_key(boss)


def saves_key(boss):
    for label in ("Passphrase", "Once more"):
        boss.fill(label, PASSPHRASE)
    return boss.download("Save the file")
