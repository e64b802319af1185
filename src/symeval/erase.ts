import { Components } from "../core/components.ts";
import { type Binder, type Definition, subterms, type Term } from "../core/term.ts";
import { UNTYPED } from "../core/type.ts";
import { type Abstraction, type Address, type Code, Form, type Global, type Node } from "./code.ts";
import { scalarOf } from "./literal.ts";
import type { Primitive } from "./primitive.ts";
import { Scope } from "./scope.ts";

type TermOf<Kind extends Term["kind"]> = Extract<Term, { kind: Kind }>;

/** Erases types and resolves variables to flat closures. A global is erased when it is first evaluated. */
export class Eraser {
  private readonly builtins: ReadonlyMap<string, Primitive>;
  private readonly globals = new Map<Definition, Global>();
  private readonly partialBuiltins = new Map<Primitive, Node>();
  private readonly entries = new WeakMap<Term, Code>();
  private readonly components = new Components<Definition>((definition) => globalsIn(definition.body, new Set()));
  private codes = 0;
  /** The definitions being erased, where a mention of one is recursion: a global's group, and `letrec`s by scope. */
  private group: readonly Definition[] = [];
  private readonly openBindings = new Map<Binder, Scope>();

  constructor(builtins: ReadonlyMap<string, Primitive>) {
    this.builtins = builtins;
  }

  /** The code of a term whose free variables are the parameters. A term always comes with the same ones. */
  open(name: string, parameters: readonly Binder[], term: Term): Code {
    let code = this.entries.get(term);
    if (!code) {
      this.group = [];
      code = this.code(undefined, name, parameters, term);
      this.entries.set(term, code);
    }
    return code;
  }

  private code(parent: Scope | undefined, name: string, parameters: readonly Binder[], term: Term): Code {
    const scope = new Scope(parent, name);
    scope.bind(parameters);
    const body = this.strict(term, scope);
    // Untyped code recurses by self-application, so any function that does more than pass values on may loop.
    const compiled = parameters[0]?.type === UNTYPED;
    const mayRecur = scope.recursive || (compiled && !onlyForwards(body));
    return {
      id: ++this.codes,
      name,
      arity: parameters.length,
      captures: scope.captures,
      mayRecur: mayRecur && parameters.length > 0,
      compiled,
      body,
    };
  }

  private strict(term: Term, scope: Scope): Node {
    switch (term.kind) {
      case "variable":
      case "global":
        return this.reference(term, scope, false);
      case "literal":
        return { form: Form.Literal, ...scalarOf(term.value) };
      case "typeLambda":
        return this.strict(term.body, scope);
      case "builtin":
      case "apply":
      case "typeApply":
        return this.application(term, scope);
      case "lambda":
        return this.abstraction(term, scope, scope.name);
      case "delay":
        return { form: Form.Lambda, code: this.code(scope, scope.name, [], term.body) };
      case "force":
        return { form: Form.Force, body: this.strict(term.body, scope) };
      case "let": {
        const named = withoutTypes(term.value).kind === "lambda";
        const value = named
          ? this.abstraction(term.value, scope, term.binder.name)
          : this.operand(term, term.value, scope);
        return { form: Form.Let, value, slot: scope.bind([term.binder]), body: this.strict(term.body, scope) };
      }
      case "letrec":
        return this.letrec(term, scope);
      case "construct":
        return {
          form: Form.Construct,
          variant: term.variant,
          fields: term.fields.map((field) => this.operand(term, field, scope)),
        };
      case "match":
        return {
          form: Form.Match,
          scrutinee: this.strict(term.scrutinee, scope),
          cases: term.arms.map(({ tag, fields, body }) => ({
            tag,
            slot: scope.bind(fields),
            arity: fields.length,
            body: this.strict(body, scope),
          })),
          otherwise: term.otherwise && this.strict(term.otherwise, scope),
        };
      case "if":
        return {
          form: Form.If,
          condition: this.strict(term.condition, scope),
          yes: this.strict(term.yes, scope),
          no: this.strict(term.no, scope),
        };
      case "fail":
        return { form: Form.Fail, message: term.message, span: term.span };
    }
  }

  private operand({ lazy }: { readonly lazy: boolean }, typed: Term, scope: Scope): Node {
    const term = withoutTypes(typed);
    if (!lazy || term.kind === "literal" || term.kind === "delay" || (term.kind === "construct" && term.lazy)) {
      return this.strict(term, scope);
    }
    if (term.kind === "variable" || term.kind === "global") return this.reference(term, scope, true);
    const suspended = this.abstraction(term, scope, scope.name);
    if (suspended.form !== Form.Suspend || !isTotal(suspended.code.body)) return suspended;
    return { ...suspended, shortcut: this.strict(term, scope) };
  }

  /** A function, or else a thunk. Nested lambdas become one function. An untyped one is known by its first parameter. */
  private abstraction(term: Term, scope: Scope | undefined, name: string): Abstraction {
    const parameters: Binder[] = [];
    let body = withoutTypes(term);
    for (; body.kind === "lambda"; body = withoutTypes(body.body)) parameters.push(body.binder);
    return {
      form: parameters.length > 0 ? Form.Lambda : Form.Suspend,
      code: this.code(scope, parameters[0]?.type === UNTYPED ? parameters[0].name : name, parameters, body),
    };
  }

  private letrec({ bindings, body }: TermOf<"letrec">, scope: Scope): Node {
    const slot = scope.bind(bindings.map(({ binder }) => binder));
    for (const { binder } of bindings) this.openBindings.set(binder, scope);
    const values = bindings.map(({ binder, value }) => this.abstraction(value, scope, binder.name));
    for (const { binder } of bindings) this.openBindings.delete(binder);
    return { form: Form.LetRec, slot, values, body: this.strict(body, scope) };
  }

  private reference(term: TermOf<"variable" | "global">, scope: Scope, held: boolean): Node {
    if (term.kind === "variable") {
      const home = this.openBindings.get(term.binder);
      if (home) scope.markRecursive(home);
      return { form: Form.Variable, address: scope.address(term.binder), held };
    }
    if (this.group.includes(term.definition)) scope.markRecursive(undefined);
    return { form: Form.Global, global: this.global(term.definition), held };
  }

  private global(definition: Definition): Global {
    let global = this.globals.get(definition);
    if (!global) {
      let value: Abstraction | undefined;
      global = {
        erased: () => {
          this.group = this.components.of(definition);
          value ??= this.abstraction(definition.body, undefined, definition.name);
          return value;
        },
      };
      this.globals.set(definition, global);
    }
    return global;
  }

  private application(term: Term, scope: Scope): Node {
    const spine: TermOf<"apply">[] = [];
    let head = withoutTypes(term);
    for (; head.kind === "apply"; head = withoutTypes(head.fn)) spine.unshift(head);
    let fn: Node;
    if (head.kind === "builtin") {
      const primitive = this.builtins.get(head.name);
      if (!primitive) throw new Error(`The language has no builtin ${head.name}.`);
      const args = spine.length < primitive.arity ? undefined : spine.splice(0, primitive.arity);
      fn = args
        ? {
            form: Form.Primitive,
            primitive,
            args: args.map(({ argument }) => this.strict(argument, scope)),
            span: args.at(-1)?.span ?? head.span,
          }
        : this.partialBuiltin(primitive);
    } else {
      fn = this.strict(head, scope);
    }
    if (spine.length === 0) return fn;
    return { form: Form.Apply, fn, args: spine.map((call) => this.operand(call, call.argument, scope)) };
  }

  private partialBuiltin(primitive: Primitive): Node {
    let node = this.partialBuiltins.get(primitive);
    if (!node) {
      const { name, arity } = primitive;
      const args = Array.from(
        { length: arity },
        (_, address: Address): Node => ({ form: Form.Variable, address, held: false }),
      );
      const body: Node = { form: Form.Primitive, primitive, args };
      node = { form: Form.Lambda, code: { id: ++this.codes, name, arity, captures: [], mayRecur: false, body } };
      this.partialBuiltins.set(primitive, node);
    }
    return node;
  }
}

function withoutTypes(term: Term): Term {
  return term.kind === "typeLambda"
    ? withoutTypes(term.body)
    : term.kind === "typeApply"
      ? withoutTypes(term.fn)
      : term;
}

function globalsIn(term: Term, found: Set<Definition>): Set<Definition> {
  if (term.kind === "global") found.add(term.definition);
  for (const part of subterms(term)) globalsIn(part, found);
  return found;
}

function isTotal(node: Node): boolean {
  if (node.form === Form.Primitive) return node.primitive.total === true && node.args.every(isTotal);
  return node.form === Form.Variable || node.form === Form.Literal;
}

function onlyForwards(node: Node): boolean {
  if (node.form === Form.Apply) return onlyForwards(node.fn) && node.args.every(onlyForwards);
  return node.form === Form.Force ? onlyForwards(node.body) : node.form === Form.Variable;
}
