import { errorAt } from "../../../src/core/failure.ts";
import { showType } from "../../../src/core/show-type.ts";
import { type Span, spanText } from "../../../src/core/source.ts";
import { counted } from "../../../src/core/suggest.ts";
import type { Term } from "../../../src/core/term.ts";
import { reduce, substitute, type Type, type TypeVariable } from "../../../src/core/type.ts";
import type { Typed } from "../module.ts";
import type { Argument, Expression } from "../syntax/tree.ts";
import { apply, typeApply } from "./build.ts";
import { check } from "./expressions.ts";
import { etaExpand, type Head, resolveCall } from "./heads.ts";
import { asFunction } from "./lambdas.ts";
import { resolveValue, type Scope } from "./scope.ts";
import { buildAs, isUnknown } from "./solver.ts";
import { checkType } from "./types.ts";

/** An argument with its type, or a type argument, written or inferred. */
interface Step {
  readonly type: Type;
  readonly expression?: Expression;
  term?: Term;
}

/**
 * Matches the arguments to the head's type, then learns from the expected type, and only then checks the arguments.
 * With no expected type, a polymorphic result stays so.
 */
export function elaborateApplication(scope: Scope, expression: Expression, expected?: Type): Typed {
  let fn = expression;
  let given: readonly Argument[] = [];
  for (; fn.kind === "apply"; fn = fn.fn) given = [...fn.arguments, ...given];
  const [head, written] = resolveCall(scope, fn, given, expected);
  const steps: Step[] = [];
  let { type } = head;
  for (let index = 0; index < written.length; ) {
    // What a polymorphic function returns may show only in the arguments so far.
    if (isUnknown(type)) checkArguments(scope, steps);
    const argument = written[index];
    if (argument.kind === "type") {
      if (reduce(type).kind !== "forall") throw excess(scope, argument, fn, type, steps);
      type = openForalls(type, steps, ({ kind }) => {
        const next = written.at(index);
        if (next?.kind !== "type") return undefined;
        index++;
        return checkType(scope, next.type, kind);
      });
      continue;
    }
    type = inferTypeArguments(scope, type, steps);
    const signature = asFunction(scope, type);
    if (!signature) throw excess(scope, argument, fn, type, steps);
    steps.push({ type: signature.from, expression: argument });
    type = signature.to;
    index++;
  }
  if (expected) {
    type = inferTypeArguments(scope, type, steps);
    buildAs(type, expected, expression.span, () => checkArguments(scope, steps));
  } else checkArguments(scope, steps);
  return { term: assemble(head, steps, expression.span), type };
}

/** The term at a fresh hole for each of its leading type variables. */
export function instantiateFully(scope: Scope, { term, type }: Typed): Typed {
  const steps: Step[] = [];
  const instance = inferTypeArguments(scope, type, steps);
  return { term: applySteps(term, steps, term.span), type: instance };
}

function inferTypeArguments({ solver }: Scope, type: Type, steps: Step[]): Type {
  return openForalls(type, steps, ({ kind }) => solver.hole(kind));
}

/** Instantiates leading variables for as long as `next` gives an argument, copying the type only once. */
function openForalls(written: Type, steps: Step[], next: (variable: TypeVariable) => Type | undefined): Type {
  let type = reduce(written);
  if (type.kind !== "forall") return type;
  const replacements = new Map<TypeVariable, Type>();
  for (; type.kind === "forall"; type = reduce(type.body)) {
    const argument = next(type.variable);
    if (!argument) return substitute(type, replacements);
    replacements.set(type.variable, argument);
    steps.push({ type: argument });
  }
  return openForalls(substitute(type, replacements), steps, next);
}

/** Lambdas go last, so that `any (\o -> o.amount > 0) outputs` knows what `o` is. */
function checkArguments(scope: Scope, steps: readonly Step[]): void {
  for (const lambdas of [false, true]) {
    for (const step of steps) {
      const { expression } = step;
      if (expression && (expression.kind === "lambda") === lambdas) step.term ??= check(scope, expression, step.type);
    }
  }
}

function excess(scope: Scope, argument: Argument, fn: Expression, type: Type, steps: readonly Step[]): Error {
  // An unknown word here is likelier a misplaced keyword than an argument, and has the better message.
  if (argument.kind === "name") resolveValue(scope, argument.name, argument.span);
  const name = /^\S{1,60}$/.test(spanText(fn.span)) ? `\`${spanText(fn.span)}\`` : "The expression before it";
  if (argument.kind === "type") {
    return errorAt(argument.span, `${name} takes no type argument here: what is left has type \`${showType(type)}\`.`);
  }
  const taken = steps.filter((step) => step.expression).length;
  const message =
    taken === 0
      ? `${name} has type \`${showType(type)}\`, so it takes no argument.`
      : `${name} takes ${counted(taken, "argument")}, so this is one too many.`;
  return errorAt(argument.span, message, "Is an operator, a comma or a pair of parentheses missing?");
}

function assemble(head: Head, steps: readonly Step[], span: Span): Term {
  if (steps.length < head.arity) {
    const firstTerm = steps.findIndex((step) => step.term);
    const leading = (firstTerm < 0 ? steps : steps.slice(0, firstTerm)).map((step) => step.type);
    return applySteps(etaExpand(head, leading, span), steps.slice(leading.length), span);
  }
  const taken = steps.slice(0, head.arity);
  const types = taken.filter((step) => !step.term).map((step) => step.type);
  const terms = taken.flatMap((step) => step.term ?? []);
  return applySteps(head.saturate(types, terms, span), steps.slice(head.arity), span);
}

function applySteps(head: Term, steps: readonly Step[], span?: Span): Term {
  return steps.reduce((fn, { term, type }) => (term ? apply(fn, term, span) : typeApply(fn, [type], span)), head);
}
