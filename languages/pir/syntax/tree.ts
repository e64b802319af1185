import type { Span } from "../../../src/core/source.ts";
import type { Literal } from "../../../src/core/term.ts";
import type { Kind } from "../../../src/core/type.ts";

/** A name or an operator, where it was written. */
export interface Word extends Span {
  readonly text: string;
}

export interface TypeBinder {
  readonly name: Word;
  readonly kind?: Kind;
}

export type TypeSyntax = { readonly span: Span } & (
  | { readonly kind: "variable" | "named"; readonly name: string }
  | { readonly kind: "apply"; readonly fn: TypeSyntax; readonly argument: TypeSyntax }
  | { readonly kind: "function"; readonly from: TypeSyntax; readonly to: TypeSyntax }
  | { readonly kind: "forall" | "lambda"; readonly binders: readonly TypeBinder[]; readonly body: TypeSyntax }
  | { readonly kind: "list"; readonly element: TypeSyntax }
  | { readonly kind: "tuple"; readonly members: readonly TypeSyntax[] }
);

/** `Just`, or `Maybe.Just`. */
export interface ConstructorName {
  readonly kind: "constructor";
  readonly span: Span;
  readonly name: Word;
  readonly owner?: Word;
}

export interface Named<T> {
  readonly name: Word;
  readonly value: T;
}

export type Pattern = { readonly span: Span } & (
  | { readonly kind: "wildcard" }
  | { readonly kind: "variable"; readonly name: Word }
  | { readonly kind: "literal"; readonly value: Literal }
  | { readonly kind: "construct"; readonly head: ConstructorName; readonly fields: readonly Pattern[] }
  | { readonly kind: "record"; readonly head: ConstructorName; readonly fields: readonly Named<Pattern>[] }
  | { readonly kind: "list"; readonly items: readonly Pattern[]; readonly rest?: Pattern }
  | { readonly kind: "tuple"; readonly members: readonly Pattern[] }
  | { readonly kind: "annotated"; readonly pattern: Pattern; readonly type: TypeSyntax }
);

export type Parameter = Pattern | { readonly kind: "type"; readonly span: Span; readonly binder: TypeBinder };

export type Argument = Expression | { readonly kind: "type"; readonly span: Span; readonly type: TypeSyntax };

export interface Arm {
  readonly pattern: Pattern;
  readonly body: Expression;
}

export type Expression = { readonly span: Span } & (
  | { readonly kind: "name"; readonly name: string }
  | ConstructorName
  | { readonly kind: "literal"; readonly value: Literal }
  | { readonly kind: "bottom" }
  | { readonly kind: "apply"; readonly fn: Expression; readonly arguments: readonly Argument[] }
  | { readonly kind: "lambda"; readonly parameters: readonly Parameter[]; readonly body: Expression }
  | { readonly kind: "let"; readonly bindings: readonly LocalBinding[]; readonly body: Expression }
  | { readonly kind: "if"; readonly condition: Expression; readonly yes: Expression; readonly no: Expression }
  | { readonly kind: "case"; readonly scrutinee: Expression; readonly arms: readonly Arm[] }
  | { readonly kind: "annotated"; readonly expression: Expression; readonly type: TypeSyntax }
  /** Operators of one precedence between their operands: flat, so that a long chain needs no deep recursion. */
  | { readonly kind: "chain"; readonly operands: readonly Expression[]; readonly operators: readonly Word[] }
  | { readonly kind: "is"; readonly subject: Expression; readonly variant: Expression }
  | { readonly kind: "list"; readonly items: readonly Expression[] }
  | { readonly kind: "tuple"; readonly members: readonly Expression[] }
  | { readonly kind: "project"; readonly subject: Expression; readonly field: Word }
  /** Builds a record when the subject is a constructor, and updates one otherwise. */
  | { readonly kind: "record"; readonly subject: Expression; readonly fields: readonly Named<Expression>[] }
);

export type ExpressionOf<K extends Expression["kind"]> = Extract<Expression, { kind: K }>;

/** A signature, an equation, or both as in `x : Integer = 1`. An equation's parameters are in its `body`. */
export interface ValueDeclaration {
  readonly kind: "value";
  readonly name: Word;
  readonly signature?: TypeSyntax;
  readonly body?: Expression;
}

export type LocalBinding =
  ValueDeclaration | { readonly kind: "destructure"; readonly pattern: Pattern; readonly value: Expression };

export interface ConstructorDeclaration {
  readonly name: Word;
  readonly fields: readonly { readonly name?: Word; readonly value: TypeSyntax }[];
}

export interface DataDeclaration {
  readonly kind: "data";
  readonly name: Word;
  readonly parameters: readonly TypeBinder[];
  readonly constructors: readonly ConstructorDeclaration[];
  readonly destructor?: Word;
}

export interface AliasDeclaration {
  readonly kind: "alias";
  readonly name: Word;
  readonly body: TypeSyntax;
}

export interface ImportDeclaration {
  readonly kind: "import" | "use" | "library";
  /** A path, or a library's name. */
  readonly target: string;
  readonly span: Span;
}

/** An entry point, or a script's title without its quotes, and the types at which a polymorphic one is taken. */
export interface EntrySyntax {
  readonly name: Word;
  readonly typeArguments: readonly TypeSyntax[];
}

/** `NAME` or `"title".NAME`, where the name may be a position. */
export interface ParameterName {
  readonly title?: Word;
  readonly name: Word;
}

export interface ClauseSyntax {
  readonly word: Word;
  /** What a `param` clause fixes. */
  readonly parameter?: ParameterName;
  readonly body: Expression;
}

export interface PropertyDeclaration {
  readonly kind: "property";
  readonly keyword: Word;
  readonly name: Word;
  readonly entry: EntrySyntax;
  readonly parameters: readonly Word[];
  readonly clauses: readonly ClauseSyntax[];
}

export type Declaration =
  ValueDeclaration | DataDeclaration | AliasDeclaration | ImportDeclaration | PropertyDeclaration;

export function between(first: Span, last: Span): Span {
  return { source: first.source, start: first.start, end: last.end };
}
