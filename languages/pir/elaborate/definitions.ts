import { clash, errorAt } from "../../../src/core/failure.ts";
import type { Span } from "../../../src/core/source.ts";
import { didYouMean } from "../../../src/core/suggest.ts";
import type { Definition, Term } from "../../../src/core/term.ts";
import type { Type, TypeVariable } from "../../../src/core/type.ts";
import { somePart } from "../../../src/core/type-equality.ts";
import type { Module, Typed, Value } from "../module.ts";
import type { Declaration, Expression, TypeSyntax, ValueDeclaration, Word } from "../syntax/tree.ts";
import { fill, forall, placeholder, typeApply, typeLambdas, variableType } from "./build.ts";
import { checkComparisons } from "./comparisons.ts";
import { declareTypes, destructorName } from "./datatypes.ts";
import { requireDistinct } from "./distinct.ts";
import { check } from "./expressions.ts";
import { lazy } from "./lazy.ts";
import { variablesOf } from "./patterns.ts";
import { type Scope, topScope } from "./scope.ts";
import { checkSignature } from "./types.ts";

export interface Equation extends ValueDeclaration {
  readonly body: Expression;
}

/** Declares a file's types and definitions, and checks them all. `onTypes` runs between the two. */
export function elaborateModule(module: Module, declarations: readonly Declaration[], onTypes?: () => void): void {
  const equations = mergeSignatures(declarations.filter((declaration) => declaration.kind === "value"));
  declareTypes(module, declarations);
  onTypes?.();
  const destructors = declarations.filter((declaration) => declaration.kind === "data").map(destructorName);
  requireDistinct([...destructors, ...equations.map(({ name }) => name)]);
  const inProgress: Group[] = [];
  for (const equation of equations) {
    const value = equation.signature
      ? signedDefinition(module, equation.name, () => equation)
      : new InferredDefinition(module, equation, inProgress);
    module.define("value", equation.name.text, value);
  }
  const bodies = module.definitions().map((definition) => definition.body);
  for (const body of bodies) checkComparisons(body);
}

/** Pairs each signature with its equation. */
export function mergeSignatures(declarations: readonly ValueDeclaration[]): Equation[] {
  const equations = new Map<string, Equation>();
  for (const declaration of declarations) {
    const { name, body } = declaration;
    if (!body) continue;
    const first = equations.get(name.text);
    const help = "Rename one of them. To define a function by cases, write one equation with `case`.";
    if (first) throw clash(first.name, name, `\`${name.text}\` is defined twice.`, help);
    if (body.kind === "lambda" && body.span.start === name.start) {
      const names = body.parameters.flatMap((parameter) => (parameter.kind === "type" ? [] : variablesOf(parameter)));
      requireDistinct(names, "names two parameters");
    }
    equations.set(name.text, { ...declaration, body });
  }
  const signed = declarations.filter(({ signature }) => signature);
  requireDistinct(
    signed.map(({ name }) => name),
    "has two signatures",
  );
  for (const { name, signature } of signed) {
    const equation = equations.get(name.text);
    if (!equation) {
      const help =
        didYouMean(name.text, equations.keys()) ?? `Add \`${name.text} … = …\`, indented like the signature.`;
      throw errorAt(name, `\`${name.text}\` has a signature but no definition.`, help);
    }
    equations.set(name.text, { ...equation, signature });
  }
  return [...equations.values()];
}

/** Neither the type nor the body is looked at before something asks for it. */
export function signedDefinition(module: Module, name: Word, equation: () => Equation): Value {
  const type = lazy(() => checkSignature(topScope(module), equation().signature as TypeSyntax));
  const body = lazy(() => {
    const scope = topScope(module);
    const term = check(scope, equation().body, type());
    scope.solver.finish();
    return term;
  });
  const definition: Definition = {
    name: name.text,
    span: name,
    get type() {
      return type();
    },
    get body() {
      return body();
    },
  };
  return { kind: "term", definition, refer: (span) => ({ term: { kind: "global", definition, span }, type: type() }) };
}

/** Definitions without signatures that call each other. They are inferred together and generalised together. */
interface Group {
  readonly scope: Scope;
  readonly members: Member[];
  /** Its place among the groups in progress, and the outermost place that it has referred to. */
  readonly depth: number;
  reaches: number;
}

interface Member {
  group: Group;
  readonly type: Type;
  /** Uses from within the group, which get their type arguments when the group is generalised. */
  readonly uses: { readonly term: Term; readonly span: Span }[];
  readonly generalise: (variables: readonly TypeVariable[]) => void;
}

class InferredDefinition {
  readonly kind = "term";
  readonly definition: Definition;
  private readonly module: Module;
  private readonly equation: Equation;
  private readonly inProgress: Group[];
  private member?: Member;
  private result?: Typed;

  constructor(module: Module, equation: Equation, inProgress: Group[]) {
    this.module = module;
    this.equation = equation;
    this.inProgress = inProgress;
    const finished = (): Typed => {
      if (!this.member) this.infer();
      return this.result as Typed;
    };
    this.definition = {
      name: equation.name.text,
      span: equation.name,
      get type() {
        return finished().type;
      },
      get body() {
        return finished().term;
      },
    };
  }

  refer(span: Span): Typed {
    const member = this.member ?? this.infer();
    if (this.result) return { term: { kind: "global", definition: this.definition, span }, type: this.result.type };
    const caller = this.inProgress[this.inProgress.length - 1];
    caller.reaches = Math.min(caller.reaches, member.group.depth);
    const term = placeholder();
    member.uses.push({ term, span });
    return { term, type: member.type };
  }

  private infer(): Member {
    const { inProgress, definition, equation } = this;
    const scope = topScope(this.module);
    const group: Group = { scope, members: [], depth: inProgress.length, reaches: inProgress.length };
    const generalise = (variables: readonly TypeVariable[]): void => {
      for (const { term, span } of member.uses) {
        fill(term, typeApply({ kind: "global", definition, span }, variables.map(variableType), span));
      }
      this.result = { term: typeLambdas(variables, body, equation.name), type: forall(variables, member.type) };
    };
    const member: Member = { group, type: scope.solver.hole(), uses: [], generalise };
    this.member = member;
    group.members.push(member);
    inProgress.push(group);
    const body = check(scope, equation.body, member.type);
    inProgress.pop();
    if (group.reaches < group.depth) join(group, inProgress[group.depth - 1]);
    else close(group);
    return member;
  }
}

function join(inner: Group, outer: Group): void {
  outer.reaches = Math.min(outer.reaches, inner.reaches);
  outer.scope.solver.adopt(inner.scope.solver);
  for (const member of inner.members) {
    member.group = outer;
    outer.members.push(member);
  }
}

/** Turns the holes that are left in the members' types into type variables. */
function close({ scope: { solver }, members }: Group): void {
  solver.settle();
  const variables: TypeVariable[] = [];
  for (const { type } of members) {
    somePart(type, (part) => {
      if (part.kind !== "hole") return false;
      const { length } = variables;
      const variable = { name: length < 26 ? String.fromCharCode(97 + length) : `t${length}`, kind: part.solutionKind };
      variables.push(variable);
      part.solution = variableType(variable);
      return false;
    });
  }
  solver.finish();
  for (const member of members) member.generalise(variables);
}
