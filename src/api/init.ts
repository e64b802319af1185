import { existsSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { programBeside } from "../core/target.ts";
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
  const text = await new Run(options).perform((run) => run.load(run.firstLane, "starter", request));
  onDisk(`write ${target}`, () => writeFileSync(target, useLine(file, target) + text, { flag: "wx" }));
  return target;
}

/** A property file must name its program where its own name would lead to another one, or to none. */
function useLine(program: string, propertyFile: string): string {
  const beside = programBeside(propertyFile);
  return beside && resolve(beside) === resolve(program) ? "" : `use ${JSON.stringify(basename(program))}\n\n`;
}
