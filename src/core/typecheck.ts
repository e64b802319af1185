import type { Either } from "fp-ts/lib/Either.js";
import type { Diagnostic } from "./diagnostic.ts";
import { attempt, errorAt } from "./failure.ts";
import { kindOf, sameKind, showKind } from "./kinds.ts";
import type { Builtin } from "./language.ts";
import { showType } from "./show-type.ts";
import type { Span } from "./source.ts";
import { type Binder, type Definition, literalType, type Term } from "./term.ts";
import {
  asData,
  BOOL,
  type Datatype,
  dataType,
  fieldTypes,
  instantiate,
  type Kind,
  reduce,
  STAR,
  type Type,
  type TypeVariable,
  UNTYPED,
} from "./type.ts";
import { sameType } from "./type-equality.ts";

/**
 * The type of a term whose free variables are `inputs`, by the rules of System Fω. Every definition and datatype that
 * the term reaches is checked too. `UNTYPED` may stand for any type, and any type for it.
 */
export function typecheck(
  term: Term,
  builtins: ReadonlyMap<string, Builtin>,
  inputs: readonly Binder[] = [],
): Either<Diagnostic, Type> {
  return attempt("The term", () => new Checker(builtins).whole(term, inputs));
}

type TermOf<K extends Term["kind"]> = Extract<Term, { kind: K }>;

/** What is bound around a term or a type, innermost first. */
type Scope = { readonly bound: readonly (Binder | TypeVariable)[]; readonly outer: Scope } | undefined;

function isBound(scope: Scope, subject: Binder | TypeVariable): boolean {
  for (let level = scope; level; level = level.outer) if (level.bound.includes(subject)) return true;
  return false;
}

function isUntyped(type: Type): boolean {
  return sameType(type, UNTYPED);
}

function expectType(actual: Type, expected: Type, span?: Span): void {
  if (sameType(actual, expected) || isUntyped(actual) || isUntyped(expected)) return;
  throw errorAt(span, `Expected \`${showType(expected)}\`, but found \`${showType(actual)}\`.`);
}

function misused(type: Type, use: string, span?: Span): Error {
  return errorAt(span, `A term of type \`${showType(type)}\` cannot be ${use}.`);
}

class Checker {
  private readonly builtins: ReadonlyMap<string, Builtin>;
  /** Each grows while `whole` goes through it, which is what lets recursion end. */
  private readonly definitions = new Set<Definition>();
  private readonly datatypes = new Set<Datatype>();

  constructor(builtins: ReadonlyMap<string, Builtin>) {
    this.builtins = builtins;
  }

  whole(term: Term, inputs: readonly Binder[]): Type {
    const type = this.infer(term, this.bind(inputs, undefined, term.span));
    for (const definition of this.definitions) {
      this.checkKind(definition.type, STAR, undefined, definition.span);
      this.check(definition.body, definition.type, undefined);
    }
    for (const datatype of this.datatypes) this.checkDatatype(datatype);
    return type;
  }

  private checkDatatype(datatype: Datatype): void {
    const scope = { bound: datatype.parameters, outer: undefined };
    for (const [tag, variant] of datatype.constructors.entries()) {
      if (variant.tag !== tag || variant.datatype !== datatype) {
        throw errorAt(datatype.span, `\`${variant.name}\` is not constructor ${tag} of \`${datatype.name}\`.`);
      }
      for (const field of variant.fields) this.checkKind(field.type, STAR, scope, datatype.span);
    }
  }

  private checkKind(type: Type, expected: Kind, scope: Scope, span?: Span): void {
    this.checkWellFormed(type, scope, span);
    if (sameKind(kindOf(type), expected)) return;
    throw errorAt(span, `\`${showType(type)}\` has kind \`${showKind(kindOf(type))}\`, not \`${showKind(expected)}\`.`);
  }

  private checkWellFormed(type: Type, scope: Scope, span?: Span): void {
    switch (type.kind) {
      case "builtin":
        break;
      case "variable":
        if (!isBound(scope, type.variable)) throw errorAt(span, `Type variable \`${type.variable.name}\` is unbound.`);
        break;
      case "data":
        this.datatypes.add(type.datatype);
        break;
      case "hole":
        if (!type.solution) throw errorAt(span, "A type was never inferred.");
        this.checkKind(type.solution, type.solutionKind, scope, span);
        break;
      case "function":
        this.checkKind(type.from, STAR, scope, span);
        this.checkKind(type.to, STAR, scope, span);
        break;
      case "delayed":
        this.checkKind(type.body, STAR, scope, span);
        break;
      case "forall":
        this.checkKind(type.body, STAR, { bound: [type.variable], outer: scope }, span);
        break;
      case "lambda":
        this.checkWellFormed(type.body, { bound: [type.variable], outer: scope }, span);
        break;
      case "apply": {
        this.checkWellFormed(type.fn, scope, span);
        const kind = kindOf(type.fn);
        if (kind.kind === "star") throw errorAt(span, `\`${showType(type.fn)}\` takes no type argument.`);
        this.checkKind(type.argument, kind.from, scope, span);
      }
    }
  }

  private bind(binders: readonly Binder[], outer: Scope, span?: Span): Scope {
    for (const binder of binders) this.checkKind(binder.type, STAR, outer, span);
    return { bound: binders, outer };
  }

  private check(term: Term, expected: Type, scope: Scope): void {
    expectType(this.infer(term, scope), expected, term.span);
  }

  private infer(term: Term, scope: Scope): Type {
    const { span } = term;
    switch (term.kind) {
      case "variable":
        if (!isBound(scope, term.binder)) throw errorAt(span, `Variable \`${term.binder.name}\` is unbound.`);
        return term.binder.type;
      case "global":
        this.definitions.add(term.definition);
        return term.definition.type;
      case "literal":
        return literalType(term.value);
      case "builtin": {
        const builtin = this.builtins.get(term.name);
        if (!builtin) throw errorAt(span, `There is no builtin \`${term.name}\`.`);
        return builtin.type;
      }
      case "lambda":
        return {
          kind: "function",
          from: term.binder.type,
          to: this.infer(term.body, this.bind([term.binder], scope, span)),
        };
      case "apply": {
        const fn = reduce(this.infer(term.fn, scope));
        if (fn.kind !== "function" && !isUntyped(fn)) throw misused(fn, "applied", span);
        this.check(term.argument, fn.kind === "function" ? fn.from : UNTYPED, scope);
        return fn.kind === "function" ? fn.to : UNTYPED;
      }
      case "typeLambda": {
        const { variable } = term;
        // Variables are compared by identity, so binding one again would capture it in the enclosing binders' types.
        if (isBound(scope, variable)) throw errorAt(span, `Type variable \`${variable.name}\` is already bound.`);
        return { kind: "forall", variable, body: this.infer(term.body, { bound: [variable], outer: scope }) };
      }
      case "typeApply": {
        const fn = reduce(this.infer(term.fn, scope));
        if (fn.kind !== "forall") throw misused(fn, "given a type argument", span);
        this.checkKind(term.argument, fn.variable.kind, scope, span);
        return instantiate(fn, term.argument);
      }
      case "let":
        this.check(term.value, term.binder.type, scope);
        return this.infer(term.body, this.bind([term.binder], scope, span));
      case "letrec": {
        const binders = term.bindings.map(({ binder }) => binder);
        const inner = this.bind(binders, scope, span);
        for (const { binder, value } of term.bindings) this.check(value, binder.type, inner);
        return this.infer(term.body, inner);
      }
      case "delay":
        return { kind: "delayed", body: this.infer(term.body, scope) };
      case "force": {
        const delayed = reduce(this.infer(term.body, scope));
        if (delayed.kind !== "delayed" && !isUntyped(delayed)) throw misused(delayed, "forced", span);
        return delayed.kind === "delayed" ? delayed.body : UNTYPED;
      }
      case "construct":
        return this.inferConstruct(term, scope);
      case "match":
        return this.inferMatch(term, scope);
      case "if": {
        this.check(term.condition, BOOL, scope);
        const [yes, no] = [this.infer(term.yes, scope), this.infer(term.no, scope)];
        expectType(no, yes, term.no.span);
        return isUntyped(no) ? no : yes;
      }
      case "fail":
        this.checkKind(term.type, STAR, scope, span);
        return term.type;
    }
  }

  private inferConstruct({ variant, typeArguments, fields, span }: TermOf<"construct">, scope: Scope): Type {
    const type = dataType(variant.datatype, typeArguments);
    this.checkKind(type, STAR, scope, span);
    if (fields.length !== variant.fields.length) {
      throw errorAt(span, `\`${variant.name}\` has ${variant.fields.length} fields, but is given ${fields.length}.`);
    }
    for (const [index, field] of fieldTypes(variant, typeArguments).entries()) this.check(fields[index], field, scope);
    return type;
  }

  private inferMatch({ scrutinee, arms, otherwise, type, span }: TermOf<"match">, scope: Scope): Type {
    this.checkKind(type, STAR, scope, span);
    const subject = this.infer(scrutinee, scope);
    const data = asData(subject);
    if (!data && !isUntyped(subject)) throw misused(subject, "matched on", span);
    if (new Set(arms.map(({ tag }) => tag)).size < arms.length) throw errorAt(span, "Two arms have the same tag.");
    if (data && !otherwise && arms.length < data.datatype.constructors.length) {
      throw errorAt(span, `This match leaves out a constructor of \`${data.datatype.name}\`.`);
    }
    for (const { tag, fields, body } of arms) {
      if (data) {
        const variant = data.datatype.constructors[tag];
        if (variant?.fields.length !== fields.length) {
          throw errorAt(span, `\`${data.datatype.name}\` has no constructor ${tag} with ${fields.length} fields.`);
        }
        const types = fieldTypes(variant, data.typeArguments);
        for (const [index, field] of fields.entries()) expectType(field.type, types[index], span);
      }
      this.check(body, type, this.bind(fields, scope, span));
    }
    if (otherwise) this.check(otherwise, type, scope);
    return type;
  }
}
