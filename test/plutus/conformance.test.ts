import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import { Failure } from "../../languages/plutus/builtins/row.ts";
import { BUILTINS } from "../../languages/plutus/builtins/table.ts";
import { fromHex, toHex } from "../../languages/plutus/bytes.ts";
import { decodeFlat, encodeFlat } from "../../languages/plutus/syntax/flat.ts";
import { typeTags } from "../../languages/plutus/syntax/flat-constant.ts";
import { parseUplc } from "../../languages/plutus/syntax/text.ts";
import { NEWEST_PROTOCOL, semanticsOf } from "../../languages/plutus/versions.ts";
import { DiagnosticError } from "../../src/core/diagnostic.ts";

const VECTORS = new URL("../../../shared/corpus/plutus-conformance.jsonl", import.meta.url);
const parse = (text) => parseUplc({ path: "vector.uplc", text });

/** The value of a tree of saturated builtin calls on constants; `undefined` for any other term. */
function callValue(term) {
  if (term.kind === "constant") return term;
  const operands = [];
  let head = term;
  for (; head.kind === "apply"; head = head.fn) operands.unshift(head.argument);
  const row = head.kind === "builtin" ? BUILTINS.get(head.name) : undefined;
  if (!row?.concrete || operands.length !== row.parameters.length) return undefined;
  const args = operands.map(callValue);
  if (args.includes(undefined)) return undefined;
  const fits = (arg, index) => `${typeTags(arg.type)}` === `${typeTags(row.parameters[index])}`;
  if (args.some((arg, index) => arg instanceof Failure || !fits(arg, index))) return new Failure("bad argument");
  const value = row.concrete(
    args.map((arg) => arg.value),
    semanticsOf("V3", NEWEST_PROTOCOL),
  );
  return value instanceof Failure ? value : { kind: "constant", type: row.result, value };
}

(existsSync(VECTORS) ? describe : describe.skip)("the Plutus conformance vectors", () => {
  const lines = existsSync(VECTORS) ? readFileSync(VECTORS, "utf8").trim().split("\n") : [];
  const vectors = lines.map((line) => JSON.parse(line));
  const isInvalid = (vector) => vector.expected.startsWith("parse/decode error");
  const valid = vectors.filter((vector) => !isInvalid(vector));

  test("invalid programs are rejected, as text and as flat", () => {
    for (const { uplc, flat } of vectors.filter(isInvalid)) {
      expect(() => parse(uplc)).toThrow(DiagnosticError);
      if (flat) expect(() => decodeFlat(fromHex(flat))).toThrow(DiagnosticError);
    }
  });

  test("text and flat give the same program, which encodes to the same bytes", () => {
    for (const { name, uplc, flat } of valid) {
      const program = parse(uplc);
      if (!flat) continue;
      expect({ name, program: decodeFlat(fromHex(flat)) }).toEqual({ name, program });
      expect({ name, flat: toHex(encodeFlat(program)) }).toEqual({ name, flat });
    }
  });

  test("builtin calls on constants give the expected result", () => {
    const calls = valid
      .map((vector) => ({ ...vector, term: parse(vector.uplc).term }))
      .filter(({ term }) => term.kind === "apply");
    let checked = 0;
    for (const { name, term, expected } of calls) {
      const result = callValue(term);
      if (result === undefined) continue;
      checked++;
      expect({ name, result: result instanceof Failure ? "evaluation failure" : result }).toEqual({
        name,
        result: expected.startsWith("evaluation failure") ? "evaluation failure" : parse(expected).term,
      });
    }
    expect(checked).toBeGreaterThan(550);
  });
});
