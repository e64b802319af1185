import fc from "fast-check";
import { readHex } from "../../languages/plutus/bytes.ts";
import { parseUplc } from "../../languages/plutus/syntax/text.ts";
import { DiagnosticError } from "../../src/core/diagnostic.ts";

export const SEEDED = { seed: 57, numRuns: 300 };

export const hex = (text) => readHex(text.replaceAll(" ", ""));

export const uplc = (term, version = "1.1.0") => parseUplc({ path: "test.uplc", text: `(program ${version} ${term})` });

/** The diagnostic that `action` throws, or `undefined` when it succeeds. Any other error fails the test. */
export function rejection(action) {
  try {
    action();
    return undefined;
  } catch (error) {
    if (error instanceof DiagnosticError) return error.diagnostic;
    throw error;
  }
}

export const anyBytes = fc.oneof(fc.uint8Array(), fc.uint8Array({ minLength: 60, maxLength: 600 }));
export const anyInteger = fc.oneof(
  fc.bigInt(-300n, 300n),
  fc.bigInt(-(2n ** 65n), 2n ** 65n),
  fc.bigInt(-(2n ** 600n), 2n ** 600n),
);

export function node(kind, fields = {}) {
  return fc.record({ kind: fc.constant(kind), ...fields }, { noNullPrototype: true });
}

export const anyData = fc.letrec((tie) => {
  const items = fc.array(tie("data"), { maxLength: 3 });
  return {
    data: fc.oneof(
      { maxDepth: 3 },
      node("integer", { value: anyInteger }),
      node("bytes", { value: anyBytes }),
      node("list", { items }),
      node("map", { entries: fc.array(fc.tuple(tie("data"), tie("data")), { maxLength: 3 }) }),
      node("constr", { tag: fc.oneof(fc.bigInt(0n, 130n), fc.bigInt(0n, 2n ** 64n - 1n)), fields: items }),
    ),
  };
}).data;

/** The sequence with one element replaced or dropped, or with its end cut off. */
export function damaged(items, replacements) {
  return fc
    .tuple(fc.nat(items.length - 1), fc.array(replacements, { maxLength: 1 }), fc.nat(5))
    .map(([at, inserted, mode]) => [...items.slice(0, at), ...inserted, ...(mode === 0 ? [] : items.slice(at + 1))]);
}
