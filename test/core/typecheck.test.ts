import { expect, test } from "@jest/globals";
import { showType } from "../../src/core/show-type.ts";
import { BOOL, dataType, functionType, INTEGER, STAR, UNTYPED } from "../../src/core/type.ts";
import { sameType } from "../../src/core/type-equality.ts";
import { typecheck } from "../../src/core/typecheck.ts";

const use = (variable) => ({ kind: "variable", variable });
const applied = (fn, argument) => ({ kind: "apply", fn, argument });
const [a, b] = [
  { name: "a", kind: STAR },
  { name: "b", kind: STAR },
];
const f = { name: "f", kind: { kind: "arrow", from: STAR, to: STAR } };
const IDENTITY = { kind: "lambda", variable: b, body: use(b) };

function datatype(name, parameters, describe) {
  const declared = { name, parameters, constructors: [] };
  const define = () => {
    for (const [tag, [name, ...types]] of describe().entries()) {
      declared.constructors.push({ name, datatype: declared, tag, fields: types.map((type) => ({ type })) });
    }
  };
  return [declared, define];
}

const [tree, defineTree] = datatype("Tree", [a], () => [["Node", use(a), dataType(forest, [use(a)])]]);
const [forest, defineForest] = datatype("Forest", [b], () => [
  ["None"],
  ["Some", dataType(tree, [use(b)]), dataType(forest, [use(b)])],
]);
const [broken, defineBroken] = datatype("Broken", [], () => [["Broken", dataType(tree)]]);
for (const define of [defineTree, defineForest, defineBroken]) define();

const ONE = { kind: "literal", value: 1n };
const YES = { kind: "literal", value: true };
const binder = (type) => ({ name: "x", type });
const variable = (binder) => ({ kind: "variable", binder });
const apply = (fn, argument) => ({ kind: "apply", fn, argument, lazy: false });
const at = (fn, argument) => ({ kind: "typeApply", fn, argument });
const generic = (variable, body) => ({ kind: "typeLambda", variable, body });
const fail = (type) => ({ kind: "fail", type, message: "" });
const construct = (variant, typeArguments, ...fields) => ({
  kind: "construct",
  variant,
  typeArguments,
  fields,
  lazy: true,
});
const match = (scrutinee, arms, otherwise) => ({ kind: "match", scrutinee, arms, otherwise, type: INTEGER });
const branch = (condition, yes, no) => ({ kind: "if", condition, yes, no });

function lambda(type, body = (x) => x) {
  const x = binder(type);
  return { kind: "lambda", binder: x, body: body(variable(x)) };
}

function recursive(type, body) {
  const definition = { name: "loop", type };
  definition.body = body({ kind: "global", definition });
  return { kind: "global", definition };
}

const NONE = construct(forest.constructors[0], [INTEGER]);
const NODE = construct(tree.constructors[0], [INTEGER], ONE, NONE);
const [item, rest] = [binder(INTEGER), binder(dataType(forest, [INTEGER]))];
const noneArm = { tag: 0, fields: [], body: ONE };
const anything = fail(UNTYPED);
const builtins = new Map([["negate", { name: "negate", type: functionType([INTEGER], INTEGER) }]]);

test.each([
  ["forall a . a -> a", generic(a, lambda(use(a)))],
  ["Integer", apply(at(generic(a, lambda(use(a))), INTEGER), ONE)],
  ["Integer", apply({ kind: "builtin", name: "negate" }, ONE)],
  ["Integer", apply(at(generic(f, lambda(applied(use(f), INTEGER))), IDENTITY), ONE)],
  ["forall (f : Type -> Type) . f Bool -> f Bool", generic(f, lambda(applied(use(f), BOOL)))],
  ["Tree Integer", NODE],
  ["Integer", match(NODE, [{ tag: 0, fields: [item, rest], body: variable(item) }])],
  ["Integer", match(NONE, [noneArm], ONE)],
  ["Bool", recursive(BOOL, (self) => branch(self, YES, self))],
  ["Integer", { kind: "letrec", bindings: [{ binder: item, value: variable(item) }], body: variable(item) }],
  ["Delayed Integer", { kind: "delay", body: { kind: "force", body: { kind: "delay", body: ONE } } }],
  ["Untyped -> Untyped", lambda(UNTYPED, (x) => apply({ kind: "force", body: apply(x, x) }, lambda(UNTYPED)))],
  ["Untyped", branch(anything, ONE, anything)],
  ["Integer", match(anything, [{ tag: 7, fields: [binder(UNTYPED)], body: anything }])],
])("accepts a term of type %s", (type, term) => {
  const outcome = typecheck(term, builtins);
  expect(outcome.left?.message ?? showType(outcome.right)).toBe(type);
});

test.each([
  ["Variable `x` is unbound", variable(item)],
  ["Variable `x` is unbound", { kind: "let", binder: item, value: variable(item), body: ONE, lazy: true }],
  ["Type variable `a` is unbound", lambda(use(a))],
  [
    "already bound",
    generic(
      a,
      lambda(use(a), (x) => generic(a, x)),
    ),
  ],
  ["never inferred", fail({ kind: "hole", solutionKind: STAR })],
  ["no builtin", { kind: "builtin", name: "missing" }],
  ["cannot be applied", apply(ONE, ONE)],
  ["cannot be applied", apply(generic(a, lambda(use(a))), ONE)],
  ["cannot be given a type argument", at(ONE, INTEGER)],
  ["cannot be forced", { kind: "force", body: ONE }],
  ["cannot be matched on", match(ONE, [], ONE)],
  ["Expected `Integer`, but found `Bool`", apply(lambda(INTEGER), YES)],
  ["Expected `b`, but found `a`", generic(a, generic(b, apply(lambda(use(b)), fail(use(a)))))],
  ["Expected `Bool`", branch(ONE, ONE, ONE)],
  ["Expected `Integer`", branch(YES, ONE, YES)],
  ["Expected `Bool`", recursive(BOOL, () => ONE)],
  ["has kind `Type`, not `Type -> Type`", at(generic(f, ONE), INTEGER)],
  ["has kind `Type -> Type`, not `Type`", lambda(dataType(tree))],
  ["has kind `Type -> Type`, not `Type`", lambda(dataType(broken))],
  ["takes no type argument", fail(applied(INTEGER, INTEGER))],
  ["has 2 fields", construct(tree.constructors[0], [INTEGER], ONE)],
  ["Expected `Forest Bool`", construct(tree.constructors[0], [BOOL], YES, NONE)],
  ["leaves out a constructor", match(NONE, [noneArm])],
  ["same tag", match(NONE, [noneArm, noneArm])],
  ["no constructor 2", match(NONE, [{ ...noneArm, tag: 2 }], ONE)],
  ["Expected `Integer`", match(NODE, [{ tag: 0, fields: [binder(BOOL), rest], body: ONE }])],
  ["Expected `Integer`", match(NONE, [noneArm], YES)],
])("rejects a term: %s", (message, term) => {
  expect(typecheck(term, builtins).left?.message).toContain(message);
});

test("inputs are in scope", () => {
  expect(typecheck(variable(item), builtins, [item]).right).toBe(INTEGER);
});

test("types are equal up to renaming, beta and eta, and no further", () => {
  const all = (variable, body) => ({ kind: "forall", variable, body });
  expect(sameType(all(a, use(a)), all(b, use(b)))).toBe(true);
  expect(sameType(applied(IDENTITY, BOOL), BOOL)).toBe(true);
  expect(sameType(dataType(tree), { kind: "lambda", variable: b, body: dataType(tree, [use(b)]) })).toBe(true);
  expect(sameType(all(a, all(b, use(a))), all(a, all(b, use(b))))).toBe(false);
  expect(sameType(all(a, BOOL), all(f, BOOL))).toBe(false);
  expect(sameType(dataType(tree), dataType({ ...tree }))).toBe(false);
});

test("a shown type tells apart two variables of one name", () => {
  const twin = { ...a };
  const body = functionType([use(a)], use(twin));
  expect(showType({ kind: "forall", variable: a, body: { kind: "forall", variable: twin, body } })).toMatch(
    /^forall (a'?) (?!\1 )(a'?) \. \1 -> \2$/,
  );
});
