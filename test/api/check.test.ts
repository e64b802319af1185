import { readdirSync, symlinkSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { execa } from "execa";
import { availableName } from "../../src/api/file-names.ts";
import { check, exitCode } from "../../src/api/index.ts";
import { needs, POSITIVE, project, ROOT, verdicts } from "../support/project.ts";

const holding = (name) => POSITIVE + needs(name, "x > 0");

test("finds property files and programs with properties, each once and in order", async () => {
  const { folder, path } = project({
    "a/p.pir": holding("inside"),
    "a/p.props": needs("beside", "x > 0"),
    "b [1]/deep/q.pir": holding("deep"),
    "unfinished.pir": "this does not parse (",
    "node_modules/x/r.pir": holding("dependency"),
    "a/.cache/r.pir": holding("hidden"),
  });
  symlinkSync(folder, path("a/loop"));
  const report = await check([folder, path("a"), path("b [1]")]);
  expect(verdicts(report)).toEqual(["inside proved", "beside proved", "deep proved"]);
  expect(report.errors).toEqual([]);
  expect(verdicts(await check([path("a/p.pir")]))).toEqual(["inside proved", "beside proved"]);
  expect(verdicts(await check([path("a/.cache")]))).toEqual(["hidden proved"]);
});

test("a bad file or path does not lose the other results", async () => {
  const { folder, path } = project({
    "a.pir": holding("good"),
    "b.pir": POSITIVE + needs("bad", "x >"),
    "c.props": "",
  });
  const report = await check([path("missing"), folder]);
  expect(verdicts(report)).toEqual(["good proved"]);
  expect([report.errors.length, exitCode(report)]).toEqual([3, 2]);
});

test("having nothing to check is an error with a suggestion", async () => {
  expect((await check([project({ "p.pir": POSITIVE }).folder])).errors[0].help).toContain("pirou init");
  const { folder } = project({ "p.pir": holding("is_positive") + needs("other", "x > 0") });
  expect((await check([folder], { only: "is_postive" })).errors[0].help).toBe("Did you mean `is_positive`?");
  expect((await check([folder], { only: "zzz" })).errors[0].help).toContain("`is_positive`, `other`");
  expect(verdicts(await check([folder], { only: "other" }))).toEqual(["other proved"]);
});

test("several jobs give the same results in the same order, and the library saves nothing unasked", async () => {
  const properties = [1, 0, 2, 0, 3].map((least, index) => needs(`p${index}`, `x > ${least}`));
  const { folder } = project({ "p.pir": POSITIVE + properties.join("") });
  const seen = [];
  const report = await check([folder], { jobs: 3, onResult: (result) => seen.push(result) });
  expect(verdicts(report)).toEqual(["p0 refuted", "p1 proved", "p2 refuted", "p3 proved", "p4 refuted"]);
  expect(seen).toEqual(report.results);
  expect([report.results[0].savedTo, readdirSync(folder)]).toEqual([undefined, ["p.pir"]]);
});

test("an abort keeps the finished results", async () => {
  const { folder } = project({ "p.pir": holding("first") + needs("second", "x > 0") });
  const controller = new AbortController();
  const report = await check([folder], { signal: controller.signal, onResult: () => controller.abort() });
  expect(verdicts(report)).toEqual(["first proved", "second unknown"]);
  const beforeLoading = await check([folder], { signal: controller.signal });
  expect([beforeLoading.results, beforeLoading.errors, exitCode(beforeLoading)]).toEqual([[], [], 3]);
});

test.each([
  ["../../etc/passwd", "_._.._etc_passwd"],
  ["vesting.spend", "vesting.spend"],
  ["größer'", "größer_"],
  ["", "_"],
  ["x".repeat(1000), "x".repeat(48)],
])("a name becomes a file name inside its folder (%#)", (name, file) => {
  expect(availableName(name, () => true)).toBe(file);
});

test("the built package is imported by its name, and lets the process end", async () => {
  const script = `
    import { necessity } from "pirou";
    const { results } = await necessity("examples/increment/increment.pir", { when: "result > 1", requires: "x > 1" });
    console.log(results[0].verdict, results[0].inputs.x);`;
  expect((await execa(process.execPath, ["--input-type=module", "-e", script], { cwd: ROOT })).stdout).toBe(
    "refuted 1",
  );
});
