// The viewer's pacing, on a made-up clock.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Pacer, Strain } from "../../clients/web/src/pacing.js";

const TICK_MS = 1000 / 60;

/** Plays twenty seconds, and gives the ticks played and left at each frame of the last ten. */
function simulate({ hertz = 60, batch = 1, lateMs = () => 0, queued = 0, playing = false }) {
  const pacer = new Pacer();
  const frames = [];
  for (let frame = 0, message = 1; frame < 20 * hertz; frame++) {
    for (; message * batch * TICK_MS + lateMs(message) + 1 <= (frame * 1000) / hertz; message++)
      queued += batch;
    const played = pacer.due(queued, 1000 / hertz, playing);
    queued -= played;
    frames.push({ played, queued });
  }
  return frames.slice(10 * hertz);
}

const played = (frames) => [...new Set(frames.map((frame) => frame.played))].sort();
const mostQueued = (frames) => Math.max(...frames.map((frame) => frame.queued));

test("batches play at one tick a frame", () => {
  for (const batch of [1, 2, 6, 8]) {
    const frames = simulate({ batch });
    assert.deepEqual(played(frames), [1]);
    assert.equal(mostQueued(frames), batch - 1);
  }
});

test("a reserve grows to cover jitter, and no further", () => {
  const frames = simulate({ batch: 6, lateMs: (message) => (message * 37) % 60 });
  assert.deepEqual(played(frames), [1]);
  assert.ok(mostQueued(frames) <= 9);
});

test("other displays keep the same time", () => {
  assert.deepEqual(played(simulate({ hertz: 30, batch: 6 })), [2]);
  assert.deepEqual(played(simulate({ hertz: 144, batch: 6 })), [0, 1]);
  for (const hertz of [50, 57, 59.94, 64, 75, 144])
    assert.ok(mostQueued(simulate({ hertz })) <= 3, `${hertz} Hz`);
});

test("a backlog is worked off, and a long one at once", () => {
  assert.equal(mostQueued(simulate({ queued: 20, playing: true })), 0);
  assert.equal(new Pacer().due(600, TICK_MS, false), 600);
});

test("only a backlog that will not shrink is hopeless", () => {
  const verdict = (backlogs) => {
    const strain = new Strain();
    return backlogs.some((queued, second) => strain.hopeless(queued, 1000 * second));
  };
  assert.equal(verdict([40, 80, 120, 160, 200]), true);
  assert.equal(verdict([900, 700, 500, 300, 100, 0]), false);
  assert.equal(verdict([0, 100, 0, 100, 0, 100]), false);
});
