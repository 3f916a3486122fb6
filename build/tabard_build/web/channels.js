// WebRTC data channels with no server. app/device/browser/network.py says what to do with them.
const GATHERING = 2000; // ms. A browser with no network may never say that it has finished

const channels = new Map();

// Resolves to this end's description: an offer, or the answer to one.
export async function describe(number, offer, report) {
  const peer = new RTCPeerConnection();
  const channel = peer.createDataChannel("sync", { negotiated: true, id: 0 });
  channels.set(number, { peer, channel });
  channel.binaryType = "arraybuffer";
  channel.onopen = () => report("open");
  channel.onclose = () => report("closed");
  channel.onmessage = ({ data }) => report(new Uint8Array(data));
  peer.onconnectionstatechange = () => report(peer.connectionState);
  if (offer) await peer.setRemoteDescription({ type: "offer", sdp: offer });
  const gathered = new Promise((resolve) => {
    peer.onicecandidate = ({ candidate }) => candidate || resolve();
    setTimeout(resolve, GATHERING);
  });
  await peer.setLocalDescription();
  await gathered;
  return peer.localDescription.sdp;
}

export const connect = (number, sdp) => channels.get(number).peer.setRemoteDescription({ type: "answer", sdp });

export const send = (number, packet) => channels.get(number).channel.send(packet);

export function close(number) {
  channels.get(number)?.peer.close();
  channels.delete(number);
}

export const closeAll = () => [...channels.keys()].forEach(close);
