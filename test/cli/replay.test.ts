import { cpSync, readdirSync, rmSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { fakeSolver } from "../support/fake-solver.ts";
import { needs, POSITIVE, project, verdicts } from "../support/project.ts";

const FIXED = POSITIVE.replace("x > 0", "x > 1");

async function refuted() {
  const original = project({ "src/p.pir": POSITIVE, "src/p.props": needs("big", "x > 1") + needs("sound", "x > 0") });
  await original.pirou(["check", "--format", "json", "--out", "report.json"]);
  return original;
}

test("a saved counterexample and a JSON report both replay, from anywhere and with no solver", async () => {
  const { path } = await refuted();
  const solver = fakeSolver("exit 1");
  for (const file of [".pirou/big.json", "report.json"]) {
    expect(await project().json(["replay", path(file)], { PATH: solver.path })).toMatchObject({
      results: [{ name: "big", verdict: "refuted", inputs: { x: "1" } }],
      exitCode: 1,
    });
  }
  expect(solver.pids()).toEqual([]);
});

test("after a fix it does not reproduce, and claims no verdict", async () => {
  const { write, pirou, json } = await refuted();
  write("src/p.pir", FIXED);
  const report = await json(["replay", ".pirou/big.json"]);
  expect(report).toMatchObject({ results: [], notReproduced: [{ name: "big" }], exitCode: 0 });
  expect((await pirou(["replay", ".pirou/big.json"])).stdout).toMatch(/^- NOT REPRODUCED {2}big/);
});

test("a copy of the project replays against its own files", async () => {
  const copy = project();
  cpSync((await refuted()).folder, copy.folder, { recursive: true });
  copy.write("src/p.pir", FIXED);
  expect(await copy.json(["replay", ".pirou/big.json"])).toMatchObject({ notReproduced: [{ name: "big" }] });
});

test.each([
  [["necessity", "--requires", "x > 1"], "refuted", 1],
  [["witness", "--when", "x > 5"], "found", 0],
  [["necessity"], "found", 0],
])("the answer to %j replays", async (args, verdict, exitCode) => {
  const { pirou, json } = project({ "p.pir": POSITIVE });
  await pirou([...args, "p.pir", "--format", "json", "--out", "report.json"]);
  expect(await json(["replay", "report.json"])).toMatchObject({ results: [{ verdict }], exitCode });
});

test("same-named properties keep their own files, from run to run", async () => {
  const { json, path } = project({
    "a.pir": POSITIVE + needs("big", "x > 1"),
    "b.pir": POSITIVE + needs("big", "x /= 7"),
  });
  await json(["check"]);
  expect((await json(["check", "b.pir"])).results[0].savedTo).toBe(".pirou/big-2.json");
  expect(readdirSync(path(".pirou")).sort()).toEqual(["big-2.json", "big.json"]);
  expect((await json(["replay", ".pirou/big.json"])).results[0].inputs).toEqual({ x: "1" });
  expect((await json(["replay", ".pirou/big-2.json"])).results[0].inputs).toEqual({ x: "7" });
});

test("a counterexample that cannot be saved is still reported", async () => {
  const { stdout, exitCode } = await project({ "p.pir": POSITIVE + needs("big", "x > 1"), ".pirou": "" }).pirou([
    "check",
  ]);
  expect(stdout).toMatch(/x = 1[\s\S]*Could not save this input/);
  expect([exitCode, stdout.includes("pirou replay")]).toEqual([1, false]);
});

test.each([
  ["cut short", (text) => text.slice(0, 80), /damaged.*not valid JSON/],
  ["not an object", () => "null", /damaged.*not a JSON object/],
  ["without an origin", (text) => text.replace('"origin"', '"other"'), /`results.0.origin` is missing/],
  ["from a later version", (text) => text.replace('"version": 1', '"version": 2'), /format version 2/],
  ["without a counterexample", (text) => text.replace('"refuted"', '"proved"'), /holds no input to replay/],
  ["with an input of the wrong type", (text) => text.replace('"x": "1"', '"x": "True"'), /Integer/],
  ["of a property that is gone", (text) => text.replace('"property": "big"', '"property": "old"'), /no longer has/],
])("a saved result %s is an error", async (_, damage, message) => {
  const { read, write, pirou } = await refuted();
  write("damaged.json", damage(read(".pirou/big.json")));
  const outcome = await pirou(["replay", "damaged.json"]);
  expect(outcome).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
});

test("a result whose file is gone is an error, and the others still replay", async () => {
  const { pirou, json, path } = project({
    "a.pir": POSITIVE + needs("a", "x > 1"),
    "b.pir": POSITIVE + needs("b", "x > 1"),
  });
  await pirou(["check", "--format", "json", "--out", "report.json"]);
  rmSync(path("a.pir"));
  const report = await json(["replay", "report.json"]);
  expect(verdicts(report)).toEqual(["b refuted"]);
  expect(report.errors[0].message).toContain("Cannot find a.pir");
});
