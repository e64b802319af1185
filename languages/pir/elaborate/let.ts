import { errorAt } from "../../../src/core/failure.ts";
import type { Span } from "../../../src/core/source.ts";
import type { Binder, Binding, Term } from "../../../src/core/term.ts";
import type { Type } from "../../../src/core/type.ts";
import type { ExpressionOf, LocalBinding, Word } from "../syntax/tree.ts";
import { bind, variable } from "./build.ts";
import { type Equation, mergeSignatures } from "./definitions.ts";
import { requireDistinct } from "./distinct.ts";
import { check } from "./expressions.ts";
import { destructure } from "./matching.ts";
import { checkPattern, variablesOf } from "./patterns.ts";
import { findLocal, type Local, type Scope, withLocals } from "./scope.ts";
import { expectType } from "./solver.ts";
import { checkSignature } from "./types.ts";

/** One variable of a block, before its value is elaborated. */
interface Slot {
  readonly name?: Word;
  readonly binder: Binder;
  readonly isFunction: boolean;
  readonly start: number;
  elaborate(scope: Scope): Term;
}

/** Every binding sees all of its block. Only those that refer to themselves or to later ones become a `letrec`. */
export function checkLet(scope: Scope, { bindings, body, span }: ExpressionOf<"let">, expected: Type): Term {
  const slots = [
    ...mergeSignatures(bindings.filter((binding) => binding.kind === "value")).map((it) => equationSlot(scope, it)),
    ...bindings.flatMap((binding) => patternSlots(scope, binding)),
  ].sort((a, b) => a.start - b.start);
  requireDistinct(slots.flatMap(({ name }) => name ?? []));

  const furthestUse = slots.map(() => -1);
  let current = 0;
  const locals = slots.map(({ binder }, index): Local => {
    const onUse = (use: Span): void => {
      if (current === slots.length) return;
      if (slots[current].start === slots[index].start && !slots[current].isFunction)
        rejectShadowing(scope, binder, use);
      furthestUse[current] = Math.max(furthestUse[current], index);
    };
    return { binder, onUse };
  });
  const inner = withLocals(
    scope,
    locals.filter((_, index) => slots[index].name),
  );
  const elaborated: Binding[] = [];
  for (; current < slots.length; current++) {
    elaborated.push({ binder: slots[current].binder, value: slots[current].elaborate(inner) });
  }
  return nest(elaborated, furthestUse, check(inner, body, expected), span);
}

/** `let x = x + 1` would loop, where its author almost surely meant the outer `x`. */
function rejectShadowing(outer: Scope, { name }: Binder, use: Span): void {
  if (!findLocal(outer, name)) return;
  throw errorAt(use, `This \`${name}\` is the one being defined, not the outer one.`, "Give the new one another name.");
}

function equationSlot(scope: Scope, { name, signature, body }: Equation): Slot {
  const binder = { name: name.text, type: signature ? checkSignature(scope, signature) : scope.solver.hole() };
  const elaborate = (inner: Scope): Term => check(inner, body, binder.type);
  return { name, binder, isFunction: body.kind === "lambda", start: name.start, elaborate };
}

/** The whole value, then each variable as a lazy selection from it. */
function patternSlots({ solver }: Scope, binding: LocalBinding): Slot[] {
  if (binding.kind !== "destructure") return [];
  const { pattern, value } = binding;
  const whole = { name: "_", type: solver.hole() };
  const common = { isFunction: false, start: pattern.span.start };
  const parts = variablesOf(pattern).map((name): Slot => {
    const binder = { name: name.text, type: solver.hole() };
    const elaborate = (inner: Scope): Term => {
      const { shape, binders } = checkPattern(inner, pattern, whole.type);
      const [part] = binders.filter((candidate) => candidate.name === name.text);
      expectType(part.type, binder.type, name);
      const subject = { term: variable(whole), type: whole.type };
      return destructure(subject, shape, { term: variable(part), type: part.type }, pattern.span);
    };
    return { ...common, name, binder, elaborate };
  });
  const elaborate = (inner: Scope): Term => {
    const term = check(inner, value, whole.type);
    checkPattern(inner, pattern, whole.type);
    return term;
  };
  return [{ ...common, binder: whole, elaborate }, ...parts];
}

function nest(bindings: readonly Binding[], furthestUse: readonly number[], body: Term, span: Span): Term {
  const groups: { readonly members: readonly Binding[]; readonly recursive: boolean }[] = [];
  for (let first = 0, last = 0; first < bindings.length; first = ++last) {
    for (let index = first; index <= last; index++) last = Math.max(last, furthestUse[index]);
    groups.push({ members: bindings.slice(first, last + 1), recursive: furthestUse[first] >= first });
  }
  return groups.reduceRight<Term>(
    (body, { members, recursive }) =>
      recursive
        ? { kind: "letrec", bindings: members, body, span }
        : bind(members[0].binder, members[0].value, body, span),
    body,
  );
}
