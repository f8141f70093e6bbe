// Drops a stone, and prints the deepest trough of a frame that shows it: node snapshot.mjs LINK
import { inflateSync } from "node:zlib";

function decodeSnapshot(message) {
  const [shift, width, height] = [message[3], message.readUInt16LE(4), message.readUInt16LE(6)];
  const count = width * height;
  const planes = inflateSync(message.subarray(16), { maxOutputLength: 2 * count });
  const heights = new Int16Array(count);
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0, across = 0; x < width; x++, i++) {
      const code = planes[i] | (planes[count + i] << 8);
      across += (code >> 1) ^ -(code & 1);
      heights[i] = (across << shift) + (y ? heights[i - width] : 0);
    }
  }
  return { tick: Number(message.readBigUInt64LE(8)), width, heights };
}

const link = new URL(process.argv[2]);
const world = encodeURIComponent(link.searchParams.get("world"));
const token = new URLSearchParams(link.hash.slice(1)).get("token");
const address = new URL(`ws/${world}?stream=snapshots&scale=1&shift=0`, link);
const socket = new WebSocket(address, { headers: { Authorization: `Bearer ${token}` } });
socket.binaryType = "arraybuffer";
let dropTick = Infinity;

socket.onopen = () => socket.send('{"op": "drop", "x": 40, "y": 30, "radius": 10, "strength": -2048}');
socket.onerror = () => {
  throw new Error(`the connection to ${address.host} failed`);
};
socket.onmessage = ({ data }) => {
  if (typeof data === "string") {
    const reply = JSON.parse(data);
    if (reply.ok === false) throw new Error(reply.error);
    if (reply.ok) dropTick = reply.tick;
    return;
  }
  const { tick, heights } = decodeSnapshot(Buffer.from(data));
  if (tick <= dropTick) return;
  console.log(JSON.stringify({ dropTick, tick, deepest: heights.reduce((a, b) => Math.min(a, b)) }));
  dropTick = Infinity;
  socket.close();
};
