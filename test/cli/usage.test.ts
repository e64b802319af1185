import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { INCREMENT, needs, POSITIVE, project, ROOT } from "../support/project.ts";

const { pirou, json, read } = project({
  "p.pir": POSITIVE,
  "p.props": needs("big", "x > 1"),
  "two.pir": POSITIVE + INCREMENT,
  "typo.pir": "f : Integer -> Integer\nf amount = amuont + 1\n",
  "notes.txt": "",
});

test("--version and --help exit 0", async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  expect(await pirou(["--version"])).toMatchObject({ exitCode: 0, stdout: version });
  expect(await pirou(["check", "--help"])).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("--only") });
});

test.each([
  [[], /Usage: pirou/],
  [["chek"], /Did you mean check\?/],
  [["check", "--timout", "3"], /Did you mean --timeout\?/],
  [["necessity"], /missing required argument 'FILE'/],
  [["necessity", "p.pir", "--requires", "x", ">", "1"], /too many arguments/],
  [["check", "--format", "xml"], /Allowed choices are text, json, markdown/],
  [["check", "--solver", "yices"], /Allowed choices are z3, cvc5, bundled/],
  [["check", "--timeout", "soon"], /--timeout needs a number of seconds/],
  [["check", "--timeout", "0"], /--timeout needs a number of seconds/],
  [["check", "--bound", "2.5"], /--bound needs a whole number/],
  [["check", "--jobs", "0"], /--jobs needs a whole number/],
  [["check", "--out", "p.pir/report.txt"], /Cannot write p.pir\/report.txt/],
  [["check", "p.props", "--dump-smt", "p.pir"], /Cannot make the folder p.pir/],
  [["check", "nowhere"], /Cannot read nowhere: no such file/],
  [["necessity", "missing.pir"], /Cannot read missing.pir/],
  [["necessity", "notes.txt"], /reads files that end in .pir, .props/],
  [["witness", "two.pir"], /positive[\s\S]*increment|increment[\s\S]*positive/],
  [["necessity", "p.pir", "--requires", "y > 0"], /--requires:1:1\n.*y > 0\n.*│ \^/],
  [["inspect", "typo.pir"], /typo.pir:2:12\n.*amuont \+ 1\n.*│ {12}\^{6}[\s\S]*Did you mean `amount`/],
])("%j exits 2 with a message and no stack trace", async (args, message) => {
  const { exitCode, stdout, stderr } = await pirou(args);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at |internal error/m);
  expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: "" });
});

test.each([
  ["check", "--nonsense"],
  ["witness", "typo.pir"],
  ["inspect", "typo.pir"],
  ["replay", "notes.txt"],
])("%s %s prints its error as one JSON object", async (...args) => {
  expect(await json(args)).toMatchObject({
    version: 1,
    results: [],
    errors: [{ message: expect.any(String) }],
    exitCode: 2,
  });
});

test("--out with its value forgotten does not overwrite the file that follows", async () => {
  const { exitCode, stderr } = await pirou(["check", "--out", "p.props"]);
  expect([exitCode, read("p.props")]).toEqual([2, needs("big", "x > 1")]);
  expect(stderr).toContain("would overwrite");
});
