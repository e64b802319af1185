import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "@jest/globals";
import { isLeft } from "fp-ts/lib/Either.js";
import { pir } from "../../languages/pir/index.ts";
import { infer } from "../../src/analysis/infer.ts";
import { verify } from "../../src/analysis/verify.ts";
import { startSolver } from "../../src/smt/process.ts";
import { SOLVERS } from "./solvers.ts";

export function orThrow(either) {
  if (isLeft(either)) throw new Error(JSON.stringify(either.left, null, 2));
  return either.right;
}

/** A real solver for the tests of one file, started on first use. */
export function useSolver(choice = SOLVERS[0]) {
  let started: ReturnType<typeof startSolver> | undefined;
  afterAll(() => started?.close());
  return () => {
    started ??= startSolver(choice);
    return started;
  };
}

/** Checks Pir programs in this process. */
export function useChecker(choice = SOLVERS[0]) {
  const solver = useSolver(choice);
  const folder = mkdtempSync(join(tmpdir(), "pirou-test-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const load = (source: string) => {
    writeFileSync(join(folder, "program.pir"), source);
    return orThrow(pir.load(join(folder, "program.pir")));
  };
  return {
    load,
    /** Decides the source's first property. `wrap` may put something between pirou and the solver. */
    check(source: string, settings = {}, wrap = (channel) => channel) {
      const program = load(source);
      return verify(program, program.properties[0], wrap(solver()), { timeoutSeconds: 60, ...settings });
    },
    infer(source: string, flags = {}) {
      const program = load(source);
      const property = orThrow(program.propertyFrom({ kind: "necessity", ...flags }));
      return infer(program, property, solver(), { timeoutSeconds: 60 });
    },
  };
}
