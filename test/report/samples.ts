import { excerpt } from "../../src/core/source.ts";

/** The excerpt of the first `part` in a file of this text. */
export function at(text, part, path = "policy.props") {
  const start = text.indexOf(part);
  return excerpt({ source: { path, text }, start, end: start + part.length });
}

export function result(fields) {
  return {
    name: "claim",
    kind: "necessity",
    entry: "validator",
    expected: "True",
    inputs: {},
    bounds: {},
    assumptions: [],
    seconds: 0.25,
    origin: { file: "policy.props", directory: "/project", property: "claim" },
    ...fields,
  };
}

const PROPS = 'necessity claim of validator tx\n  requires tokensOf tx "c" == expected\n';

export const REFUTED = result({
  verdict: "refuted",
  at: at(PROPS, "necessity claim"),
  inputs: { tx: "Tx [] 0" },
  display: { tx: "Tx { mint = [],\n     .. }" },
  returns: "True",
  violation: {
    kind: "clause-false",
    clause: at(PROPS, 'tokensOf tx "c" == expected'),
    parts: [
      { at: at(PROPS, 'tokensOf tx "c"'), value: "[ 1,\n  2 ]" },
      { at: at(PROPS, "expected"), value: "[1]" },
    ],
  },
  savedTo: ".pirou/claim.json",
});

/** Every text that a user or a stranger can choose is this one. */
export function resultWithText(text) {
  const place = at(`requires ${text}`, text, text);
  return result({
    verdict: "refuted",
    name: text,
    entry: text,
    at: place,
    inputs: { [text]: text },
    returns: text,
    violation: {
      kind: "clause-false",
      clause: place,
      parts: [{ at: place, value: text }],
      failure: { message: text, at: place },
    },
    facts: [{ text, verdict: "bounded", bounds: { [text]: 3 } }],
    bounds: { [text]: 3 },
    assumptions: [text],
    savedTo: text,
    profile: { functions: [{ name: text, steps: 1, merges: 0, nodes: 0 }], queries: [], evaluationSeconds: 0 },
  });
}
