import { findSolver, type SolverChoice } from "../../src/smt/installed.ts";

function defaultChoice(): SolverChoice {
  const { name, dialect } = findSolver();
  return name === dialect ? dialect : "bundled";
}

/** The solvers to test with: those in PIROU_TEST_SOLVERS, which must then be installed, else the default one. */
export const SOLVERS = process.env.PIROU_TEST_SOLVERS
  ? (process.env.PIROU_TEST_SOLVERS.split(",") as SolverChoice[])
  : [defaultChoice()];
