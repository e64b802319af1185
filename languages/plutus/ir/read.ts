import { attempt } from "../../../src/core/failure.ts";
import type { Source, Span } from "../../../src/core/source.ts";
import type { Definition } from "../../../src/core/term.ts";
import { BOOL, type Datatype, reduce } from "../../../src/core/type.ts";
import { somePart } from "../../../src/core/type-equality.ts";
import { BUILTINS } from "../builtins/table.ts";
import { DATA, variableType } from "../datatypes.ts";
import { Cursor } from "../syntax/cursor.ts";
import { applyHead } from "./calls.ts";
import { parseClassic } from "./classic.ts";
import type { Context, Reading } from "./context.ts";
import { plutusIrSyntax } from "./detect.ts";
import { builtinHead, constructorHead, ERROR_HEAD, plainHead } from "./heads.ts";
import { check, infer } from "./lower.ts";
import { likeliestReading } from "./namesakes.ts";
import { parseReadable } from "./readable.ts";
import { Namer, Scope } from "./scope.ts";
import { isIdentityType } from "./standard.ts";
import { instanceType, instantiateTerm, reference, type Typed } from "./terms.ts";
import type { IrTerm } from "./tree.ts";
import { Types } from "./types.ts";

export interface IrProgram {
  /** The whole program, named `main`. */
  readonly main: Definition;
  /** Where the program is a function applied to sample arguments, that function, named `validator`. */
  readonly validator?: Definition;
  /** The top-level term bindings. Names are unique among these, the two above and the constructors. */
  readonly definitions: readonly Definition[];
  /** Every datatype that the program declares, except those that are taken for Pir's own. */
  readonly datatypes: readonly Datatype[];
  /** Uses of a name that fits more than one binding. The likeliest was taken, which the compiler may not have meant. */
  readonly ambiguities: readonly Span[];
}

/** Parses, type-checks and lowers Plutus IR. It recurses on the program's nesting, so call it through `attempt`. */
export function readPlutusIr(source: Source): IrProgram {
  const isClassic = plutusIrSyntax(source.text) === "classic";
  const tree = (isClassic ? parseClassic : parseReadable)(Cursor.over(source));
  const first = createContext(isClassic, {});
  const literal = lowerProgram(first, tree);
  const ambiguities = first.uses.filter(({ fitting }) => fitting.length > 1).map((use) => use.tree.span);
  const meant = likeliestReading(first.uses);
  const lower = (identityIsUnit: boolean): Lowered =>
    lowerProgram(createContext(isClassic, { meant, standardTypes: true, identityIsUnit }), tree);
  // No input can be a polymorphic function. But the type is a unit only if the identity is its only value here.
  const withUnits = takesIdentity(literal) ? attempt(source.path, () => lower(true)) : undefined;
  return { ...(withUnits?._tag === "Right" ? withUnits.right : lower(false)), ambiguities };
}

type Lowered = Omit<IrProgram, "ambiguities">;

function lowerProgram(context: Context, tree: IrTerm): Lowered {
  const entries = lowerEntries(context, tree);
  const datatypes = context.datatypes.map(({ datatype }) => datatype);
  return { ...entries, definitions: context.definitions.map(callable), datatypes };
}

function takesIdentity({ main, validator = main, datatypes }: Lowered): boolean {
  const fields = datatypes.flatMap(({ constructors }) => constructors.flatMap((variant) => variant.fields));
  return [validator, ...fields].some(({ type }) => somePart(type, isIdentityType));
}

function createContext(isClassic: boolean, reading: Reading): Context {
  const numberSuffix = isClassic ? /[-_]\d+$/ : /-\d+$/;
  const context: Context = {
    reading,
    types: new Types(reading.identityIsUnit),
    scope: new Scope(),
    typeNames: new Namer(numberSuffix),
    termNames: new Namer(numberSuffix),
    namesAreLossy: !isClassic,
    vacuous: new Set(),
    datatypes: [],
    definitions: [],
    uses: [],
    infer: (tree, expected, isTop = false) => infer(context, tree, expected, isTop),
    check: (tree, expected) => check(context, tree, expected),
  };
  if (!isClassic) bindPredefined(context);
  return context;
}

function bindPredefined({ scope }: Context): void {
  scope.bind("error", ERROR_HEAD);
  for (const row of BUILTINS.values()) scope.bind(row.name, builtinHead(row));
  for (const variant of DATA.constructors) scope.bind(variant.name, constructorHead(variant));
  for (const value of [true, false]) {
    scope.bind(value ? "True" : "False", plainHead({ term: { kind: "literal", value }, type: BOOL }));
  }
}

function lowerEntries(context: Context, tree: IrTerm): Pick<IrProgram, "main" | "validator"> {
  const define = (name: string, { term, type }: Typed): Definition => ({ name, type, body: term, span: tree.span });
  // Each name is claimed before any binding is lowered, so that none gets it.
  const mainName = context.termNames.unique("main");
  if (tree.kind !== "call" || (tree.head.kind !== "let" && tree.head.kind !== "lambda")) {
    return { main: callable(define(mainName, context.infer(tree, undefined, true))) };
  }
  const validator = define(context.termNames.unique("validator"), context.infer(tree.head, undefined, true));
  const main = define(mainName, applyHead(context, plainHead(reference(validator)), tree, tree.args));
  return { main: callable(main), validator: callable(validator) };
}

/** A polymorphic definition without the delays under its leading `all`s, so that a property can call it. */
function callable(definition: Definition): Definition {
  if (reduce(definition.type).kind !== "forall") return definition;
  const { term, type } = undelayed(reference(definition));
  return { name: definition.name, span: definition.span, type, body: term };
}

function undelayed(typed: Typed): Typed {
  const forall = reduce(typed.type);
  if (forall.kind !== "forall") return typed;
  const variable = { ...forall.variable };
  const type = instanceType(forall, variableType(variable));
  const inner = undelayed({ term: instantiateTerm(typed.term, variableType(variable), type, new Set()), type });
  return {
    term: { kind: "typeLambda", variable, body: inner.term },
    type: { kind: "forall", variable, body: inner.type },
  };
}
