import type { Binder, Term } from "../../../src/core/term.ts";
import {
  type Constructor,
  dataType,
  functionType,
  reduce,
  STAR,
  type Type,
  type TypeVariable,
} from "../../../src/core/type.ts";
import type { BuiltinRow } from "../builtins/row.ts";
import { builtinType, construct, variableType } from "../datatypes.ts";
import {
  alternativesOf,
  choose,
  instanceType,
  isValue,
  lambda,
  strictLet,
  type Typed,
  typeLambda,
  use,
} from "./terms.ts";
import type { TermBinding } from "./tree.ts";
import { delayedForall } from "./types.ts";

export interface Operands {
  readonly types: readonly Type[];
  readonly terms: readonly Typed[];
}

/** What a name means. Builtins, constructors and matchers have a direct form in core once they have their operands. */
export interface Head {
  readonly type: Type;
  /** How many types and terms `build` takes together. */
  readonly arity: number;
  build(operands: Operands): Term;
  /** Where a `let` binds it. */
  readonly binding?: TermBinding;
}

export function plainHead({ term, type }: Typed, binding?: TermBinding): Head {
  return { type, arity: 0, build: () => term, binding };
}

export function builtinHead(row: BuiltinRow): Head {
  return {
    type: builtinType(row, delayedForall),
    arity: row.forces,
    build: ({ types }) =>
      types.reduce<Term>((fn, argument) => ({ kind: "typeApply", fn, argument }), { kind: "builtin", name: row.name }),
  };
}

const ANY = { name: "a", kind: STAR };

export const ERROR_HEAD: Head = {
  type: delayedForall(ANY, variableType(ANY)),
  arity: 1,
  build: ({ types }) => ({ kind: "fail", type: types[0], message: "error" }),
};

function quantified(variables: readonly TypeVariable[], type: Type): Type {
  return variables.reduceRight((body, variable) => delayedForall(variable, body), type);
}

export function constructorHead(variant: Constructor): Head {
  const { parameters } = variant.datatype;
  const fields = variant.fields.map((field) => field.type);
  return {
    type: quantified(parameters, functionType(fields, dataType(variant.datatype, parameters.map(variableType)))),
    arity: parameters.length + fields.length,
    build: ({ types, terms }) =>
      construct(
        variant,
        types,
        terms.map(({ term }) => term),
      ),
  };
}

/** `matched` is the datatype at its own parameters. `tags` gives each branch's, where they are not in order. */
export function matcherHead(parameters: readonly TypeVariable[], matched: Type, tags?: readonly number[]): Head {
  const result = { name: "result", kind: STAR };
  const alternatives = alternativesOf(matched);
  const order = tags ?? alternatives.map((_, tag) => tag);
  const branches = order.map((tag) => functionType(alternatives[tag], variableType(result)));
  return {
    type: quantified(
      parameters,
      functionType([matched], delayedForall(result, functionType(branches, variableType(result)))),
    ),
    arity: parameters.length + 2 + branches.length,
    build({ types, terms }) {
      // A matcher is a function, so even the branches that it does not choose are evaluated, after the scrutinee.
      const allMovable = terms.slice(1).every(({ term }) => isValue(term));
      const bindings: [Binder, Term][] = [];
      const [scrutinee, ...given] = terms.map((operand) => {
        if (allMovable || isValue(operand.term)) return operand;
        const binder = { name: "operand", type: operand.type };
        bindings.push([binder, operand.term]);
        return use(binder);
      });
      const choice = choose(
        scrutinee,
        alternatives.map((_, tag) => given[order.indexOf(tag)].term),
        types[parameters.length],
      );
      return bindings.reduceRight((body, [binder, value]) => strictLet(binder, value, body), choice);
    },
  };
}

/** A head as an ordinary function, for where it is short of operands. */
export function asFunction(head: Head, remaining = head.type, given: Operands = { types: [], terms: [] }): Typed {
  const { types, terms } = given;
  if (types.length + terms.length === head.arity) return { term: head.build(given), type: remaining };
  const type = reduce(remaining);
  if (type.kind === "forall") {
    const variable = { ...type.variable };
    const argument = variableType(variable);
    return typeLambda(variable, asFunction(head, instanceType(type, argument), { types: [...types, argument], terms }));
  }
  const { from, to } = type as Type & { kind: "function" };
  const binder = { name: "operand", type: from };
  return lambda(binder, asFunction(head, to, { types, terms: [...terms, use(binder)] }));
}
