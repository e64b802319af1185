import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { PropertyText } from "../core/property.ts";
import type { Report, ReportedResult, Subject } from "../report/report.ts";
import { wasReplayed } from "../report/wording.ts";
import type { SolverChannel } from "../smt/channel.ts";
import { availableName } from "./file-names.ts";
import type { Lane } from "./lane.ts";
import { onDisk } from "./mistake.ts";
import type { SolveOptions } from "./options.ts";
import { Run } from "./run.ts";

/** Every text is Pir, in the scope of the file. */
export interface QuestionOptions extends SolveOptions {
  readonly entry?: string;
  readonly result?: string;
}

export interface WitnessOptions extends QuestionOptions {
  readonly when?: string;
}

export interface NecessityOptions extends WitnessOptions {
  readonly requires?: string;
}

export interface SufficiencyOptions extends QuestionOptions {
  readonly assume?: string;
  readonly ensures?: string;
}

/** Does the result require this of the inputs? With no clause: the saved properties, else what the result forces. */
export function necessity(file: string, options: NecessityOptions = {}): Promise<Report> {
  return ask(file, { kind: "necessity", premise: options.when, conclusion: options.requires }, options);
}

/** Does the assumption guarantee the result? With no clause and no result: the saved properties, if there are any. */
export function sufficiency(file: string, options: SufficiencyOptions = {}): Promise<Report> {
  return ask(file, { kind: "sufficiency", premise: options.assume, conclusion: options.ensures }, options);
}

/** Which input gives the result? With no clause and no result: the saved witnesses, if there are any. */
export function witness(file: string, options: WitnessOptions = {}): Promise<Report> {
  return ask(file, { kind: "witness", premise: options.when }, options);
}

function ask(file: string, clauses: PropertyText, options: QuestionOptions): Promise<Report> {
  const flags = { ...clauses, entry: options.entry, result: options.result };
  return new Run(options).report(async (run) => {
    const lane = run.firstLane;
    const [subjects, solver] = await Promise.all([run.load(lane, "meant", { file, flags }), lane.solver()]);
    await solveAll(run, solver, subjects);
  });
}

export async function solveAll(
  run: Run,
  { dialect, name }: SolverChannel,
  subjects: readonly Subject[],
): Promise<void> {
  const { bound, profile, dumpSmt, saveTo } = run.options;
  const settings = { timeoutSeconds: run.timeout, bound, profile };
  const dumpPrefixes = dumpSmt === undefined ? undefined : prepareDump(dumpSmt, subjects);

  const solve = async (subject: Subject, lane: Lane): Promise<ReportedResult> => {
    const { origin } = subject;
    const request = { origin, solver: { dialect, name }, settings, dumpPrefix: dumpPrefixes?.get(subject) };
    return { ...(await run.decide(lane, subject, "solve", request)), origin };
  };
  const { save } = await import("./save.ts");
  await run.each(subjects, solve, (result) => {
    const isWorthSaving = saveTo !== undefined && wasReplayed(result) && !result.facts;
    run.publish(isWorthSaving ? save(result, saveTo) : result);
  });
}

/** Makes the folder, and gives each property a prefix of its own there. */
function prepareDump(folder: string, subjects: readonly Subject[]): ReadonlyMap<Subject, string> {
  onDisk(`make the folder ${folder}`, () => mkdirSync(folder, { recursive: true }));
  const taken = new Set<string>();
  return new Map(
    subjects.map((subject) => {
      const name = availableName(subject.name, (candidate) => !taken.has(candidate.toLowerCase()));
      taken.add(name.toLowerCase());
      return [subject, join(folder, name)];
    }),
  );
}
