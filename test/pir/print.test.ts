import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { asData, fieldTypes, reduce } from "../../src/core/type.ts";
import { concrete, evaluate } from "./interpreter.ts";
import { accepted, load, read } from "./support.ts";

// The file shadows the library's list, pair and Maybe, and `library` still takes those.
const program = load({
  "main.pir": `import "base.pir"
data List a = Cons a (List a) | Nil
data Pair = Pair Integer
data Maybe = Just | Nothing Integer
own : List (Pair, Maybe) -> Bool
own x = True`,
  "base.pir": `
data Tree = Leaf | Node Tree Integer Tree
data Tx = Tx { in : List (String, ByteString), tree : Tree } | Other { note : Maybe (Either () Bool) }
library : (Tx, Maybe Integer, List Tx) -> Bool
library x = True
table : (Tx -> Integer -> Maybe Integer) -> Bool
table f = True
data Ref = OutRef Integer Integer
data Input = Input { ref : Ref, value : Integer }
data TxInfo = TxInfo { inputs : [Input], fee : Integer, mint : [(String, [(String, Integer)])] }`,
});

const inputType = (entry) => accepted(program.propertyFrom({ kind: "witness", entry })).inputs[0].type;
const valueFrom = (text) => concrete(evaluate(read(program, text)));
const OMITTED = { kind: "omitted" };

const codeUnit = fc.oneof(fc.integer({ min: 0, max: 0x9f }), fc.integer({ min: 0, max: 0xffff }));
const LITERALS = {
  Integer: fc.bigInt(),
  Bool: fc.boolean(),
  String: fc.array(codeUnit).map((codes) => String.fromCharCode(...codes)),
  ByteString: fc.uint8Array(),
};

function values(written, depth = 4) {
  const type = reduce(written);
  if (type.kind === "builtin") return LITERALS[type.name].map((value) => ({ kind: "literal", value }));
  const { datatype, typeArguments } = asData(type);
  const fewest = Math.min(...datatype.constructors.map(({ fields }) => fields.length));
  const variants = datatype.constructors.filter(({ fields }) => depth > 0 || fields.length === fewest);
  return fc
    .constantFrom(...variants)
    .chain((variant) =>
      fc
        .tuple(...fieldTypes(variant, typeArguments).map((field) => values(field, depth - 1)))
        .map((fields) => ({ kind: "construct", variant, fields })),
    );
}

/** Comparable without following the cycles between constructors and their datatypes. */
const plain = (value) =>
  value.kind === "literal"
    ? [value.value instanceof Uint8Array ? [...value.value] : value.value]
    : [value.variant.tag, ...value.fields.map(plain)];

const widths = fc.option(fc.integer({ min: 1, max: 100 }), { nil: undefined });

test.each(["library", "own"])("printed inputs of `%s` parse back, and hold only visible text", (entry) => {
  const type = inputType(entry);
  const roundTrip = fc.property(values(type), widths, (value, width) => {
    const text = program.print(value, width);
    expect(width ? text.replaceAll("\n", "") : text).not.toMatch(/[\p{C}\p{Zl}\p{Zp}]/u);
    expect(plain(concrete(evaluate(read(program, text, type))))).toEqual(plain(value));
  });
  fc.assert(roundTrip, { seed: 1, numRuns: 300 });
});

test("a printed table is a function that gives its rows", () => {
  const type = inputType("table");
  const tables = (from, results) =>
    fc.record({
      kind: fc.constant("table"),
      rows: fc.uniqueArray(fc.record({ argument: values(from), result: results }), {
        maxLength: 3,
        selector: ({ argument }) => program.print(argument),
      }),
      otherwise: results,
    });
  const inner = reduce(reduce(type).to);
  const roundTrip = fc.property(
    tables(reduce(type).from, tables(inner.from, values(inner.to))),
    widths,
    (table, width) => {
      const fn = evaluate(read(program, program.print(table, width), type));
      const given = (value, at) => () => evaluate(read(program, program.print(value), at));
      for (const outer of table.rows) {
        const partial = fn(given(outer.argument, reduce(type).from));
        for (const { argument, result } of outer.result.rows) {
          expect(plain(concrete(partial(given(argument, inner.from))))).toEqual(plain(result));
        }
        const unlisted = concrete(partial(() => 2n ** 300n));
        expect(plain(unlisted)).toEqual(plain(outer.result.otherwise));
      }
    },
  );
  fc.assert(roundTrip, { seed: 2, numRuns: 100 });
});

describe("layout", () => {
  const without = (value, index) => ({ ...value, fields: value.fields.with(index, OMITTED) });

  test("a record breaks at its fields, and marks those left out", () => {
    const tx = valueFrom('TxInfo [Input (OutRef 42 0) 0] 0 [("currency", [("token", 1), ("a", 1)])]');
    const [inputs] = tx.fields;
    inputs.fields[0] = without(inputs.fields[0], 1);
    expect(program.print(without(tx, 1), 72).split("\n")).toEqual([
      "TxInfo { inputs = [Input { ref = OutRef 42 0, .. }],",
      '         mint   = [("currency", [("token", 1), ("a", 1)])], .. }',
    ]);
  });

  test("numbers fill their lines", () => {
    expect(program.print(valueFrom("[100, 200, 300, 400, 500]"), 12)).toBe("[100, 200,\n 300, 400,\n 500]");
  });

  test("omitted parts", () => {
    expect(program.print(without(valueFrom("OutRef (-1) 2"), 1))).toBe("OutRef (-1) _");
    expect(program.print(without(valueFrom("[1, 2]"), 1))).toBe("[1, ..]");
    expect(program.print(without(valueFrom("Other (find isLeft [])"), 0))).toBe("Other { .. }");
  });

  test("terminal escapes and lone surrogates stay text", () => {
    const value = { kind: "literal", value: "\x1b[31m\ud800\u202e1é" };
    expect(program.print(value)).toBe(String.raw`"\27[31m\55296\8238\&1é"`);
  });
});
