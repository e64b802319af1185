import { existsSync, writeFileSync } from "node:fs";
import { shellPath } from "../report/escape.ts";
import { propertyFileBeside } from "./file-kinds.ts";
import { mistake, onDisk } from "./mistake.ts";
import type { RunOptions } from "./options.ts";
import { Run } from "./run.ts";

export interface InitOptions extends RunOptions {
  readonly entry?: string;
}

/** Writes a starter NAME.props beside the file and resolves to its path. Rejects rather than overwrite one. */
export async function init(file: string, options: InitOptions = {}): Promise<string> {
  const target = propertyFileBeside(file);
  if (existsSync(target)) {
    throw mistake(`${target} already exists.`, `Add properties to it, then run: pirou check ${shellPath(target)}`);
  }
  const request = { file, entry: options.entry };
  const text = await new Run(options).perform((run) => run.load(run.firstLane, file, "starter", request));
  onDisk(`write ${target}`, () => writeFileSync(target, text, { flag: "wx" }));
  return target;
}
