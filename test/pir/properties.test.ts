import { describe, expect, test } from "@jest/globals";
import { showType } from "../../src/core/show-type.ts";
import { spanText } from "../../src/core/source.ts";
import { accepted, load, refusal, refused, wellTyped } from "./support.ts";

const PROGRAM = `
data Stream = More Integer Stream
data Nest a = End | Nest a (Nest (a, a))
data Test a = Test (a -> Bool)

validator : Integer -> List Integer -> Bool
validator limit = \\xs -> sum xs < limit
increment x = x + 1
unnamed : Integer -> Integer -> Bool
unnamed = (<)
named result when = result && when
wrapped : f a -> Bool
wrapped w = True
first (More x _) = x > 0
nested : Nest Integer -> Test String -> Bool
nested _ _ = True
higher : Test (Bool -> Bool) -> Bool
higher t = True
ranked : (forall a . a -> a) -> Bool
ranked f = f True
`;

const program = load(PROGRAM);
const declared = (text) => load(PROGRAM + text).properties[0];
const flags = (text) => wellTyped(program, accepted(program.propertyFrom({ kind: "necessity", ...text })));
const texts = (parts) => parts.map(({ span }) => spanText(span));
const inputs = (property) => property.inputs.map(({ name, type }) => `${name} : ${showType(type)}`);

describe("declarations", () => {
  test("clauses keep their order, and continue on indented lines", () => {
    const property = declared(`necessity p of validator n items
  when     n > 0 &&
             result
  requires length items > 0
  when     n < 9
`);
    expect(property).toMatchObject({ name: "p", kind: "necessity", entry: "validator", expected: undefined });
    expect(inputs(property)).toEqual(["n : Integer", "items : List Integer"]);
    expect(texts(property.premises)).toEqual(["n > 0 &&\n             result", "n < 9"]);
    expect(texts(property.conclusions)).toEqual(["length items > 0"]);
  });

  test.each([
    ["witness p of validator", "True"],
    ["witness p of validator\n  when limit > 0", "True"],
    ["witness p of validator n _ when n > 0", "True"],
    ["witness p of named a when\n  when when", "True"],
    ["witness p of increment x\n  result x + 1", "x + 1"],
    ["necessity p of validator\n  requires result", "True"],
    ["necessity p of increment x\n  requires result > x", undefined],
    ["sufficiency p of validator\n  ensures not result", undefined],
    ["sufficiency p of validator\n  ensures (\\result -> result) True", "True"],
    ["sufficiency p of increment x\n  result 2\n  ensures result > x", "2"],
  ])("%j expects the result %s", (text, expected) => {
    expect(declared(text).expected?.text).toBe(expected);
  });

  test.each([
    ["requires sum xs == 1", ["sum xs"]],
    [
      "requires limit + 1 > head xs || null xs && not (xs == [1])",
      ["limit + 1", "head xs", "null xs", "not (xs == [1])"],
    ],
    ["requires all (\\x -> x > limit) (tail xs)", ["(tail xs)"]],
    ["requires not (find odd xs is Just)", ["find odd xs"]],
  ])("%s is explained by %j", (clause, parts) => {
    expect(texts(declared(`necessity p of validator\n  ${clause}`).conclusions[0].parts)).toEqual(parts);
  });

  test.each([
    ["witness p of validater", "validater", "Did you mean `validator`?"],
    ["witness p of increment x", "increment", "which result"],
    ["witness p of increment x y", "y", "takes 1 parameter"],
    ["witness p of increment result", "result", "another name"],
    ["witness p of increment @Bool", "Bool", "takes 0 type arguments"],
    ["witness p of validator n\n  when null xs", "xs", "Unknown name"],
    ["witness p of validator\n  when limit", "limit", "Expected `Bool`"],
    ["witness p of validator\n  requires True", "requires", "no `requires` clause"],
    ["witness p of validator\n  result result", "result", "other than `result` itself"],
    ["necessity p of validator\n  require True", "require", "Did you mean `requires`?"],
    ["necessity p of validator\n  when True\n  require True", "require", "Did you mean `requires`?"],
    ["necessity p of validator\nrequires True", "requires", "Indent it"],
    ["necessity p of validator\n  when limit > 0 requires True", "requires", "a line of its own"],
    ["necessity p of validator", "p", "requires nothing"],
    ["necesity p of validator", "necesity", "Did you mean `necessity`?"],
    ["necessity p validator", "validator", "Expected `of`"],
    ["sufficiency p of validator\n  assume result", "result", "only of the inputs"],
    ["witness p of first s", "s", "no finite value"],
    ["witness p of higher t", "t", "takes a function"],
    ["witness p of ranked f", "f", "is polymorphic"],
    ["witness p of contains @(Bool -> Bool)", "contains", "no equality"],
  ])("%j is refused", (text, marked, says) => {
    const diagnostic = refusal(PROGRAM + text);
    expect(`${diagnostic.message} ${diagnostic.help}`).toContain(says);
    expect(diagnostic.marked).toEqual([marked]);
  });

  test.each(["witness p of validator\nwitness p of unnamed", "witness p of unnamed\n  result True\n  result True"])(
    "%j shows both places",
    (text) => expect(refusal(PROGRAM + text).marked).toHaveLength(2),
  );
});

describe("flags", () => {
  test.each([
    [undefined, ["limit : Integer", "xs : List Integer"], []],
    ["unnamed", ["x : Integer", "y : Integer"], []],
    ["named", ["arg1 : Bool", "when : Bool"], []],
    ["nested", ["arg1 : Nest Integer", "arg2 : Test String"], []],
    ["null", ["xs : List Integer"], ["null is taken at a = Integer"]],
    ["any @Bool", ["test : Bool -> Bool", "xs : List Bool"], ["any is taken at a = Bool"]],
    ["wrapped", ["w : Integer"], ["wrapped is taken at f = \\a . a, a = Integer"]],
    ["wrapped @Maybe", ["w : Maybe Integer"], ["wrapped is taken at f = Maybe, a = Integer"]],
  ])("--entry %s", (entry, expected, assumptions) => {
    const property = flags({ entry });
    expect(inputs(property)).toEqual(expected);
    expect(property.assumptions).toEqual(assumptions);
  });

  test("become clauses of a property named after its kind and entry", () => {
    const property = flags({ entry: "increment", result: "-1", premise: "x < 0", conclusion: "x < result" });
    expect(property).toMatchObject({ name: "necessity_of_increment", expected: { text: "-1" } });
    expect(texts([...property.premises, ...property.conclusions])).toEqual(["x < 0", "x < result"]);
  });

  test.each([
    [{ kind: "necessity", conclusion: "limt > 0" }, "--requires", "limt"],
    [{ kind: "sufficiency", premise: "limit >" }, "--assume", ">"],
    [{ kind: "witness", result: "1" }, "--result", "1"],
    [{ kind: "witness", result: "" }, "--result", ""],
    [{ kind: "witness", entry: "incremnt" }, "--entry", "incremnt"],
  ])("an error in %j has a caret", (text, file, marked) => {
    expect(refused(program.propertyFrom(text))).toMatchObject({ file, marked: [marked] });
  });

  test.each([
    ["f x = x > 0", "f"],
    ["main = True\nvalidator = True", "validator"],
    ["f x = x > 0\nmain = True", "main"],
    ["limit = 1\nf x = x > limit", "f"],
  ])("the default entry of %j is %s", (text, entry) => {
    expect(accepted(load(text).propertyFrom({ kind: "witness" })).entry).toBe(entry);
  });

  test("with no default entry, the error lists the choices", () => {
    expect(refused(load("f x = x\ng x = x").propertyFrom({ kind: "witness" })).help).toContain("`f`, `g`");
    expect(refused(load("").propertyFrom({ kind: "witness" })).message).toContain("defines nothing");
  });
});

test("a further clause is over the property's own binders", () => {
  const property = flags({ entry: "increment", result: "1" });
  const clause = accepted(program.clause(property, "result > x"));
  wellTyped(program, { ...property, conclusions: [clause] });
  expect(refused(program.clause(property, "x")).message).toContain("Expected `Bool`");
});

test.each([undefined, "increment", "named", "map @Bool", "wrapped"])("the starter for %s loads", (entry) => {
  const starter = accepted(program.starter(entry));
  expect(load({ "p.props": starter, "p.pir": PROGRAM }).properties).toHaveLength(1);
  const filledIn = starter
    .replace(/^-- (?=necessity|sufficiency| {2}(when|requires|assume|ensures) +CONDITION)/gm, "")
    .replaceAll("CONDITION_ON_RESULT", "result == result")
    .replaceAll("CONDITION", "True");
  expect(load({ "p.props": filledIn, "p.pir": PROGRAM }).properties).toHaveLength(3);
});
