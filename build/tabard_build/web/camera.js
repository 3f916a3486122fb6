// The page owns the camera and reads its frames. Flet's Camera control only shows them.
const SIZE = { width: { ideal: 1280 }, height: { ideal: 720 } };
const FRAME_GAP = 30; // ms
const GONE = 2000; // ms out of view, after which a code counts as shown anew
const PICTURE_SIDE = 2400; // a photo is scaled down to this many pixels

const openDevice = navigator.mediaDevices?.getUserMedia.bind(navigator.mediaDevices);
let session; // the streams of the scan in progress; the first is the camera's own
let decoder;

// The control asks for every camera in turn. It gets copies of ours, which we can stop.
if (openDevice) {
  navigator.mediaDevices.getUserMedia = async () => {
    if (!session?.length) throw new DOMException("No scan is in progress", "AbortError");
    session.push(session[0].clone());
    return session.at(-1);
  };
}

const release = (stream) => stream.getTracks().forEach((track) => track.stop());

function decode(canvas, source, width, height, thorough) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.fillStyle = "white"; // under a transparent picture
  context.fillRect(0, 0, width, height);
  context.drawImage(source, 0, 0, width, height);
  const image = context.getImageData(0, 0, width, height);
  const { port1, port2 } = new MessageChannel();
  decoder ??= new Worker("decoder.js");
  decoder.postMessage({ image, thorough }, [port2, image.data.buffer]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      resolve(data);
    };
  });
}

async function watch(streams, onText, onLost) {
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  const canvas = document.createElement("canvas");
  const [track] = streams[0].getVideoTracks();
  // A call, the lock screen or another app takes the camera, and the picture just freezes.
  let isLost = false;
  track.onended = track.onmute = () => (isLost = true);
  setTimeout(() => (isLost ||= track.muted), GONE);
  video.srcObject = streams[0];
  let [last, seen] = [[], 0];
  while (session === streams && !isLost && track.readyState === "live") {
    if (video.paused) video.play().catch(() => {}); // a hidden page pauses it
    if (video.readyState >= video.HAVE_CURRENT_DATA) {
      const texts = await decode(canvas, video, video.videoWidth, video.videoHeight, false);
      if (session !== streams) break;
      texts.filter((text) => !last.includes(text)).forEach((text) => onText(text));
      if (texts.length) [last, seen] = [texts, performance.now()];
      else if (performance.now() - seen > GONE) last = [];
    }
    await new Promise((resolve) => setTimeout(resolve, FRAME_GAP));
  }
  video.srcObject = null;
  if (session === streams) onLost();
}

export async function list() {
  const devices = (await navigator.mediaDevices?.enumerateDevices()) ?? [];
  return devices.filter(({ kind }) => kind === "videoinput").map((each) => [each.label, each.deviceId]);
}

// Resolves to nothing if the scan was stopped meanwhile.
export async function start(id, onText, onLost) {
  stop();
  if (!openDevice) throw new DOMException("No camera", "NotFoundError");
  const streams = (session = []);
  const which = id ? { deviceId: { exact: id } } : { facingMode: "environment" };
  const stream = await openDevice({ video: { ...SIZE, ...which } });
  if (session !== streams) return release(stream);
  streams.push(stream);
  watch(streams, onText, onLost);
  const [track] = stream.getVideoTracks();
  return { id: track.getSettings().deviceId, abilities: track.getCapabilities?.() ?? {} };
}

export function stop() {
  session?.forEach(release);
  session = undefined;
}

// Older Chrome refuses these if the call also names a size.
export async function adjust(settings) {
  const advanced = settings.map(([name, value]) => ({ [name]: value }));
  await session?.[0]?.getVideoTracks()[0].applyConstraints({ advanced });
}

export async function readPicture(bytes) {
  const picture = await createImageBitmap(new Blob([bytes]));
  const scale = Math.min(1, PICTURE_SIDE / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const texts = decode(document.createElement("canvas"), picture, width, height, true);
  picture.close();
  return texts;
}
