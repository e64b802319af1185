/** Pir's forms on a datatype, where that datatype may be a view. */
import type { Span } from "../../../src/core/source.ts";
import { CONS } from "../../../src/core/standard-types.ts";
import type { MatchArm, Term } from "../../../src/core/term.ts";
import type { Constructor, Datatype, Type } from "../../../src/core/type.ts";
import { DATA_TYPE } from "../../plutus/datatypes.ts";
import { bind, construct } from "../elaborate/build.ts";
import {
  buildData,
  byIndex,
  constrData,
  DATA_LIST,
  dataList,
  fieldAt,
  hasIndex,
  itemAt,
  open,
  openData,
  shared,
} from "./data-terms.ts";
import { decode, failingAt, fieldName, originOf, type Reading, viewAs } from "./decode.ts";
import { encode } from "./encode.ts";
import { type Alternative, type View, viewOf } from "./layout.ts";

export interface Match {
  readonly scrutinee: Term;
  readonly arms: readonly MatchArm[];
  readonly otherwise?: Term;
  readonly type: Type;
  readonly span: Span;
}

/** Where a field is in a constructor, or -1. */
export type Position = (variant: Constructor) => number;

export function constructValue(
  variant: Constructor,
  typeArguments: readonly Type[],
  fields: readonly Term[],
  span: Span,
): Term {
  const view = viewOf(variant.datatype);
  if (!view) return construct(variant, typeArguments, fields, span);
  const { index, fields: layouts } = view.alternatives[variant.tag];
  const encoded = fields.map((field, position) => encode(layouts[position], field));
  return construct(view.carrier, [], [constrData(index, encoded)], span);
}

/** The tag of a view with one constructor is tested only where there is another arm to go to. */
export function matchValue(datatype: Datatype, match: Match): Term {
  const view = viewOf(datatype);
  if (!view) return { kind: "match", ...match };
  const { scrutinee, arms, otherwise, type, span } = match;
  return shared(readingOf(view, scrutinee)(failingAt(span)), DATA_TYPE, (data) => {
    const enter = ({ tag, fields, body }: MatchArm): Term =>
      fields.reduceRight((inner, binder, position) => {
        const alternative = view.alternatives[tag];
        const name = fieldName(alternative, position);
        const field = fieldAt(data, position, failingAt(span)(`${name} is missing`));
        return bind(binder, decode(alternative.fields[position], field, { name, span }), inner);
      }, body);
    if (view.alternatives.length === 1 && !otherwise) return enter(arms[0]);
    const tagArms = arms.map((arm) => ({ index: view.alternatives[arm.tag].index, body: () => enter(arm) }));
    const undeclared = failingAt(span, type)(`this is no constructor of \`${datatype.name}\``);
    return byIndex(data, type, tagArms, otherwise ?? undeclared);
  });
}

/** `is` on a view, or on a part of one. Data that is not there has no tag. */
export function testTag(subject: Term, variant: Constructor | boolean): Term | undefined {
  const view = typeof variant === "boolean" ? undefined : viewOf(variant.datatype);
  const origin = originOf(subject) ?? (view && { layout: view, read: readingOf(view, subject) });
  if (!origin) return undefined;
  const { layout, read } = origin;
  const data = read(() => buildData("list", dataList([])));
  if (typeof variant === "boolean") return hasIndex(data, Number(variant));
  return layout.kind === "tagged" ? hasIndex(data, layout.alternatives[variant.tag].index) : undefined;
}

/** `owners` are the alternatives that have the field, all with one layout. */
export function projectView(view: View, subject: Term, owners: readonly Alternative[], at: Position, span: Span): Term {
  const [first] = owners;
  const name = fieldName(first, at(first.variant));
  const read: Reading = (absent) => {
    const whole = readingOf(view, subject)(absent);
    const missing = absent(`${name} is missing`);
    if (view.alternatives.length === 1) return fieldAt(whole, at(first.variant), missing);
    const arms = owners.map(({ index, variant }) => ({
      index,
      body: (all: Term) => itemAt(all, at(variant), missing),
    }));
    const field = first.variant.fields[at(first.variant)].name;
    return byIndex(whole, DATA_TYPE, arms, absent(`this \`${view.carrier.datatype.name}\` has no field \`${field}\``));
  };
  return viewAs(first.fields[at(first.variant)], read, { name, span });
}

export interface Replacement {
  readonly at: Position;
  readonly value: Term;
}

/** Keeps the tag and every other field as they are, declared or not. */
export function updateView(
  view: View,
  subject: Term,
  owners: readonly Alternative[],
  changes: readonly Replacement[],
  span: Span,
): Term {
  const message = `this \`${view.carrier.datatype.name}\` lacks a field that is updated`;
  const replace = (fields: Term, position: number, data: Term): Term => {
    const found = (first: Term, rest: Term): Term =>
      construct(CONS, [DATA_TYPE], position === 0 ? [data, rest] : [first, replace(rest, position - 1, data)]);
    return open(fields, CONS, [DATA_TYPE], DATA_LIST, found, failingAt(span, DATA_LIST)(message));
  };
  const updated = shared(readingOf(view, subject)(failingAt(span)), DATA_TYPE, (data) => {
    const rebuild = ({ variant, fields: layouts }: Alternative): Term => {
      const change = (fields: Term, { at, value }: Replacement): Term =>
        replace(fields, at(variant), encode(layouts[at(variant)], value));
      const found = (tag: Term, fields: Term): Term => buildData("constr", tag, changes.reduce(change, fields));
      return openData("constr", data, DATA_TYPE, found, failingAt(span)(message));
    };
    if (view.alternatives.length === 1) return rebuild(owners[0]);
    const arms = owners.map((owner) => ({ index: owner.index, body: () => rebuild(owner) }));
    return byIndex(data, DATA_TYPE, arms, failingAt(span)(message));
  });
  return construct(view.carrier, [], [updated], span);
}

function readingOf(view: View, value: Term): Reading {
  return originOf(value)?.read ?? (() => encode(view, value));
}
