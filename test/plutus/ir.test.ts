import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { BUILTINS } from "../../languages/plutus/builtins/table.ts";
import { toHex } from "../../languages/plutus/bytes.ts";
import { builtinType } from "../../languages/plutus/datatypes.ts";
import { plutusIrSyntax } from "../../languages/plutus/ir/detect.ts";
import { readPlutusIr } from "../../languages/plutus/ir/read.ts";
import { showType } from "../../src/core/show-type.ts";
import { spanText } from "../../src/core/source.ts";
import { subterms } from "../../src/core/term.ts";
import { typecheck } from "../../src/core/typecheck.ts";
import { damaged, rejection, SEEDED } from "./support.ts";

const TYPED_BUILTINS = new Map([...BUILTINS].map(([name, row]) => [name, { name, type: builtinType(row) }]));

/** Reads a program, and has the core type checker confirm everything that it defines. */
function read(text) {
  const program = readPlutusIr({ path: "test.pir", text });
  for (const definition of [program.main, ...program.definitions]) {
    expect(typecheck({ kind: "global", definition }, TYPED_BUILTINS).left).toBeUndefined();
  }
  return program;
}

/** A core term as an s-expression, with types erased. */
function show(term) {
  const form = (...parts) => `(${parts.join(" ")})`;
  const parts = subterms(term).map(show);
  switch (term.kind) {
    case "variable":
      return term.binder.name;
    case "global":
      return `@${term.definition.name}`;
    case "literal":
      return term.value instanceof Uint8Array ? `#${toHex(term.value)}` : `${term.value}`;
    case "builtin":
      return term.name;
    case "fail":
      return "fail";
    case "typeLambda":
    case "typeApply":
      return parts[0];
    case "apply":
      return form(...parts);
    case "construct":
      return parts.length === 0 ? term.variant.name : form(term.variant.name, ...parts);
    case "lambda":
    case "let":
      return form(term.lazy ? "lazy" : term.kind, term.binder.name, ...parts);
    case "match":
      return form(
        "match",
        parts[0],
        ...term.arms.map((arm) => `[${[...arm.fields.map(({ name }) => name), show(arm.body)].join(" ")}]`),
      );
    default:
      return form(term.kind, ...parts);
  }
}

const lowered = (text) => show(read(text).main.body);
const MAYBE = "let data (Maybe :: * -> *) a | match where Just : a -> Maybe a Nothing : Maybe a in";

const CLASSIC = `(program (let (nonrec)
  (datatypebind (datatype (tyvardecl Bool_1 (type)) Bool_match_2 (vardecl True_3 Bool_1) (vardecl False_4 Bool_1)))
  (typebind (tyvardecl Amount_5 (type)) (con integer))
  (let (rec)
    (datatypebind (datatype (tyvardecl Tree_6 (type)) Tree_match_7 (vardecl Node_8 (fun Amount_5 (fun Forest_9 Tree_6)))))
    (datatypebind (datatype (tyvardecl Forest_9 (type)) Forest_match_10
      (vardecl None_11 Forest_9) (vardecl Some_12 (fun Tree_6 (fun [(con list) (con data)] Forest_9)))))
    (let (nonrec)
      (termbind (strict) (vardecl go_13 (fun Bool_1 Bool_1)) (lam b_14 Bool_1 [{[Bool_match_2 b_14] Bool_1} False_4 True_3]))
      (termbind (nonstrict) (vardecl go_15 (con (pair integer unit))) (con (pair integer unit) (1, ())))
      (lam t_16 Tree_6 [{[Tree_match_7 t_16] Bool_1} (lam n_17 Amount_5 (lam f_18 Forest_9 [go_13 True_3]))])))))`;

const READABLE = String.raw`program 1.1.0 (letrec
    data (List :: * -> *) a | List_match where
      Nil : List a
      Cons : a -> List a -> List a
  in
  let
    Fields = list data
    data Box | Box_match where
      Box : data -> Fields -> Box
    Const :: * -> * = \a -> integer
    ~id : all a. a -> a = /\a -> \(x : a) -> x
  in
  letrec
    !count : List data -> Const bool
      = \(xs : List data) ->
          List_match {data} xs {all dead. integer} (/\dead -> 0)
            (\(x : data) (rest : List data) -> /\dead -> addInteger -1 (count rest)) {all dead. dead}
  in
  \(d : data) -> count (Cons {data} (id {data} d) (Nil {data})))`;

test.each([
  [CLASSIC, "classic"],
  ["-- note\n[(lam x (con unit) x) (con unit ())]", "classic"],
  [READABLE, "readable"],
  ["(let\n  !x : integer = 1 in x)", "readable"],
  ["\\(d : data) -> d", "readable"],
  ["data Maybe a = Nothing | Just a", undefined],
  ["-- (program\nprogram : Integer\nprogram = 1", undefined],
  ["letters : String", undefined],
  ["{- open", undefined],
])("the content tells the syntax: case %#", (text, syntax) => {
  expect(plutusIrSyntax(text)).toBe(syntax);
});

describe("top-level names", () => {
  test("lose their numbers, stay unique, and see core's Bool", () => {
    const { main, definitions, datatypes } = read(CLASSIC);
    expect(showType(main.type)).toBe("Tree -> Bool");
    expect(definitions.map(({ name, body }) => `${name} = ${show(body)}`)).toEqual([
      "go = (lambda b (if b false true))",
      "go_2 = (Pair 1 Unit)",
    ]);
    expect(datatypes.flatMap((datatype) => datatype.constructors.map(({ name }) => name))).toEqual([
      "Node",
      "None",
      "Some",
    ]);
  });

  test("can be called from a property even when polymorphic", () => {
    const { definitions } = read(READABLE);
    expect(definitions.map(({ name, type }) => `${name} : ${showType(type)}`)).toEqual([
      "id : forall a . a -> a",
      "count : List Data -> Integer",
    ]);
    expect(show(definitions[1].body)).toBe("(lambda xs (match xs [0] [x rest ((addInteger -1) (@count rest))]))");
  });

  test("a program applied to a sample keeps its function, and shares the sample's datatypes", () => {
    const { main, validator, datatypes } = read(
      `(${MAYBE} \\(m : Maybe integer) -> m) (${MAYBE} Just {integer} 1)`.replaceAll("Maybe", "Option"),
    );
    expect([show(main.body), show(validator.body), datatypes.length]).toEqual([
      "(@validator (Just 1))",
      "(lambda m m)",
      1,
    ]);
  });
});

test.each([
  ["a strict definition is demanded", "let !x : unit = error {unit} in 1", "(let _ @x 1)"],
  ["a non-strict one is not", "let ~x : unit = error {unit} in 1", "1"],
  ["local bindings", "\\(u : unit) -> let !x : unit = u ~y : unit = x in y", "(lambda u (let x u (lazy y x y)))"],
  ["a strict recursive binding", "\\(u : unit) -> letrec !x : unit = x in u", "(lambda u (letrec x (let _ x u)))"],
  ["a type abstraction delays", "\\(u : unit) -> /\\a -> error {a}", "(lambda u (delay fail))"],
  ["an instantiation forces", "\\(f : all a. a) -> f {unit}", "(lambda f (force f))"],
  [
    "a matcher evaluates the branch that it does not choose",
    `${MAYBE} match {unit} (Just {unit} ()) {unit} (\\(x : unit) -> x) (error {unit})`,
    "(let operand fail (match (Just Unit) [operand] [x x]))",
  ],
  ["an unsaturated constructor", `${MAYBE} Just {integer}`, "(force (delay (lambda operand (Just operand))))"],
  ["a builtin takes no force", "headList {integer} [1]", "(headList (Cons 1 Nil))"],
  ["case on a Bool has False first", "\\(b : bool) -> case integer b [0, 1]", "(lambda b (if b 1 0))"],
  ["case with a branch left out", "\\(b : bool) -> case integer b [0]", "(lambda b (if b fail 0))"],
  [
    "case on a list has cons first",
    "\\(l : list bool) -> case bool l [\\(h : bool) (t : list bool) -> h, False]",
    "(lambda l (match l [false] [h t h]))",
  ],
  ["case on an integer", 'case string 1 ["a"]', "(let index 1 (if ((equalsInteger index) 0) a fail))"],
  [
    "sums of products",
    "case integer (constr (sop [] [integer, integer]) 1 [1, 2]) [0, addInteger]",
    "(match (Sum_0_2'1 1 2) [0] [field field ((addInteger field) field)])",
  ],
  [
    "iwrap and unwrap",
    "let F :: (* -> *) -> * -> * = \\(self :: * -> *) a -> a in unwrap (iwrap F integer 1)",
    "(match (Wrap 1) [content content])",
  ],
  [
    "Data constants",
    "case data () [Map [(B #ab, List [])]]",
    "(match Unit [(Map (Cons (Pair (B #ab) (List Nil)) Nil))])",
  ],
  ["an array is a list where one is expected", "lengthOfArray {integer} []", "(lengthOfArray (BuiltinArray Nil))"],
])("%s", (_, text, core) => {
  expect(lowered(text)).toBe(core);
});

test("a name that lost its number goes by its type, and a choice that remains is recorded", () => {
  const { main, ambiguities } = read(
    "\\(ds : integer) (ds : bytestring) (x : unit) (x : unit) -> chooseUnit {data} x (iData ds)",
  );
  expect(main.body.body.body.body.body.argument.argument.binder).toBe(main.body.binder);
  expect(ambiguities.map(spanText)).toEqual(["x"]);
});

test.each([
  ["\\(x : integer) -> y", "`y` is not bound."],
  ["\\(x : Foo) -> x", "There is no type `Foo`."],
  ["addInteger 1 True", "This has type Bool, but Integer is needed."],
  ["\\(x : integer) -> x 1", "This is given an argument where its type is Integer."],
  ["\\(x : (\\f -> f f) (\\f -> f f)) -> x", "A type of kind Type cannot take one of kind Type."],
  ["\\(d : data) -> case unit d [()]", "`case` cannot take Data with this number of branches."],
  ["let !x : integer = 1", "Expected a binding or `in`."],
  ["(program (lam x (con integer)))", "Expected a term."],
])("rejects %s", (text, message) => {
  expect(rejection(() => read(text))).toMatchObject({ message, labels: [{ at: { line: 1 } }] });
});

test.each([CLASSIC, READABLE])(
  "a damaged program lowers to well-typed core, or gives a diagnostic: case %#",
  (text) => {
    const tokens = text.match(/[\w.]+|->|::|\/\\|\S/g);
    const survives = (parts) => expect(rejection(() => read(parts.join(" ")))?.labels.length ?? 1).toBe(1);
    const source = tokens.join(" ").replace("- 1", "-1").split(" ");
    expect(rejection(() => read(source.join(" ")))).toBeUndefined();
    fc.assert(fc.property(damaged(source, fc.constantFrom(...source)), survives), { ...SEEDED, numRuns: 3000 });
  },
);
