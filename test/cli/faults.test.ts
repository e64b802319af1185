import { existsSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { execa } from "execa";
import { fakeSolver, GREET, isRunning, until } from "../support/fake-solver.ts";
import { needs, PIROU, POSITIVE, project, verdicts } from "../support/project.ts";

const TWO_PROPERTIES = { "p.pir": POSITIVE + needs("first", "x > 1") + needs("second", "x > 2") };

/** Builds a list of a billion elements in one piece, without going deep. */
const HUNGRY = `
grow : Integer -> List Integer -> List Integer
grow n xs = if n == 0 then Cons 1 xs else case grow (n - 1) xs of { [] -> []; ys -> grow (n - 1) ys }

hungry : Integer -> Bool
hungry x = head (grow 30 []) == x

witness runaway of hungry x
`;

test("a chosen solver that is missing is one error", async () => {
  const report = await project(TWO_PROPERTIES).json(["check", "--solver", "cvc5"], { PATH: fakeSolver("").path });
  expect(report).toMatchObject({ errors: [{ message: "The solver cvc5 is not on PATH." }], exitCode: 2 });
});

test("a solver that dies is an error at each property that it met", async () => {
  const solver = fakeSolver(`${GREET}; kill -KILL $$`);
  const { stderr, exitCode } = await project(TWO_PROPERTIES).pirou(["check"], { PATH: solver.path });
  expect(stderr).toMatch(/killed by SIGKILL[\s\S]*necessity first[\s\S]*killed by SIGKILL[\s\S]*necessity second/);
  expect(exitCode).toBe(2);
});

test("a solver that answers nonsense is an error", async () => {
  const solver = fakeSolver(`${GREET}; echo banana; echo pirou:end; exec sleep 600`);
  const { stderr, exitCode } = await project(TWO_PROPERTIES).pirou(["check", "--only", "first"], { PATH: solver.path });
  expect(stderr).toMatch(/z3.*banana/);
  expect([exitCode, ...solver.pids().map(isRunning)]).toEqual([2, false]);
});

test.each([
  ["on a query", `${GREET}; exec sleep 600`],
  ["as it starts", "exec sleep 600"],
])("a solver that hangs %s gives unknown, and is gone afterwards", async (_, script) => {
  const solver = fakeSolver(script);
  const report = await project(TWO_PROPERTIES).json(["check", "--timeout", "0.3"], { PATH: solver.path });
  expect(verdicts(report)).toEqual(["first unknown", "second unknown"]);
  expect(report.results[0].advice).toContain("--timeout");
  expect([report.exitCode, solver.pids().some(isRunning)]).toEqual([3, false]);
});

test.each(["SIGINT", "SIGTERM"])("%s ends the run with a report, and leaves no solver", async (signal) => {
  const { pirou, path } = project(TWO_PROPERTIES);
  const solver = fakeSolver(`${GREET}; touch asked; exec sleep 600`);
  const running = pirou(["check", "--format", "json"], { PATH: solver.path });
  await until(() => existsSync(path("asked")));
  running.kill(signal);
  const { stdout, exitCode } = await running;
  const interrupted = { verdict: "unknown", reason: expect.stringContaining("Interrupted") };
  expect(JSON.parse(stdout)).toMatchObject({ results: [interrupted, interrupted], interrupted: true });
  expect([exitCode, ...solver.pids().map(isRunning)]).toEqual([3, false]);
});

test("a worker that runs out of memory gives unknown, and the next property gets a new one", async () => {
  const report = await project({ "p.pir": HUNGRY + POSITIVE + needs("after", "x > 0") }).json([
    "check",
    "--memory",
    "48",
  ]);
  expect(verdicts(report)).toEqual(["runaway unknown", "after proved"]);
  expect(report.results[0]).toMatchObject({
    reason: expect.stringContaining("Out of memory at 48 MB"),
    advice: expect.stringContaining("--memory 96"),
  });
});

test("a recursion that would overflow Node's own stack runs", async () => {
  const deep =
    "down : Integer -> Integer\ndown n = if n == 0 then 0 else 1 + down (n - 1)\nmain : Integer -> Bool\nmain x = x == down 10000\n";
  expect((await project({ "p.pir": deep }).json(["witness", "p.pir"])).results[0].inputs).toEqual({ x: "10000" });
});

test("a closed pipe is quiet, and keeps the exit code", async () => {
  const running = project(TWO_PROPERTIES).pirou(["check"]);
  running.stdout.destroy();
  expect(await running).toMatchObject({ exitCode: 1, stderr: "" });
});

(existsSync("/dev/full") ? test : test.skip)("a full disk is an error", async () => {
  const options = { cwd: project(TWO_PROPERTIES).folder, reject: false };
  const outcome = await execa("sh", ["-c", '"$0" "$1" check > /dev/full', process.execPath, PIROU], options);
  expect(outcome).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/^error: .*no space left on device\.$/) });
});
