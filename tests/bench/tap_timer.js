// Times one tap, for tap_timer.py. `inPage` and `inWorker` note when packets and saves pass.
{
  const now = () => performance.timeOrigin + performance.now();
  const marks = [];
  const mark = (what, data) => data instanceof Uint8Array && marks.push([what, now()]);
  const answered = ({ data }) => mark("answer arrived", data);

  globalThis.tapTimer ??= {
    inPage() {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (data, ...rest) {
        this.addEventListener("message", answered, true);
        mark("tap sent", data);
        postMessage.call(this, data, ...rest);
      };
    },
    inWorker() {
      addEventListener("message", ({ data }) => mark("tap arrived", data), true);
      const { postMessage } = self;
      self.postMessage = (data, ...rest) => (mark("answer sent", data), postMessage(data, ...rest));
      const { transaction } = IDBDatabase.prototype;
      IDBDatabase.prototype.transaction = function (...args) {
        marks.push(["saving", now()]);
        const begun = transaction.apply(this, args);
        begun.addEventListener("complete", () => marks.push(["saved", now()]));
        return begun;
      };
    },
    take: () => marks.splice(0),
    // Flutter updates its accessibility tree in the frame that it draws.
    watch(text, from) {
      const host = document.querySelector("flt-semantics-host");
      const shows = () => host.innerHTML.includes(text);
      if (shows()) throw new Error(`${text} shows already`);
      const began = (event) => marks.push(["began", performance.timeOrigin + event.timeStamp]);
      addEventListener(from, began, { capture: true, once: true });
      this.shown = new Promise((done, fail) => {
        setTimeout(() => fail(new Error(`${text} never showed`)), 60_000);
        const observer = new MutationObserver(() => {
          const time = now();
          if (!shows()) return;
          observer.disconnect();
          done(marks.push(["shown", time]));
        });
        observer.observe(host, { subtree: true, childList: true, characterData: true });
      });
    },
  };
}
