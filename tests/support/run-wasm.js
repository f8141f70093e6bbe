// Runs a WASI test program: node run-wasm.js PROGRAM ARGUMENT...
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { WASI } from "node:wasi";

const tests = dirname(import.meta.dirname);
const args = process.argv.slice(2);
const wasi = new WASI({ version: "preview1", args, preopens: { [tests]: tests }, returnOnExit: true });
const imports = { wasi_snapshot_preview1: wasi.wasiImport };
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), imports);
process.exitCode = wasi.start(instance);
