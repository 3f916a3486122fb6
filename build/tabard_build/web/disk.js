// Named bytes in IndexedDB. All are read once, so that Python can read without waiting.
const STORE = "files";
const TAB = "Open in tab"; // no file has such a name

function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function connect() {
  // Two copies of the app on one host keep their data apart.
  const request = indexedDB.open(`tabard ${new URL(".", location).pathname}`, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return done(request);
}

// Writes only if `tab` is still the last to have opened the database.
function write(database, tab, changes) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    const store = transaction.objectStore(STORE);
    store.get(TAB).onsuccess = ({ target }) => {
      try {
        if (target.result !== tab) throw new DOMException("", "OpenElsewhere");
        for (const [name, bytes] of changes) bytes ? store.put(bytes, name) : store.delete(name);
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    };
  });
}

export async function openDisk() {
  let database = await connect();
  // Not waited for: the read queues behind it, and a full store must still open.
  database.transaction(STORE, "readwrite").objectStore(STORE).put(crypto.randomUUID(), TAB);
  const store = database.transaction(STORE).objectStore(STORE);
  const [names, contents] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
  const files = new Map(names.map((name, index) => [name, contents[index]]));
  const tab = files.get(TAB);
  files.delete(TAB);

  return {
    names: () => [...files.keys()],
    read: (name) => files.get(name),
    // Resolves to the name of the error, or to nothing once the changes are durable.
    async commit(changes) {
      try {
        await write(database, tab, changes).catch(async (error) => {
          if (error?.name === "QuotaExceededError") throw error;
          // iOS drops the connection of an app that was in the background.
          database.close();
          database = await connect();
          await write(database, tab, changes);
        });
      } catch (error) {
        return error?.name ?? "AbortError";
      }
      for (const [name, bytes] of changes) bytes ? files.set(name, bytes) : files.delete(name);
    },
  };
}
