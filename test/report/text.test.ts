import { expect, test } from "@jest/globals";
import { exitCode, reportOf } from "../../src/report/report.ts";
import { renderText } from "../../src/report/text.ts";
import { at, REFUTED, result } from "./samples.ts";

const text = (fields) => renderText(reportOf([result(fields)]));
const BOUNDS = { "length of tx.inputs": 8 };

test("a counterexample: the verdict, the input, why, and how to run it again", () => {
  expect(renderText(reportOf([REFUTED]))).toBe(
    `✗ REFUTED  claim                                                  policy.props:1
  validator returns True, but the requirement is false.

  tx = Tx { mint = [],
            .. }

  policy.props:2   requires tokensOf tx "c" == expected
                            │                  └─ [1]
                            └─ [ 1,
                                 2 ]

  Replayed concretely. Run it again: pirou replay .pirou/claim.json

1 property: 1 refuted (0.25 s)`,
  );
});

test.each([
  [{ verdict: "proved", example: {} }, /^✓ PROVED .*\n {2}Holds for every input, of any size\.\n\n1 property/],
  [{ verdict: "proved" }, /Unconfirmed: no input that meets the assumption/],
  [{ verdict: "bounded", bounds: BOUNDS }, /^~ BOUNDED .*\n.*unchecked\.\n {4}length of tx.inputs ≤ 8\n/],
  [
    { verdict: "found", kind: "witness", inputs: { x: "1" } },
    /^✓ FOUND .*\n.*returns True on this input.\n\n {2}x = 1/,
  ],
  [{ verdict: "vacuous" }, /^∅ VACUOUS .*\n {2}No input of any size makes validator return True/],
  [{ verdict: "vacuous", kind: "sufficiency", bounds: BOUNDS }, /within these bounds meets the assumption.*\n.*≤ 8/],
  [{ verdict: "unknown", reason: "Out of time.", advice: "Wait." }, /^\? UNKNOWN .*\n {2}Out of time\.\n\n {2}Wait\./],
  [{ verdict: "unknown", candidate: { x: "1" } }, /did not replay:\n {4}x = 1/],
  [{ verdict: "proved", assumptions: ["a is Integer"] }, /Assumes: a is Integer/],
])("%j", (fields, pattern) => {
  expect(text(fields)).toMatch(pattern);
});

test("inferred facts say how far each was checked", () => {
  const facts = [
    { text: "x > 0", verdict: "proved", bounds: {} },
    { text: "length xs >= 2", verdict: "bounded", bounds: BOUNDS },
  ];
  expect(text({ verdict: "found", facts, inputs: { x: "1" } })).toContain(`
  For validator to return True, its inputs must satisfy:
    ✓ proved   x > 0
    ~ bounded  length xs >= 2
               (checked for length of tx.inputs ≤ 8)

  One such input:
    x = 1
`);
});

test("a failure is shown where it happened", () => {
  const failure = { message: "reached bottom", at: at("f x =\n\tg bottom", "bottom", "f.pir") };
  expect(text({ verdict: "refuted", violation: { kind: "entry-fails", failure, parts: [] } })).toContain(`
  validator fails on this input.

  f.pir:2   g bottom
              └─ fails: reached bottom
`);
});

test("the parts of a clause on several lines are listed by their text", () => {
  const source = "requires a > 0\n  && b > 0";
  const violation = {
    kind: "clause-false",
    clause: at(source, "a > 0\n  && b > 0"),
    parts: [{ at: at(source, "b > 0"), value: "False" }],
  };
  expect(text({ verdict: "refuted", violation })).toContain(`
  policy.props:1   a > 0 && b > 0
                     b > 0
                       └─ False
`);
});

test("a profile lists the busiest function first", () => {
  const functions = [5, 1200].map((steps) => ({ name: `f${steps}`, steps, merges: 2, nodes: 3 }));
  const queries = [{ purpose: "search", bounds: BOUNDS, nodes: 9, answer: "unsat", seconds: 0.012 }];
  expect(text({ verdict: "proved", profile: { functions, queries, evaluationSeconds: 0.003 } })).toContain(`
  function  steps  merges  nodes
  f1200      1200       2      3
  f5            5       2      3

  query   answer  nodes  ms  bounds
  search  unsat       9  12  length of tx.inputs ≤ 8
`);
});

const ERROR = { message: "Bad.", labels: [] };

test("the summary counts verdicts and errors", () => {
  const results = ["unknown", "proved", "refuted", "proved"].map((verdict) => result({ verdict }));
  expect(
    renderText(reportOf(results, [ERROR]))
      .split("\n")
      .at(-1),
  ).toBe("4 properties: 1 refuted, 2 proved, 1 unknown (1.00 s); 1 error");
});

test.each([
  [["proved", "bounded", "found"], [], false, 0],
  [["proved", "found"], [], true, 0],
  [["proved", "bounded"], [], true, 3],
  [["proved", "vacuous"], [], false, 3],
  [["proved", "unknown"], [], false, 3],
  [["unknown", "refuted"], [], false, 1],
  [["unknown", "refuted"], [ERROR], false, 2],
])("the exit code of %j with errors %j and requireProof %j is %j", (verdicts, errors, requireProof, code) => {
  const results = verdicts.map((verdict) => result({ verdict }));
  expect(exitCode(reportOf(results, errors), { requireProof })).toBe(code);
});
