// A camera for the browsers that cannot film a file: it shows the picture last given to `film`.
(() => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 });
  const picture = new Image();
  setInterval(() => picture.naturalWidth && canvas.getContext("2d").drawImage(picture, 0, 0), 100);
  canvas.getContext("2d").fillRect(0, 0, 1280, 720);
  const mediaDevices = {
    getUserMedia: async () => canvas.captureStream(10),
    enumerateDevices: async () => [{ kind: "videoinput", label: "Film", deviceId: "film" }],
    getSupportedConstraints: () => ({}),
  };
  Object.defineProperty(navigator, "mediaDevices", { value: mediaDevices });
  globalThis.film = (address) => void (picture.src = address);
})();
