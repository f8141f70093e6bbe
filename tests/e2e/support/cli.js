// Running `tarn`.
import assert from "node:assert/strict";
import { join } from "node:path";

import { run, scratch } from "./programs.js";

/** A path in a new directory. */
export const fresh = (name) => join(scratch(), name);

export const jsonLines = (text) => text.split("\n").slice(0, -1).map(JSON.parse);

/** Runs `tarn`, which must succeed. Options: env, cwd, input. */
export async function tarn(args, options) {
  const result = await run("tarn", args, options);
  assert.equal(result.code, 0, `tarn ${args[0]}: ${result.stderr}`);
  return result;
}

export const tarnJson = async (args, options) => JSON.parse((await tarn(args, options)).stdout);

/** Runs `tarn`, which must exit with `code` and a message that matches. */
export async function tarnFails(args, code, message, options) {
  const result = await run("tarn", args, options);
  assert.match(result.stderr, message);
  assert.equal(result.code, code, result.stderr);
  return result;
}

/** The bytes that `tarn sim` writes for "--dump" or "--png". */
export async function simulate(scene, ticks, what = "--dump") {
  return (await tarn(["sim", scene, "--ticks", ticks, what, "-"])).bytes;
}
