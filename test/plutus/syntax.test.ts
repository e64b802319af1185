import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { BUILTINS } from "../../languages/plutus/builtins/table.ts";
import { toHex } from "../../languages/plutus/bytes.ts";
import { decodeFlat, encodeFlat } from "../../languages/plutus/syntax/flat.ts";
import { anyBytes, anyData, anyInteger, damaged, hex, node, rejection, SEEDED, uplc } from "./support.ts";

const SAMPLE = `(lam x (case (constr 1 x (delay (error))) [(force (builtin trace)) (con string "é") x]
  (con (list (pair data bool)) [(Constr 0 [I -1, B #00], True)]) (con value [(#aa, [(#, 5)])]) (con (array unit) [()])))`;

const SIMPLE = {
  integer: anyInteger,
  bytes: anyBytes,
  string: fc.string({ unit: "grapheme" }),
  bool: fc.boolean(),
  data: anyData,
};

const anyConstant = fc.constantFrom(...Object.keys(SIMPLE)).chain((kind) => {
  const type = { kind: "list", element: { kind: "pair", first: { kind }, second: { kind: "unit" } } };
  return fc.oneof(
    node("constant", { type: fc.constant({ kind }), value: SIMPLE[kind] }),
    node("constant", {
      type: fc.constant(type),
      value: fc.array(fc.tuple(SIMPLE[kind], fc.constant(null)), { maxLength: 3 }),
    }),
  );
});

/** A term with at most one free variable. */
const anyTerm = fc.letrec((tie) => {
  const [term, terms] = [tie("term"), fc.array(tie("term"), { maxLength: 3 })];
  const leaf = fc.oneof(
    anyConstant,
    node("error"),
    node("variable", { index: fc.constant(1) }),
    node("builtin", { name: fc.constantFrom(...BUILTINS.keys()) }),
  );
  return {
    term: fc.oneof(
      { maxDepth: 4 },
      leaf,
      ...["lambda", "delay", "force"].map((kind) => node(kind, { body: term })),
      node("apply", { fn: term, argument: term }),
      node("constr", { tag: fc.bigInt(0n, 2n ** 64n - 1n), fields: terms }),
      node("case", { scrutinee: term, branches: terms }),
    ),
  };
}).term;

describe("flat", () => {
  test.each([
    ["(lam x x)", "010000 200101"],
    ["(con integer -1)", "010000 480041"],
    ["(con bytestring #ab)", "010000 4881 01ab00 01"],
    ["(builtin unBData)", "010000 75c1"],
  ])("%s is %s", (term, bytes) => {
    expect(encodeFlat(uplc(term, "1.0.0"))).toEqual(hex(bytes));
  });

  test("decoding undoes encoding", () => {
    const roundTrips = (body) => {
      const program = { version: [1, 1, 0], term: { kind: "lambda", body } };
      expect(decodeFlat(encodeFlat(program))).toEqual(program);
    };
    fc.assert(fc.property(anyTerm, roundTrips), SEEDED);
  });

  test("Data that a compiler encoded its own way keeps its bytes", () => {
    const definiteList = "010000 4c01 028101 00 01";
    expect(encodeFlat(decodeFlat(hex(definiteList)))).toEqual(hex(definiteList));
  });

  test.each([
    ["010000 2002 01", "byte 5: variable 2 is not bound"],
    ["010000 f1", "no term has tag 15"],
    ["010000 7fe1", "no builtin has tag 127"],
    ["010000 8001", "`constr` needs version 1.1.0"],
    ["010000 4f81", "unknown type"],
    ["010000 4901 01ff00 01", "not UTF-8"],
    ["010000 4c01 016100 01", "the Data constant at byte 4: invalid CBOR"],
    ["010000 61 00", "bytes after the program"],
    ["010000 68", "padding"],
  ])("rejects %s", (bytes, cause) => {
    expect(rejection(() => decodeFlat(hex(bytes))).message).toContain(cause);
  });

  test("every truncation is reported as one", () => {
    const bytes = encodeFlat(uplc(SAMPLE));
    for (let length = 0; length < bytes.length; length++) {
      expect(rejection(() => decodeFlat(bytes.subarray(0, length))).message).toContain("cut short");
    }
  });

  test("damaged bytes decode to a program that encodes, or give a diagnostic", () => {
    const survives = (bytes) => {
      const diagnostic = rejection(() => encodeFlat(decodeFlat(Uint8Array.from(bytes))));
      expect(diagnostic?.message ?? "at byte").toContain("at byte");
    };
    fc.assert(fc.property(damaged([...encodeFlat(uplc(SAMPLE))], fc.nat(255)), survives), { ...SEEDED, numRuns: 2000 });
  });
});

describe("text", () => {
  test("names become de Bruijn indices, and a number tells namesakes apart", () => {
    expect(uplc("(lam x-1 (lam x-2 (lam `$f` [x-1 (lam x-1 x-1) x-1 `$f`])))")).toEqual(
      uplc("(lam a (lam b (lam c [[[a (lam d d)] a] c]))) -- one\n {- two {- nested -} -}"),
    );
    expect(uplc("(lam a (lam b a))").term.body.body).toEqual({ kind: "variable", index: 2 });
  });

  test("strings have Haskell's escapes", () => {
    expect(uplc(String.raw`(con string "a\n\"\\\955\&1\x41\o101\SOH\SO\^B\55296")`).term.value).toBe(
      'a\n"\\λ1AA\x01\x0e\x02\ufffd',
    );
  });

  test.each([
    ["(lam x y)", "`y` is not bound.", 23],
    ["(builtin nope)", "Expected the name of a builtin.", 25],
    ["[(error)]", "Expected a term.", 24],
    ["(delay (error) (error))", "Nothing more is expected here.", 31],
    ["(con bytestring #abc)", "Expected `#` and an even number of hex digits.", 32],
    ["(con value [(#, [(#, 0)])])", "This is not a value: a quantity is zero.", 27],
    ['(con string "\\q")', "Unknown escape in a string.", 29],
    ["(error]", "This `]` does not close `(`.", 22],
  ])("rejects %s", (term, message, column) => {
    expect(rejection(() => uplc(term))).toMatchObject({ message, labels: [{ at: { line: 1, column } }] });
  });

  test("damaged text parses, or gives a diagnostic with a place", () => {
    const survives = (characters) => expect(rejection(() => uplc(characters.join("")))?.labels.length ?? 1).toBe(1);
    fc.assert(fc.property(damaged([...SAMPLE], fc.constantFrom(...'()[]{}"\\#-, x1`')), survives), {
      ...SEEDED,
      numRuns: 2000,
    });
  });
});

test("deep terms and constants need no deep stack", () => {
  const depth = 30_000;
  const data = `${"List [".repeat(depth)}I 0${"]".repeat(depth)}`;
  const bytes = encodeFlat(uplc(`${"(lam x [x ".repeat(depth)}(con data (${data}))${"])".repeat(depth)}`));
  expect(toHex(encodeFlat(decodeFlat(bytes)))).toBe(toHex(bytes));
  expect(rejection(() => uplc(`(con ${"(list ".repeat(depth)}unit${")".repeat(depth)} [])`)).message).toContain(
    "nested",
  );
});
