import type { Uplc } from "../syntax/uplc.ts";

/** Compilers hoist a few thousand bindings at most. The limit only ends a script that loops. */
const MAX_STEPS = 200_000;

interface Closure {
  readonly term: Uplc;
  readonly scope?: Scope;
}

/** `bound` is absent for one of the script's own arguments. */
interface Scope {
  readonly bound?: Closure;
  readonly outer?: Scope;
}

type Waiting =
  | { readonly kind: "apply"; readonly argument: Closure }
  | { readonly kind: "force" }
  | { readonly kind: "case"; readonly branches: readonly Uplc[]; readonly scope?: Scope };

/**
 * How many arguments a script takes before its result depends on one, or on a builtin. It follows the head of the
 * term and skips what is bound on the way, which sees through hoisted bindings and applied parameters. A script that
 * branches between its arguments, such as an old Aiken multi-validator, may take more.
 */
export function leadingLambdas(root: Uplc): number {
  const waiting: Waiting[] = [];
  let head: Closure | undefined = { term: root };
  let count = 0;

  function step({ term, scope }: Closure): Closure | undefined {
    switch (term.kind) {
      case "variable": {
        let binding = scope;
        for (let index = term.index; index > 1; index--) binding = binding?.outer;
        return binding?.bound;
      }
      case "apply":
        waiting.push({ kind: "apply", argument: { term: term.argument, scope } });
        return { term: term.fn, scope };
      case "force":
        waiting.push({ kind: "force" });
        return { term: term.body, scope };
      case "case":
        waiting.push({ kind: "case", branches: term.branches, scope });
        return { term: term.scrutinee, scope };
      case "lambda": {
        const next = waiting.pop();
        if (next && next.kind !== "apply") return undefined;
        if (!next) count++;
        return { term: term.body, scope: { bound: next?.argument, outer: scope } };
      }
      case "delay":
        return waiting.pop()?.kind === "force" ? { term: term.body, scope } : undefined;
      case "constr": {
        const next = waiting.pop();
        if (next?.kind !== "case" || term.tag >= next.branches.length) return undefined;
        for (const field of term.fields.toReversed()) waiting.push({ kind: "apply", argument: { term: field, scope } });
        return { term: next.branches[Number(term.tag)], scope: next.scope };
      }
      case "constant":
      case "builtin":
      case "error":
        return undefined;
    }
  }

  for (let steps = 0; head && steps < MAX_STEPS; steps++) head = step(head);
  return count;
}

/** How many constants the whole script is applied to, which is how every tool applies a parameter. */
export function appliedConstants(root: Uplc): number {
  let count = 0;
  for (let term = root; term.kind === "apply" && term.argument.kind === "constant"; term = term.fn) count++;
  return count;
}
