import { existsSync } from "node:fs";
import { relative } from "node:path";
import type { Report, Subject } from "../report/report.ts";
import type { Lane } from "./lane.ts";
import { mistake } from "./mistake.ts";
import type { ReportOptions } from "./options.ts";
import { Run } from "./run.ts";
import type { SavedResult } from "./saved-file.ts";

/** Runs saved inputs against the files as they are now, with no solver. Takes a saved counterexample or a JSON report. */
export async function replay(file: string, options: ReportOptions = {}): Promise<Report> {
  const { possibleFiles, readSaved } = await import("./saved-file.ts");
  const notReproduced: Subject[] = [];
  const report = await new Run(options).report(async (run) => {
    const saved = readSaved(file).filter(({ verdict }) => verdict === "refuted" || verdict === "found");
    if (saved.length === 0) {
      throw mistake(`${file} holds no input to replay.`, "Only `refuted` and `found` results have one.");
    }
    const replayOne = async (earlier: SavedResult, lane: Lane) => {
      const subject = relocated(earlier, possibleFiles(file, earlier));
      const result = await run.decide(lane, subject, "replay", { origin: subject.origin, inputs: earlier.inputs });
      return { subject, result };
    };
    await run.each(saved, replayOne, ({ subject, result }) => {
      if (result) run.publish({ ...result, origin: subject.origin });
      else notReproduced.push(subject);
    });
  });
  return { ...report, notReproduced };
}

function relocated({ name, kind, entry, origin }: SavedResult, candidates: readonly string[]): Subject {
  const directory = process.cwd();
  const file = candidates.find((candidate) => existsSync(candidate));
  if (file) return { name, kind, entry, origin: { ...origin, file: relative(directory, file), directory } };
  throw mistake(
    `Cannot find ${origin.file}, which \`${name}\` was checked against in ${origin.directory}.`,
    "If the project has moved, run replay from its new folder.",
  );
}
