import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { renderJson } from "../report/json.ts";
import { type Origin, type ReportedResult, reportOf } from "../report/report.ts";
import { availableName } from "./file-names.ts";
import { systemReason } from "./mistake.ts";
import { possibleFiles, readSaved } from "./saved-file.ts";

/** Writes FOLDER/NAME.json, or NAME-2.json where another property has that file. A failure does not lose the result. */
export function save(result: ReportedResult, folder: string): ReportedResult {
  const fileFor = (name: string): string => join(folder, `${name}.json`);
  const savedTo = fileFor(availableName(result.name, (name) => mayReplace(fileFor(name), result)));
  const saved = { ...result, savedTo };
  try {
    mkdirSync(folder, { recursive: true });
    // Skipping the flush risks only a file that the next run writes again.
    writeFileAtomic.sync(savedTo, `${renderJson(reportOf([saved]))}\n`, { fsync: false });
    return saved;
  } catch (error) {
    return { ...result, saveError: `${savedTo}: ${systemReason(error)}.` };
  }
}

function mayReplace(file: string, { name, origin }: ReportedResult): boolean {
  if (!existsSync(file)) return true;
  try {
    return readSaved(file).some(
      (earlier) =>
        earlier.name === name &&
        question(earlier.origin) === question(origin) &&
        possibleFiles(file, earlier)[0] === resolve(origin.file),
    );
  } catch {
    // What cannot be read may not be ours.
    return false;
  }
}

/** Flags are edited from run to run, so the latest answer to each kind of question is the one that is kept. */
function question(origin: Origin): string {
  return "flags" in origin ? origin.flags.kind : "declared";
}
