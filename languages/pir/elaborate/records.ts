import { errorAt } from "../../../src/core/failure.ts";
import { showType } from "../../../src/core/show-type.ts";
import type { Span } from "../../../src/core/source.ts";
import { counted, didYouMean, listNames } from "../../../src/core/suggest.ts";
import type { Binder, Term } from "../../../src/core/term.ts";
import {
  asData,
  type Constructor,
  type DataInstance,
  type Datatype,
  dataType,
  fieldTypes,
  type Type,
} from "../../../src/core/type.ts";
import { DATA } from "../../plutus/datatypes.ts";
import { tupleDatatype } from "../library/prelude.ts";
import type { Module, Typed } from "../module.ts";
import type { ConstructorName, ExpressionOf, Named, Word } from "../syntax/tree.ts";
import { constructValue, type Position, projectView, updateView } from "../views/forms.ts";
import { type Alternative, type View, viewOf } from "../views/layout.ts";
import { bind, construct, fieldBinders, variable } from "./build.ts";
import { requireDistinct } from "./distinct.ts";
import { check, inferInstance } from "./expressions.ts";
import { resolveConstructor, type Scope } from "./scope.ts";
import { buildAs, expectType, isUnknown, unify } from "./solver.ts";

type RecordSyntax = ExpressionOf<"record">;

/** The written fields in the constructor's order, with a gap for each one that is not given. */
export function arrangeFields<T>(
  module: Module,
  variant: Constructor,
  written: readonly Named<T>[],
): (T | undefined)[] {
  requireDistinct(namesOf(written), "is given twice");
  const arranged = new Array<T | undefined>(variant.fields.length).fill(undefined);
  for (const { name, value } of written) {
    const index = positionOf(module, name)(variant);
    if (index < 0) throw noSuchField(variant.name, [variant], name);
    arranged[index] = value;
  }
  return arranged;
}

export function checkRecord(scope: Scope, record: RecordSyntax, expected: Type): Term {
  const { subject } = record;
  return subject.kind === "constructor" ? build(scope, subject, record, expected) : update(scope, record, expected);
}

function build(scope: Scope, head: ConstructorName, { fields, span }: RecordSyntax, expected: Type): Term {
  const variant = resolveConstructor(scope.module, head, expected);
  const typeArguments = scope.solver.holesFor(variant.datatype);
  const arranged = arrangeFields(scope.module, variant, fields);
  const given = arranged.filter((value) => value !== undefined);
  if (given.length < arranged.length) {
    const missing = variant.fields.filter((_, index) => !arranged[index]).flatMap(({ name }) => name ?? []);
    const wanted = missing.length > 0 ? `a value for ${listNames(missing)}` : "its fields by position";
    throw errorAt(span, `\`${variant.name}\` needs ${wanted}.`);
  }
  return buildAs(dataType(variant.datatype, typeArguments), expected, span, () => {
    const terms = fieldTypes(variant, typeArguments).map((type, index) => check(scope, given[index], type));
    return constructValue(variant, typeArguments, terms, span);
  });
}

function update(scope: Scope, { subject, fields, span }: RecordSyntax, type: Type): Term {
  const names = namesOf(fields);
  requireDistinct(names, "is given twice");
  if (fields.length === 0) throw errorAt(span, "An update needs at least one field.");
  const record = { term: check(scope, subject, type), type };
  const values: Binder[] = names.map(({ text }) => ({ name: text, type: scope.solver.hole() }));
  const changes = names.map((name, index) => ({ at: positionOf(scope.module, name), value: variable(values[index]) }));
  const updated = select(scope, record, names, {
    type,
    span,
    arm(variant, typeArguments, binders) {
      const terms = binders.map((binder) => variable(binder));
      changes.forEach(({ at, value }, index) => {
        expectType(values[index].type, binders[at(variant)].type, fields[index].value.span);
        terms[at(variant)] = value;
      });
      return construct(variant, typeArguments, terms, span);
    },
    onView: (view, owners) => updateView(view, record.term, owners, changes, span),
  });
  return values.reduce((body, binder, index) => {
    return bind(binder, check(scope, fields[index].value, binder.type), body, span);
  }, updated);
}

export function inferProjection(scope: Scope, { subject, field, span }: ExpressionOf<"project">): Typed {
  const record = inferInstance(scope, subject);
  const type = scope.solver.hole();
  const at = positionOf(scope.module, field);
  const term = select(scope, record, [field], {
    type,
    span,
    arm(variant, _, binders) {
      expectType(binders[at(variant)].type, type, span);
      return variable(binders[at(variant)], span);
    },
    onView: (view, owners) => projectView(view, record.term, owners, at, span),
  });
  return { term, type };
}

interface Selection {
  readonly type: Type;
  readonly span: Span;
  arm(variant: Constructor, typeArguments: readonly Type[], binders: readonly Binder[]): Term;
  onView(view: View, owners: readonly Alternative[]): Term;
}

/** A match with an arm for each constructor that has all the fields. The others fail when they are met. */
function select(scope: Scope, record: Typed, fields: readonly Word[], { type, span, arm, onView }: Selection): Term {
  const { module } = scope;
  const hasAll = (variant: Constructor): boolean => fields.every((field) => positionOf(module, field)(variant) >= 0);
  const owners = (): readonly Datatype[] =>
    module.recordsWith(fields[0].text).filter(({ constructors }) => constructors.some(hasAll));
  const assume = (datatype: Datatype): boolean =>
    unify(record.type, dataType(datatype, scope.solver.holesFor(datatype)));
  if (isUnknown(record.type) && owners().length === 1) assume(owners()[0]);
  return scope.solver.whenKnown(record.type, () => {
    if (isUnknown(record.type)) {
      if (fields[0].text !== "0" && fields[0].text !== "1") throw unknownRecord(scope, fields[0], owners());
      assume(tupleDatatype(2));
    }
    const { datatype, typeArguments } = requireFields(module, record.type, fields);
    const arms = datatype.constructors.filter(hasAll).map((variant) => {
      const binders = fieldBinders(variant, typeArguments);
      return { tag: variant.tag, fields: binders, body: arm(variant, typeArguments, binders) };
    });
    if (arms.length === 0) throw errorAt(span, `No constructor of \`${datatype.name}\` has all of these fields.`);
    const view = viewOf(datatype);
    if (view)
      return onView(
        view,
        view.alternatives.filter(({ variant }) => hasAll(variant)),
      );
    const message = `this \`${datatype.name}\` has no field ${listNames(fields.map(({ text }) => text))}`;
    const failure: Term = { kind: "fail", type, message, span };
    const otherwise = arms.length < datatype.constructors.length ? failure : undefined;
    return { kind: "match", scrutinee: record.term, arms, otherwise, type, span };
  });
}

function namesOf(fields: readonly Named<unknown>[]): Word[] {
  return fields.map(({ name }) => name);
}

function isPosition({ text }: Word): boolean {
  return /^\d/.test(text);
}

function positionOf(module: Module, field: Word): Position {
  return (variant) => {
    const { fields, datatype } = variant;
    if (isPosition(field)) {
      return datatype.constructors.length === 1 && Number(field.text) < fields.length ? Number(field.text) : -1;
    }
    const own = fields.findIndex(({ name }) => name === field.text);
    if (own >= 0) return own;
    return module.lookup("synonym", field.text).find((synonym) => synonym.variant === variant)?.position ?? -1;
  };
}

function requireFields(module: Module, type: Type, fields: readonly Word[]): DataInstance {
  const data = asData(type);
  const variants = data?.datatype.constructors ?? [];
  const missing = fields.find((field) => variants.every((variant) => positionOf(module, field)(variant) < 0));
  if (!data || missing) throw noSuchField(showType(type), variants, missing ?? fields[0]);
  return data;
}

function noSuchField(owner: string, variants: readonly Constructor[], field: Word): Error {
  const names = [...new Set(variants.flatMap(({ fields }) => fields.flatMap(({ name }) => name ?? [])))];
  let help: string | undefined;
  if (names.length > 0 && !isPosition(field)) help = didYouMean(field.text, names) ?? `It has ${listNames(names)}.`;
  else if (variants[0]?.datatype === DATA)
    help = "Declare a type, and view the data through it: (fromData @MyType x).field";
  else if (variants.length > 1) help = "It has several constructors, so take it apart with `case`.";
  else if (variants.length === 1) help = `It has ${counted(variants[0].fields.length, "field")}, numbered from \`.0\`.`;
  return errorAt(field, `\`${owner}\` has no field \`${field.text}\`.`, help);
}

function unknownRecord({ module }: Scope, field: Word, owners: readonly Datatype[]): Error {
  if (owners.length === 0 && !isPosition(field)) {
    return errorAt(field, `No record has a field \`${field.text}\`.`, didYouMean(field.text, module.names("field")));
  }
  const choices = owners.length > 0 ? ` It could be ${listNames(owners.map(({ name }) => name))}.` : "";
  return errorAt(field, `Cannot tell whose field \`${field.text}\` is.${choices}`, "Add a signature or an annotation.");
}
