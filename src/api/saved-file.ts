import { basename, dirname, resolve } from "node:path";
import * as v from "valibot";
import { readSource } from "../core/read-source.ts";
import { REPORT_VERSION } from "../report/report.ts";
import { mistake } from "./mistake.ts";
import { SAVE_FOLDER } from "./options.ts";

const kind = v.picklist(["necessity", "sufficiency", "witness"]);
const flag = v.optional(v.string());
const count = v.optional(v.number());
const target = v.optional(v.object({ purpose: flag, protocol: count, plutus: flag, parameters: count }));
const place = { file: v.string(), directory: v.string(), target };

/** Only what `replay` needs: any other field may come and go within a version. */
const savedResult = v.object({
  name: v.string(),
  kind,
  entry: v.string(),
  verdict: v.string(),
  inputs: v.record(v.string(), v.string()),
  origin: v.union([
    v.object({ ...place, property: v.string() }),
    v.object({ ...place, flags: v.object({ kind, entry: flag, result: flag, premise: flag, conclusion: flag }) }),
  ]),
});

export type SavedResult = v.InferOutput<typeof savedResult>;

/** Reads a saved counterexample, or the output of `--format json`. */
export function readSaved(file: string): SavedResult[] {
  const { text } = readSource(file);
  const damaged = (why: string): Error =>
    mistake(
      `${file} is damaged, or is not a pirou result: ${why}.`,
      `Replay takes a file from ${SAVE_FOLDER}/, or the output of --format json. Run the check again for a new one.`,
    );
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw damaged("it is not valid JSON");
  }
  if (v.is(v.object({ version: v.number() }), json) && json.version !== REPORT_VERSION) {
    const message = `${file} has format version ${json.version}, and this pirou reads version ${REPORT_VERSION}.`;
    throw mistake(message, "Replay it with the pirou that wrote it, or run the check again.");
  }
  const parsed = v.safeParse(v.object({ version: v.number(), results: v.array(savedResult) }), json);
  if (parsed.success) return parsed.output.results;
  const field = v.getDotPath(parsed.issues[0]);
  throw damaged(field ? `\`${field}\` is missing or malformed` : "it is not a JSON object");
}

/**
 * Where the file that a result speaks of may be now, likeliest first. A project carries its save folder along when it
 * is moved or copied, so the folder's parent comes before the recorded directory.
 */
export function possibleFiles(savedFile: string, { origin }: SavedResult): string[] {
  const folder = dirname(resolve(savedFile));
  const project = basename(folder) === SAVE_FOLDER ? [dirname(folder)] : [];
  return [...project, origin.directory, folder, "."].map((directory) => resolve(directory, origin.file));
}
