// @ts-check
// Prints the report of wits-hashes.wasm: node run.mjs FILE.wasm
import { readFile } from "node:fs/promises";

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
const reportByte = /** @type {(index: number) => number} */ (instance.exports.report_byte);

/** @type {number[]} */
const bytes = [];
while (reportByte(bytes.length) !== 0) {
  bytes.push(reportByte(bytes.length));
}
process.stdout.write(Buffer.from(bytes));
