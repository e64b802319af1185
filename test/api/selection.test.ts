import { describe, expect, test } from "@jest/globals";
import { necessity, sufficiency, witness } from "../../src/api/index.ts";
import { INCREMENT, needs, project, verdicts } from "../support/project.ts";

const { path } = project({
  "p.pir": `${INCREMENT}
validator : Integer -> Bool
validator x = x > 0

other : Integer -> Bool
other x = x > 5

necessity in_the_file of validator x
  requires x >= 0
`,
  "p.props": `
necessity accepted of validator x
  requires x > 1

necessity rejected of validator x
  result False
  requires x <= 0

necessity of_other of other x
  requires x > 5

necessity minus_one of increment x
  result -1
  requires x == -2

necessity large of increment x
  when result > 1
  requires x > 0

sufficiency ten of validator x
  assume x == 10

witness zero of validator x
  result False
  when x == 0
`,
  "broken.pir": "positive : Integer -> Bool\npositive x = x > 0\n",
  "elsewhere.pir": "validator : Integer -> Bool\nvalidator x = x > 9\n",
  "elsewhere.props": 'use "p.pir"\n\nnecessity of_p of validator x\n  requires x > 1\n',
  "broken.props": needs("typo", "y > 0"),
});

const names = ({ results }) => results.map(({ name, origin }) => ("flags" in origin ? "the flags" : name));

describe("which properties a command means", () => {
  test.each([
    [necessity, {}, ["in_the_file", "accepted"]],
    [necessity, { result: "True" }, ["in_the_file", "accepted"]],
    [necessity, { result: "False" }, ["rejected"]],
    [necessity, { entry: "other" }, ["of_other"]],
    [necessity, { entry: "other", result: "False" }, ["the flags"]],
    [necessity, { entry: "increment" }, ["minus_one", "large"]],
    [necessity, { entry: "increment", result: " (-1)" }, ["minus_one"]],
    [necessity, { entry: "increment", result: "1" }, ["the flags"]],
    [necessity, { requires: "x > 0" }, ["the flags"]],
    [necessity, { when: "x > 1" }, ["the flags"]],
    [sufficiency, {}, ["ten"]],
    [sufficiency, { result: "True" }, ["the flags"]],
    [sufficiency, { entry: "other" }, ["the flags"]],
    [witness, {}, ["zero"]],
    [witness, { when: "x > 3" }, ["the flags"]],
  ])("%p %j", async (command, options, expected) => {
    expect(names(await command(path("p.pir"), options))).toEqual(expected);
  });

  test("a property file whose target is another program is left out", async () => {
    expect(names(await necessity(path("elsewhere.pir")))).toEqual(["the flags"]);
  });

  test("a property file that is named itself is not narrowed to the default entry", async () => {
    expect(names(await necessity(path("p.props")))).toEqual(["accepted", "of_other", "minus_one", "large"]);
  });
});

test("with nothing saved for the result, necessity infers", async () => {
  const { results } = await necessity(path("p.pir"), { entry: "increment", result: "10" });
  expect(results).toMatchObject([{ verdict: "found", inputs: { x: "9" }, facts: [{ text: "x == 9" }] }]);
});

test("a broken property file is an error where it is needed, and only there", async () => {
  expect((await necessity(path("broken.pir"))).errors).toHaveLength(1);
  expect(verdicts(await necessity(path("broken.pir"), { requires: "x > 0" }))).toEqual([
    expect.stringMatching(/proved$/),
  ]);
});
