/** Terms that take `Data` apart and build it. They are written out in place, so they need no recursion bound. */
import { CONS, LIST, listType, NIL, PAIR } from "../../../src/core/standard-types.ts";
import type { Binder, Definition, Term } from "../../../src/core/term.ts";
import { BOOL, type Constructor, functionType, INTEGER, type Type } from "../../../src/core/type.ts";
import { DATA_CONSTRUCTORS, DATA_TYPE } from "../../plutus/datatypes.ts";
import {
  apply,
  binary,
  bind,
  branch,
  construct,
  fieldBinders,
  lambdas,
  literal,
  typeApply,
  variable,
} from "../elaborate/build.ts";
import { preludeDefinition } from "../library/prelude.ts";
import type { Layout } from "./layout.ts";

export const DATA_LIST = listType(DATA_TYPE);

/** Gives the fields of one constructor to `found`. */
export function open(
  subject: Term,
  variant: Constructor,
  typeArguments: readonly Type[],
  type: Type,
  found: (...fields: Term[]) => Term,
  otherwise?: Term,
): Term {
  const fields = fieldBinders(variant, typeArguments);
  const body = found(...fields.map((field) => variable(field)));
  return { kind: "match", scrutinee: subject, arms: [{ tag: variant.tag, fields, body }], otherwise, type };
}

export function openData(
  kind: keyof typeof DATA_CONSTRUCTORS,
  data: Term,
  type: Type,
  found: (...fields: Term[]) => Term,
  otherwise: Term,
): Term {
  return open(data, DATA_CONSTRUCTORS[kind], [], type, found, otherwise);
}

export function buildData(kind: keyof typeof DATA_CONSTRUCTORS, ...fields: Term[]): Term {
  return construct(DATA_CONSTRUCTORS[kind], [], fields);
}

export function dataList(items: readonly Term[]): Term {
  return items.reduceRight((rest, item) => construct(CONS, [DATA_TYPE], [item, rest]), construct(NIL, [DATA_TYPE], []));
}

export function constrData(index: number, fields: readonly Term[]): Term {
  return buildData("constr", literal(BigInt(index)), dataList(fields));
}

/** The item at a position of a list of `Data`. */
export function itemAt(items: Term, position: number, missing: Term): Term {
  const found = (first: Term, rest: Term): Term => (position === 0 ? first : itemAt(rest, position - 1, missing));
  return open(items, LIST.constructors[1], [DATA_TYPE], DATA_TYPE, found, missing);
}

/** The field at a position, whatever the tag. */
export function fieldAt(data: Term, position: number, missing: Term): Term {
  return openData("constr", data, DATA_TYPE, (_, fields) => itemAt(fields, position, missing), missing);
}

export function isIndex(tag: Term, index: number): Term {
  return binary("==", tag, literal(BigInt(index)), undefined, [INTEGER]);
}

export function hasIndex(data: Term, index: number): Term {
  return openData("constr", data, BOOL, (tag) => isIndex(tag, index), literal(false));
}

export interface TagArm {
  readonly index: number;
  readonly body: (fields: Term) => Term;
}

/** Chooses by the tag. `otherwise` also takes `Data` that is no constructor. */
export function byIndex(data: Term, type: Type, arms: readonly TagArm[], otherwise: Term): Term {
  return shared(otherwise, type, (other) => {
    const choose = (tag: Term, fields: Term): Term =>
      arms.reduceRight((no, { index, body }) => branch(isIndex(tag, index), body(fields), no), other);
    return openData("constr", data, type, choose, other);
  });
}

/** Lets `body` use a term many times, at the cost of one. */
export function shared(term: Term, type: Type, body: (use: Term) => Term): Term {
  if (term.kind === "variable" || term.kind === "literal" || term.kind === "fail") return body(term);
  const binder = { name: "_", type };
  return bind(binder, term, body(variable(binder)));
}

export function call(definition: Definition, typeArguments: readonly Type[], ...operands: Term[]): Term {
  return operands.reduce((fn, operand) => apply(fn, operand), typeApply({ kind: "global", definition }, typeArguments));
}

export function lambdaOver(types: readonly Type[], body: (...operands: Term[]) => Term): Term {
  const binders = types.map((type) => ({ name: "_", type }));
  return lambdas(binders, body(...binders.map((binder) => variable(binder))));
}

export function mapList(items: Term, from: Type, to: Type, convert: (item: Term) => Term): Term {
  return call(preludeDefinition("map"), [from, to], lambdaOver([from], convert), items);
}

export function openPair(pair: Term, members: readonly Type[], type: Type, found: (a: Term, b: Term) => Term): Term {
  return open(pair, PAIR.constructors[0], members, type, found);
}

/** Writes a function over layouts out in place, except that a layout which contains itself becomes a local recursion. */
export class Unfolding {
  private readonly open = new Map<Layout, { readonly binder: Binder; recurs: boolean }>();

  at(layout: Layout, operands: readonly Term[], from: Type, to: Type, body: (...operands: Term[]) => Term): Term {
    const callOf = (fn: Term): Term => operands.reduce((partial, operand) => apply(partial, operand), fn);
    const outer = this.open.get(layout);
    if (outer) {
      outer.recurs = true;
      return callOf(variable(outer.binder));
    }
    const types = operands.map(() => from);
    const own = { binder: { name: "view", type: functionType(types, to) }, recurs: false };
    this.open.set(layout, own);
    const value = lambdaOver(types, body);
    this.open.delete(layout);
    const { binder } = own;
    return own.recurs
      ? { kind: "letrec", bindings: [{ binder, value }], body: callOf(variable(binder)) }
      : callOf(value);
  }
}
