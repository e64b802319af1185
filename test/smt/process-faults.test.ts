import { afterEach, expect, test } from "@jest/globals";
import { startSolver } from "../../src/smt/process.ts";
import { fakeSolver, GREET, isRunning, until } from "../support/fake-solver.ts";

const MINUTE = 60_000;
const originalPath = process.env.PATH;
afterEach(() => {
  process.env.PATH = originalPath;
});

function withOnly(script, name = "z3") {
  const fake = fakeSolver(script, name);
  process.env.PATH = fake.path;
  return fake;
}

test("the default is z3, then cvc5, then the bundled z3", async () => {
  const [z3, cvc5, neither] = ["z3", "cvc5", "other"].map((name) => fakeSolver("exec cat", name).path);
  const names = [];
  for (const path of [`${cvc5}:${z3}`, cvc5, neither]) {
    process.env.PATH = path;
    const solver = startSolver();
    names.push(solver.name);
    await solver.close();
  }
  expect(names).toEqual(["z3", "cvc5", "the bundled z3"]);
});

test("a chosen solver that is missing is named", () => {
  withOnly("exec cat", "z3");
  expect(() => startSolver("cvc5")).toThrow("The solver cvc5 is not on PATH.");
});

test.each([
  [
    "fails to start",
    "echo 'no libz3.so' >&2; exit 127",
    "The solver (z3) exited with code 127. It printed: no libz3.so",
  ],
  ["exits during a query", `${GREET}; echo '(error "oops")'; exit 1`, 'exited with code 1. It printed: (error "oops")'],
  ["crashes during a query", `${GREET}; kill -SEGV $$`, "was killed by SIGSEGV"],
  ["is another program", "echo Welcome; echo pirou:end; exec sleep 600", "does not speak SMT-LIB. It printed: Welcome"],
  ["prints endless nonsense", `${GREET}; exec yes nonsense`, "printed without end. It printed: nonsense nonsense"],
])("a solver that %s is reported, and gone", async (_, script, message) => {
  const fake = withOnly(script);
  await expect(startSolver().exchange("(check-sat)", MINUTE)).rejects.toThrow(message);
  expect(fake.pids().map(isRunning)).toEqual([false]);
});

test("a solver that hangs and ignores SIGTERM is killed, and the next exchange gets a new one", async () => {
  const fake = withOnly(`trap '' TERM; ${GREET}; exec sleep 600`);
  const solver = startSolver();
  expect(await solver.exchange("(check-sat)", 50)).toBeUndefined();
  expect(await solver.exchange("(check-sat)", 50)).toBeUndefined();
  expect(fake.pids().map(isRunning)).toEqual([false, false]);
});

test("a slow start is not charged to the first query", async () => {
  withOnly(`sleep 3; ${GREET}; echo sat; echo pirou:end; exec sleep 600`);
  const solver = startSolver();
  expect(await solver.exchange("(check-sat)", 2500)).toBe("sat\n");
  await solver.close();
});

test("closing ends an open exchange", async () => {
  const fake = withOnly("exec sleep 600");
  const solver = startSolver();
  const outcome = solver.exchange("(check-sat)", MINUTE).catch((error) => error.message);
  await until(() => fake.pids().length > 0);
  await solver.close();
  expect(await outcome).toBe("The solver (z3) was stopped.");
  expect(fake.pids().map(isRunning)).toEqual([false]);
});
