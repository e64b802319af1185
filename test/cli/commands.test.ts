import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { fakeSolver } from "../support/fake-solver.ts";
import { INCREMENT, needs, POSITIVE, project, ROOT, verdicts } from "../support/project.ts";
import { SOLVERS } from "../support/solvers.ts";

function example(name) {
  const copy = project();
  cpSync(join(ROOT, "examples", name), copy.folder, { recursive: true });
  return copy;
}

describe("the examples", () => {
  test("the minting policy is refuted by a second token name, with no solver installed", async () => {
    const env = { PATH: fakeSolver("", "unrelated").path };
    const { stdout, exitCode } = await example("minting").pirou(["necessity", "policy.pir", "--result", "True"], env);
    expect(stdout).toMatch(/^✗ REFUTED {2}only_our_token +policy.props:1\n {2}validator returns True, but/);
    expect(stdout).toMatch(/└─ \[\("\w*", -?\d+\), \("\w*", -?\d+\)\]/);
    expect(stdout).toContain("pirou replay .pirou/only_our_token.json");
    expect(exitCode).toBe(1);
  });

  test.each(SOLVERS)("the fixed policy holds, on %s", async (solver) => {
    const report = await example("minting").json(["check", "fixed.props", "--solver", solver]);
    expect(verdicts(report)).toEqual(
      ["no_other_name proved", "supply_is_one proved", "needs_the_seed proved", "can_mint found"].map((line) =>
        expect.stringMatching(line.replace("proved", "(proved|bounded)")),
      ),
    );
    expect(report.exitCode).toBe(0);
  });

  test.each(SOLVERS)("increment, on %s", async (solver) => {
    const report = await example("increment").json(["check", "--solver", solver]);
    expect(verdicts(report)).toEqual([
      "big_input refuted",
      "positive_input proved",
      "grows proved",
      "reaches_ten found",
    ]);
    expect(report).toMatchObject({ version: 1, exitCode: 1 });
    expect(report.results[0]).toMatchObject({ entry: "increment", inputs: { x: "1" }, bounds: {}, assumptions: [] });
  });
});

describe("verdicts and exit codes", () => {
  const { json } = project({
    "inc.pir": INCREMENT,
    "length.pir": "measured : List Integer -> Bool\nmeasured xs = length xs >= 0\n",
    "loop.pir": "f : Integer -> Bool\nf n = f n\n",
  });

  test.each([
    [["necessity", "inc.pir", "--when", "result > 1", "--requires", "x > 1"], "refuted", 1],
    [["sufficiency", "inc.pir", "--assume", "x > 1", "--ensures", "result > 1", "--require-proof"], "proved", 0],
    [["sufficiency", "length.pir"], "bounded", 0],
    [["sufficiency", "length.pir", "--require-proof"], "bounded", 3],
    [["witness", "inc.pir", "--result", "-4"], "found", 0],
    [["witness", "inc.pir", "--when", "result < x"], "vacuous", 3],
    [["witness", "loop.pir"], "unknown", 3],
  ])("%j is %s and exits %i", async (args, verdict, exitCode) => {
    expect(await json(args)).toMatchObject({ results: [{ verdict }], errors: [], exitCode });
  });

  test("--bound is explored in full", async () => {
    const { results } = await json(["sufficiency", "length.pir", "--bound", "5"]);
    expect(Math.max(...Object.values(results[0].bounds))).toBe(5);
  });
});

describe("output", () => {
  const files = { "p.pir": POSITIVE, "p.props": needs("big", "x > 1") };

  test("--out takes the report, in a new folder if need be, and the exit code stays", async () => {
    const { pirou, read } = project(files);
    const { stdout, stderr, exitCode } = await pirou(["check", "--format", "markdown", "--out", "out/report.md"]);
    expect(read("out/report.md")).toContain("## ✗ REFUTED: big");
    expect({ stdout, exitCode }).toEqual({ stdout: "", exitCode: 1 });
    expect(stderr).toMatch(/^1 property: 1 refuted/);
  });

  test("a pipe gets no colour, and --profile adds its tables", async () => {
    const { stdout } = await project(files).pirou(["check", "--profile"], { CI: "true", TERM: "xterm-256color" });
    expect(stdout).not.toContain("\u001b");
    expect(stdout).toMatch(/function +steps +merges +nodes\n[\s\S]*positive/);
  });

  test("--dump-smt keeps the queries of same-named properties apart", async () => {
    const { pirou, path, read } = project({ ...files, "q.pir": POSITIVE + needs("big", "x > 2") });
    await pirou(["check", "--dump-smt", "queries"]);
    const firsts = readdirSync(path("queries")).filter((file) => file.includes("-001-"));
    expect(firsts.map((file) => file.split("-001-")[0]).sort()).toEqual(["big", "big-2"]);
    expect(read(`queries/${firsts[0]}`)).toContain("(check-sat");
  });
});

test("inspect lists entry points and types, and needs no solver", async () => {
  const { pirou, json } = example("minting");
  const env = { PATH: fakeSolver("exit 1").path };
  expect((await pirou(["inspect", "policy.pir"], env)).stdout).toMatch(
    /validator : TxInfo -> Bool .*the default\n +tx : TxInfo/,
  );
  expect(await json(["inspect", "policy.props"], env)).toMatchObject({
    version: 1,
    types: [{ name: "OutRef" }, { name: "Input" }, { name: "TxInfo" }],
    properties: [{ name: "only_our_token", kind: "necessity", entry: "validator" }],
    exitCode: 0,
  });
});

test("init writes a property file that loads, and never overwrites one", async () => {
  const { pirou, json, read, write } = project({ "my policy.pir": POSITIVE });
  expect((await pirou(["init", "my policy.pir"])).stdout).toContain("pirou check 'my policy.props'");
  expect(await json(["check"])).toMatchObject({ errors: [], results: expect.arrayContaining([expect.anything()]) });
  write("my policy.props", "-- mine");
  expect(await pirou(["init", "my policy.pir"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("exists"),
  });
  expect(read("my policy.props")).toBe("-- mine");
});
