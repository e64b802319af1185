/** A worker that compiles one Pebble contract into a text envelope. A second compilation in one thread never ends. */
import { readFileSync } from "node:fs";
import { parentPort, workerData as path } from "node:worker_threads";
import { Compiler, createMemoryCompilerIoApi, productionOptions } from "@harmoniclabs/pebble";
import { hex, inByteString } from "./bytes.js";

const entry = "main.pebble";
const io = createMemoryCompilerIoApi({ sources: new Map([[entry, readFileSync(path)]]) });
const flat = await new Compiler(io, { ...productionOptions, entry, root: "/" }).compile();
parentPort.postMessage({ type: "PlutusScriptV3", description: "", cborHex: hex(inByteString(inByteString(flat))) });
