import type { Binder, Term } from "../../../src/core/term.ts";
import { UNTYPED } from "../../../src/core/type.ts";
import { builtinNamed } from "../builtins/table.ts";
import { construct } from "../datatypes.ts";
import type { Uplc } from "../syntax/uplc.ts";
import type { Semantics } from "../versions.ts";
import { caseBuiltinName, untypedBuiltinName } from "./builtin-table.ts";
import { sumVariant } from "./sums.ts";
import { untypedConstant } from "./untyped.ts";

/** What is about to be done to a term, innermost first: it is forced, or applied to an argument. */
type Pending = { readonly argument: Term | "force"; readonly next: Pending } | undefined;

/**
 * Untyped Plutus Core as a core term of the same strictness. It undoes what compilers do to say `let` and `if`, so
 * that the evaluator sees branches, and can drop those that fail. `label` names the code's functions in bounds.
 */
export function lowerUplc(term: Uplc, semantics: Semantics, label: string): Term {
  return new Lowering(semantics, label).lower(term, undefined);
}

class Lowering {
  private readonly semantics: Semantics;
  private readonly label: string;
  /** What each variable in scope stands for, innermost last. */
  private readonly scope: Term[] = [];
  private lambdas = 0;

  constructor(semantics: Semantics, label: string) {
    this.semantics = semantics;
    this.label = label;
  }

  lower(term: Uplc, pending: Pending): Term {
    switch (term.kind) {
      case "apply":
        return this.lower(term.fn, { argument: this.lower(term.argument, undefined), next: pending });
      case "force":
        return this.lower(term.body, { argument: "force", next: pending });
      case "lambda":
        return this.lambda(term.body, pending);
      case "delay":
        if (pending?.argument === "force") return this.lower(term.body, pending.next);
        return this.eliminate({ kind: "delay", body: this.lower(term.body, undefined) }, pending);
      case "variable":
        return this.eliminate(this.scope[this.scope.length - term.index], pending);
      case "constant":
        return this.eliminate(untypedConstant(term.type, term.value), pending);
      case "builtin": {
        let builtin = this.builtin(term.name);
        for (let forces = builtinNamed(term.name).forces; forces > 0; forces--)
          builtin = { kind: "delay", body: builtin };
        return this.eliminate(builtin, pending);
      }
      case "error":
        return { kind: "fail", type: UNTYPED, message: "the script called `error`" };
      case "constr": {
        const fields = term.fields.map((field) => this.lower(field, undefined));
        return this.eliminate(construct(sumVariant(term.tag, fields.length), [], fields), pending);
      }
      case "case":
        return this.caseOf(term, pending);
    }
  }

  private lambda(body: Uplc, pending: Pending): Term {
    const binder: Binder = { name: `${this.label} function ${++this.lambdas}`, type: UNTYPED };
    const argument = pending?.argument === "force" ? undefined : pending?.argument;
    const inlined = argument && isAtomic(argument);
    this.scope.push(inlined ? argument : { kind: "variable", binder });
    const lowered = this.lower(body, argument && pending?.next);
    this.scope.pop();
    if (!argument) return this.eliminate({ kind: "lambda", binder, body: lowered }, pending);
    return inlined ? lowered : { kind: "let", binder, value: argument, body: lowered, lazy: false };
  }

  private caseOf({ scrutinee, branches }: Extract<Uplc, { kind: "case" }>, pending: Pending): Term {
    // This is how compilers apply a function to several arguments.
    if (scrutinee.kind === "constr" && scrutinee.tag === 0n && branches.length === 1) {
      const next = scrutinee.fields.reduceRight<Pending>(
        (rest, field) => ({ argument: this.lower(field, undefined), next: rest }),
        pending,
      );
      return this.lower(branches[0], next);
    }
    const operands = [
      this.lower(scrutinee, undefined),
      ...branches.map((branch): Term => ({ kind: "delay", body: this.lower(branch, undefined) })),
    ];
    const builtin: Term = { kind: "builtin", name: caseBuiltinName(branches.length, this.semantics) };
    return this.eliminate(operands.reduce(applied, builtin), pending);
  }

  private eliminate(term: Term, pending: Pending): Term {
    let result = term;
    for (let step = pending; step; step = step.next) {
      result = step.argument === "force" ? forced(result) : this.apply(result, step.argument);
    }
    return result;
  }

  private apply(fn: Term, argument: Term): Term {
    if (fn.kind === "lambda") return { kind: "let", binder: fn.binder, value: argument, body: fn.body, lazy: false };
    if (fn.kind === "if" && fn.yes.kind === "lambda" && fn.no.kind === "lambda" && isAtomic(argument)) {
      const enter = (arm: typeof fn.yes): Term => (arm.body.kind === "fail" ? arm.body : this.apply(arm, argument));
      return { ...fn, yes: enter(fn.yes), no: enter(fn.no) };
    }
    if (fn.kind !== "apply") return applied(fn, argument);
    // Traces are shown from the independent evaluator's run.
    if (this.isBuiltin(fn.fn, "trace") && fn.argument.kind === "literal" && typeof fn.argument.value === "string")
      return argument;
    if (fn.fn.kind === "apply" && isValue(fn.argument) && isValue(argument)) {
      const { fn: head, argument: tested } = fn.fn;
      const arms = { kind: "if", yes: fn.argument, no: argument } as const;
      if (this.isBuiltin(head, "ifThenElse")) return { ...arms, condition: tested };
      if (this.isBuiltin(head, "chooseList")) return { ...arms, condition: applied(this.builtin("nullList"), tested) };
    }
    return applied(fn, argument);
  }

  private builtin(name: string): Term {
    return { kind: "builtin", name: untypedBuiltinName(name, this.semantics) };
  }

  private isBuiltin(term: Term, name: string): boolean {
    return term.kind === "builtin" && term.name === untypedBuiltinName(name, this.semantics);
  }
}

function applied(fn: Term, argument: Term): Term {
  return { kind: "apply", fn, argument, lazy: false };
}

function forced(term: Term): Term {
  if (term.kind === "delay") return term.body;
  if (term.kind === "if") return { ...term, yes: forced(term.yes), no: forced(term.no) };
  if (term.kind === "let") return { ...term, body: forced(term.body) };
  return term.kind === "fail" ? term : { kind: "force", body: term };
}

/** Whether it costs nothing to write out at each use. */
function isAtomic(term: Term): boolean {
  if (term.kind === "delay") return term.body.kind === "builtin" || (term.body.kind === "delay" && isAtomic(term.body));
  if (term.kind === "construct") return term.fields.length === 0;
  return term.kind === "variable" || term.kind === "literal" || term.kind === "builtin";
}

/** Whether evaluating it can neither fail nor loop. */
function isValue(term: Term): boolean {
  if (term.kind === "construct") return term.fields.every(isValue);
  return term.kind === "lambda" || term.kind === "delay" || isAtomic(term);
}
