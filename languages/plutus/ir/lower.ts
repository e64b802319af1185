import { sameKind } from "../../../src/core/kinds.ts";
import { showType } from "../../../src/core/show-type.ts";
import type { Term } from "../../../src/core/term.ts";
import { asData, dataType, fieldTypes, reduce, type Type } from "../../../src/core/type.ts";
import { sameType } from "../../../src/core/type-equality.ts";
import {
  ARRAY,
  constantTerm,
  construct,
  coreType,
  DATA,
  LIST,
  listTerm,
  listType,
  PAIR,
  UNIT,
  VALUE,
  variableType,
} from "../datatypes.ts";
import { rejectAt } from "../errors.ts";
import { lowerLet } from "./bindings.ts";
import { applyHead, lowerCall } from "./calls.ts";
import { lowerCase } from "./cases.ts";
import type { Context } from "./context.ts";
import { ERROR_HEAD, plainHead } from "./heads.ts";
import { isIdentity } from "./standard.ts";
import { alternativesOf, choose, instanceType, lambda, type Typed, typeLambda, use } from "./terms.ts";
import type { IrTerm, IrTermOf } from "./tree.ts";

const PRINT_NUMBERS = "If a compiler printed this, it may have given two things one name. Print it with unique names.";

export function check(context: Context, tree: IrTerm, expected: Type): Term {
  const { term, type } = infer(context, tree, expected, false);
  if (sameType(type, expected)) return term;
  const message = `This has type ${showType(type)}, but ${showType(expected)} is needed.`;
  return rejectAt(tree.span, message, context.namesAreLossy ? PRINT_NUMBERS : undefined);
}

export function infer(context: Context, tree: IrTerm, expected: Type | undefined, isTop: boolean): Typed {
  const { term, type } = lower(context, tree, expected && reduce(expected), isTop);
  return { term: term.span ? term : { ...term, span: tree.span }, type };
}

function lower(context: Context, tree: IrTerm, expected: Type | undefined, isTop: boolean): Typed {
  const { types, scope } = context;
  switch (tree.kind) {
    case "name":
    case "builtin":
    case "call":
      return lowerCall(context, tree, (type) => !expected || sameType(type, expected), isTop);
    case "constant":
      return { term: constantTerm(tree.type, tree.value), type: coreType(tree.type) };
    case "list":
      return lowerList(context, tree.items, expected);
    case "pair":
      return lowerPair(context, tree, expected);
    case "lambda":
      return scope.nested(() => {
        const binder = { name: context.termNames.plain(tree.variable.name), type: types.resolve(tree.variable.type) };
        scope.bind(tree.variable.name, plainHead(use(binder)));
        return lambda(binder, context.infer(tree.body, expected?.kind === "function" ? expected.to : undefined));
      });
    case "typeLambda":
      if (context.reading.identityIsUnit && isIdentity(tree)) {
        return { term: construct(UNIT.constructors[0], [], []), type: dataType(UNIT) };
      }
      return lowerTypeLambda(context, tree, expected);
    case "let":
      return lowerLet(context, tree, expected, isTop);
    case "error":
      return applyHead(context, ERROR_HEAD, tree, [{ kind: "type", type: tree.type }]);
    case "wrap":
      return lowerConstructor(context, tree, 0n, [tree.body]);
    case "unwrap":
      return lowerUnwrap(context, tree);
    case "constr":
      return lowerConstructor(context, tree, tree.tag, tree.fields);
    case "case":
      return lowerCase(context, tree);
  }
}

function lowerTypeLambda(context: Context, tree: IrTermOf<"typeLambda">, expected: Type | undefined): Typed {
  return context.types.binding(tree.variable, (variable, isUsed) => {
    const isGuide = expected?.kind === "forall" && sameKind(expected.variable.kind, variable.kind);
    const body = context.infer(tree.body, isGuide ? instanceType(expected, variableType(variable)) : undefined);
    if (!isUsed()) context.vacuous.add(variable);
    return typeLambda(variable, body);
  });
}

function lowerConstructor(
  context: Context,
  tree: IrTermOf<"wrap" | "constr">,
  tag: bigint,
  fields: readonly IrTerm[],
): Typed {
  const type = context.types.resolve(tree.type);
  const data = asData(type);
  const variant = data?.datatype.constructors[Number(tag)];
  if (
    !data ||
    variant?.fields.length !== fields.length ||
    (tree.kind === "constr" && !context.types.isSum(data.datatype))
  ) {
    return rejectAt(tree.span, `${showType(type)} is not a sum whose alternative ${tag} has this number of fields.`);
  }
  const checked = fieldTypes(variant, data.typeArguments).map((field, index) => context.check(fields[index], field));
  return { term: construct(variant, data.typeArguments, checked), type };
}

function lowerUnwrap(context: Context, tree: IrTermOf<"unwrap">): Typed {
  const isWrapped = (type: Type) => context.types.isFixpoint(asData(type)?.datatype);
  const wrapped = lowerCall(context, tree.body, isWrapped);
  if (!isWrapped(wrapped.type)) rejectAt(tree.span, `\`unwrap\` needs an \`ifix\`, not ${showType(wrapped.type)}.`);
  const [[type]] = alternativesOf(wrapped.type);
  const content = { name: "content", type };
  return { term: choose(wrapped, [lambda(content, use(content)).term], type), type };
}

/** Arrays and values are written as lists. An empty list that nothing gives a type is taken to hold Data. */
function lowerList(context: Context, items: readonly IrTerm[], expected: Type | undefined): Typed {
  const wanted = expected && asData(expected);
  if (expected && wanted && (wanted.datatype === ARRAY || wanted.datatype === VALUE)) {
    const { term } = lowerList(context, items, alternativesOf(expected)[0][0]);
    return { term: construct(wanted.datatype.constructors[0], wanted.typeArguments, [term]), type: expected };
  }
  const first = wanted?.datatype !== LIST && items.length > 0 ? context.infer(items[0]) : undefined;
  const element = wanted?.datatype === LIST ? wanted.typeArguments[0] : (first?.type ?? dataType(DATA));
  const terms = items.map((item, index) => (first && index === 0 ? first.term : context.check(item, element)));
  return { term: listTerm(element, terms), type: listType(element) };
}

function lowerPair(context: Context, { items, span }: IrTermOf<"list" | "pair">, expected: Type | undefined): Typed {
  if (items.length !== 2) rejectAt(span, "A pair has two parts.");
  const wanted = expected && asData(expected);
  const parts = items.map((item, index) => context.infer(item, wanted?.typeArguments[index]));
  const partTypes = parts.map(({ type }) => type);
  return {
    term: construct(
      PAIR.constructors[0],
      partTypes,
      parts.map(({ term }) => term),
    ),
    type: dataType(PAIR, partTypes),
  };
}
