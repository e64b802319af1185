import { kindOf, sameKind } from "../../../src/core/kinds.ts";
import { showType } from "../../../src/core/show-type.ts";
import type { Term } from "../../../src/core/term.ts";
import { asData, dataType, functionType, reduce, type Type } from "../../../src/core/type.ts";
import { sameType } from "../../../src/core/type-equality.ts";
import { builtinNamed } from "../builtins/table.ts";
import { UNIT } from "../datatypes.ts";
import { rejectAt } from "../errors.ts";
import type { Context } from "./context.ts";
import { asFunction, builtinHead, type Head, plainHead } from "./heads.ts";
import { apply, instanceType, instantiateTerm, lambda, strictLet, type Typed, use } from "./terms.ts";
import type { IrArgument, IrTerm, IrTermOf } from "./tree.ts";

/** An argument, with the type that the call has once it is given. */
type Step = { readonly after: Type } & (
  | { readonly type: Type }
  | { readonly operand: Typed }
  /** A type argument to a unit that stands for the identity function. */
  | { readonly identityAt: Type }
);

/** Lowers a head and its arguments, of which there may be none. `fits` says what the place of the call can take. */
export function lowerCall(context: Context, tree: IrTerm, fits: (type: Type) => boolean, isTop = false): Typed {
  const { head, args } = tree.kind === "call" ? tree : { head: tree, args: [] };
  if (head.kind === "builtin") return applyHead(context, builtinHead(builtinNamed(head.name)), head, args);
  if (head.kind === "name") return applyHead(context, resolveName(context, head, args, fits), head, args);
  return applyHead(context, plainHead(context.infer(head, undefined, isTop)), head, args);
}

export function applyHead(context: Context, head: Head, { span }: IrTerm, args: readonly IrArgument[]): Typed {
  const steps: Step[] = [];
  let type = head.type;
  for (const argument of args) {
    const fn = reduce(type);
    const refuse = (what: string) => rejectAt(span, `This is given ${what} where its type is ${showType(fn)}.`);
    if (argument.kind === "type") {
      const given = context.types.resolve(argument.type);
      if (context.reading.identityIsUnit && asData(fn)?.datatype === UNIT) {
        type = functionType([given], given);
        steps.push({ identityAt: given, after: type });
        continue;
      }
      const takesIt = fn.kind === "forall" && sameKind(fn.variable.kind, kindOf(given));
      type = takesIt ? instanceType(fn, given) : refuse(`the type ${showType(given)}`);
      steps.push({ type: given, after: type });
    } else {
      const { from, to } = fn.kind === "function" ? fn : refuse("an argument");
      type = to;
      steps.push({ operand: { term: context.check(argument.term, from), type: from }, after: type });
    }
  }
  const isSaturated = steps.length >= head.arity;
  const own = isSaturated ? steps.splice(0, head.arity) : [];
  const types = own.flatMap((step) => ("type" in step ? [step.type] : []));
  const terms = own.flatMap((step) => ("operand" in step ? [step.operand] : []));
  const start = isSaturated ? head.build({ types, terms }) : asFunction(head).term;
  return { term: steps.reduce<Term>((fn, step) => take(context, fn, step), { span, ...start }), type };
}

function take({ vacuous }: Context, fn: Term, step: Step): Term {
  if ("type" in step) return instantiateTerm(fn, step.type, step.after, vacuous);
  if ("operand" in step) return apply(fn, step.operand.term);
  const binder = { name: "x", type: step.identityAt };
  return strictLet({ name: "_", type: dataType(UNIT) }, fn, lambda(binder, use(binder)).term);
}

/** A lossy name may mean a binding that it seems to shadow. A first lowering takes the innermost whose type fits. */
function resolveName(
  context: Context,
  tree: IrTermOf<"name" | "builtin">,
  args: readonly IrArgument[],
  fits: (type: Type) => boolean,
): Head {
  const { name, span } = tree;
  const namesakes = context.scope.lookup(name);
  if (namesakes.length === 0) rejectAt(span, `\`${name}\` is not bound.`);
  if (!context.namesAreLossy) return namesakes[0];
  if (context.reading.meant) return namesakes[context.reading.meant.get(tree) ?? 0];
  const fitting = namesakes.filter((head) => {
    if (namesakes.length === 1) return true;
    const result = resultType(context, head.type, args);
    return result !== undefined && fits(result);
  });
  const meant = fitting[0] ?? namesakes[0];
  context.uses.push({ tree, namesakes, fitting, within: context.within, meant });
  return meant;
}

/** The type of a call, if the head can take its arguments. Of the terms among them, only names are looked at. */
function resultType(context: Context, headType: Type, args: readonly IrArgument[]): Type | undefined {
  let type = headType;
  for (const argument of args) {
    const fn = reduce(type);
    if (argument.kind === "type") {
      const given = context.types.resolve(argument.type);
      if (fn.kind !== "forall" || !sameKind(fn.variable.kind, kindOf(given))) return undefined;
      type = instanceType(fn, given);
    } else {
      if (fn.kind !== "function") return undefined;
      const { term } = argument;
      if (term.kind === "name" && !context.scope.lookup(term.name).some((head) => sameType(head.type, fn.from)))
        return undefined;
      type = fn.to;
    }
  }
  return type;
}
