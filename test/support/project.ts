import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { scratchFolder } from "./scratch.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PIROU = join(ROOT, "dist/pirou.cjs");

/** A temporary folder with these files, and ways to run the built command line in it. */
export function project(files: Record<string, string> = {}) {
  const folder = scratchFolder();
  const path = (file: string) => join(folder, file);
  const read = (file: string) => readFileSync(path(file), "utf8");
  const write = (file: string, text: string) => {
    mkdirSync(dirname(path(file)), { recursive: true });
    writeFileSync(path(file), text);
  };
  const pirou = (args: string[], env: Record<string, string> = {}) =>
    execa(process.execPath, [PIROU, ...args], { cwd: folder, reject: false, env });
  const json = async (args: string[], env: Record<string, string> = {}) => {
    const { stdout, exitCode } = await pirou([...args, "--format", "json"], env);
    return { ...JSON.parse(stdout), exitCode };
  };
  for (const [file, text] of Object.entries(files)) write(file, text);
  return { folder, path, read, write, pirou, json };
}

export const verdicts = ({ results }) => results.map(({ name, verdict }) => `${name} ${verdict}`);

export const INCREMENT = "increment : Integer -> Integer\nincrement x = x + 1\n";
export const POSITIVE = "positive : Integer -> Bool\npositive x = x > 0\n";

/** A necessity property of POSITIVE. */
export const needs = (name: string, requirement: string) =>
  `necessity ${name} of positive x\n  requires ${requirement}\n\n`;
