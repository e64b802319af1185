import { fileURLToPath } from "node:url";
import { describe, expect, test } from "@jest/globals";
import { actualResult, expectedResult, INVALID, readVectors } from "../../bench/cardano/conformance.ts";
import { decodeFlat, encodeFlat } from "../../languages/plutus/syntax/flat.ts";
import { parseUplc } from "../../languages/plutus/syntax/text.ts";
import { DiagnosticError } from "../../src/core/diagnostic.ts";
import { toHex } from "../../src/smt/formula.ts";
import { hex } from "./support.ts";

const vectors = readVectors(fileURLToPath(new URL("../../../shared/corpus", import.meta.url)));

(vectors.length > 0 ? describe : describe.skip)("the Plutus conformance vectors", () => {
  const encoded = vectors.filter(({ flat }) => flat);
  const isInvalid = ({ expected }) => expected.startsWith(INVALID);

  test("each gives the expected result", () => {
    const wrong = vectors
      .map((vector) => ({ name: vector.name, actual: actualResult(vector), expected: expectedResult(vector) }))
      .filter(({ actual, expected }) => actual !== expected);
    expect(wrong).toEqual([]);
    expect(vectors).toHaveLength(1004);
  });

  test("invalid programs are rejected as flat too", () => {
    for (const { flat } of encoded.filter(isInvalid)) expect(() => decodeFlat(hex(flat))).toThrow(DiagnosticError);
  });

  test("text and flat give the same program, which encodes to the same bytes", () => {
    for (const { name, uplc, flat } of encoded.filter((vector) => !isInvalid(vector))) {
      const program = parseUplc({ path: name, text: uplc });
      expect({ name, program: decodeFlat(hex(flat)) }).toEqual({ name, program });
      expect({ name, flat: toHex(encodeFlat(program)) }).toEqual({ name, flat });
    }
  });
});
