import type { Either } from "fp-ts/lib/Either.js";
import { type Diagnostic, DiagnosticError } from "../core/diagnostic.ts";
import type { Program, TargetFlags } from "../core/language.ts";
import type { Primitive } from "../symeval/primitive.ts";
import { languageFor } from "./registry.ts";

export interface Loading {
  readonly file: string;
  readonly target?: TargetFlags;
}

/** Enough that a project's files are rarely loaded twice, and few enough that they do not fill the worker's heap. */
const KEPT_PROGRAMS = 16;

/** Lives as long as its worker, and so for one run. */
const loaded = new Map<string, Program<Primitive>>();

export async function loadProgram({ file, target }: Loading): Promise<Program<Primitive>> {
  const key = JSON.stringify([file, target]);
  const program = loaded.get(key) ?? orThrow((await languageFor(file)).load(file, target));
  loaded.set(key, program);
  if (loaded.size > KEPT_PROGRAMS) loaded.delete([...loaded.keys()][0]);
  return program;
}

export function orThrow<T>(outcome: Either<Diagnostic, T>): T {
  if (outcome._tag === "Left") throw new DiagnosticError(outcome.left);
  return outcome.right;
}
