/** `npm run examples:compile`: rebuilds the compiled scripts under examples/cardano from their sources. */
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { heliosBlueprint } from "./helios.js";

const BUILDS = ["buggy", "fixed"];

function examplePath(path) {
  return fileURLToPath(new URL(`../../examples/cardano/${path}`, import.meta.url));
}

function write(path, json) {
  writeFileSync(examplePath(path), `${JSON.stringify(json, undefined, 2)}\n`);
  console.log(`Wrote examples/cardano/${path}`);
}

for (const example of ["vesting", "marketplace"]) {
  const sources = BUILDS.map((build) => examplePath(`${example}/${build}.hl`));
  write(`${example}/plutus.json`, heliosBlueprint(example, sources));
}

for (const build of BUILDS) {
  const worker = new Worker(new URL("pebble.js", import.meta.url), {
    workerData: examplePath(`one-shot/${build}.pebble`),
  });
  const [envelope] = await once(worker, "message");
  write(`one-shot/${build}.plutus`, envelope);
}
