// Three cameras with a torch and a zoom, which behave as the reports on real ones say.
(() => {
  const devices = navigator.mediaDevices;
  const open = devices.getUserMedia.bind(devices);
  const rig = (globalThis.cameras = { busy: false, allowed: false, opened: 0 });
  // As in Safari: no names until a camera has been opened, and new ids at every start.
  const start = crypto.randomUUID();
  devices.enumerateDevices = async () =>
    ["wide", "main", "front"].map((name) => ({
      kind: "videoinput",
      label: rig.allowed ? name : "",
      deviceId: rig.allowed ? `${name} ${start}` : "",
    }));

  devices.getUserMedia = async ({ video: { deviceId, ...video } }) => {
    if (rig.busy) throw new DOMException("", "NotReadableError");
    const stream = await open({ video });
    const [track] = stream.getVideoTracks();
    const id = deviceId?.exact ?? `wide ${start}`;
    Object.assign(rig, { track, allowed: true, name: id.split(" ")[0], settings: {} });
    rig.opened += 1;
    track.getSettings = () => ({ deviceId: id });
    track.getCapabilities = () => ({ torch: true, zoom: { min: 1, max: 8 }, focusMode: ["manual", "continuous"] });
    track.applyConstraints = async ({ advanced, ...others }) => {
      if (others.width || others.height) throw new DOMException("", "OverconstrainedError");
      rig.settings = Object.assign({}, ...advanced);
    };
    return stream;
  };
})();
