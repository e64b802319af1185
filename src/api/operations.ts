/** All that a worker can be asked to do. Arguments and values are plain data. */
import { writeFileSync } from "node:fs";
import type { Bounds, Inputs, Result } from "../analysis/result.ts";
import { replaySaved } from "../analysis/saved.ts";
import type { Settings } from "../analysis/settings.ts";
import { verify } from "../analysis/verify.ts";
import type { Outline } from "../core/language.ts";
import type { PropertyText } from "../core/property.ts";
import type { Origin, Subject } from "../report/report.ts";
import type { SolverChannel } from "../smt/channel.ts";
import { safeFileName } from "./file-names.ts";
import { onDisk } from "./mistake.ts";
import { type Loading, loadProgram, orThrow } from "./programs.ts";
import { declaredIn, meantBy, needsInference, propertyAt } from "./selection.ts";

/** What the main thread does for a worker. */
export interface Host {
  readonly exchange: SolverChannel["exchange"];
  readonly onProgress: (bounds: Bounds) => void;
}

interface SolveRequest {
  readonly origin: Origin;
  readonly solver: Pick<SolverChannel, "dialect" | "name">;
  readonly settings: Pick<Settings, "timeoutSeconds" | "bound" | "profile">;
  /** How the path of each dumped query starts. */
  readonly dumpPrefix?: string;
}

export const operations = {
  declared: (loading: Loading): Promise<Subject[]> => declaredIn(loading),

  meant: ({ flags, ...loading }: Loading & { flags: PropertyText }): Promise<Subject[]> => meantBy(loading, flags),

  async solve({ origin, solver, settings, dumpPrefix }: SolveRequest, { exchange, onProgress }: Host): Promise<Result> {
    const program = await loadProgram(origin);
    const analyse = needsInference(origin) ? (await import("../analysis/infer.ts")).infer : verify;
    const onQuery = dumpPrefix === undefined ? undefined : queryWriter(dumpPrefix);
    return analyse(program, propertyAt(program, origin), { ...solver, exchange }, { ...settings, onQuery, onProgress });
  },

  async replay({ origin, inputs }: { origin: Origin; inputs: Inputs }): Promise<Result | undefined> {
    const program = await loadProgram(origin);
    return orThrow(replaySaved(program, propertyAt(program, origin), inputs));
  },

  outline: async (loading: Loading): Promise<Outline> => (await loadProgram(loading)).outline(),

  starter: async ({ entry, ...loading }: Loading & { entry?: string }): Promise<string> =>
    orThrow((await loadProgram(loading)).starter(entry)),
};

export type Operations = typeof operations;

function queryWriter(prefix: string): Settings["onQuery"] {
  let count = 0;
  return (purpose, smtlib) => {
    const file = `${prefix}-${String(++count).padStart(3, "0")}-${safeFileName(purpose)}.smt2`;
    onDisk(`write ${file}`, () => writeFileSync(file, smtlib));
  };
}
