import { kindOf, sameKind, showKind } from "../../../src/core/kinds.ts";
import { type Datatype, dataType, type Kind, STAR, type Type, type TypeVariable } from "../../../src/core/type.ts";
import { ARRAY, addConstructor, coreType, LIST, PAIR, UNIT, variableType } from "../datatypes.ts";
import { rejectAt } from "../errors.ts";
import { SIMPLE_TYPE_NAMES } from "../syntax/text-constant.ts";
import { Scope } from "./scope.ts";
import { isIdentityType } from "./standard.ts";
import type { IrType, TypeDeclaration } from "./tree.ts";

const BUILTIN_TYPES: ReadonlyMap<string, Type> = new Map([
  ...[...SIMPLE_TYPE_NAMES].map(([name, kind]) => [name, coreType({ kind })] as const),
  ["list", dataType(LIST)],
  ["array", dataType(ARRAY)],
  ["pair", dataType(PAIR)],
]);

/** A type abstraction delays its body in Plutus, and is erased in core. So every `all` holds a delay. */
export function delayedForall(variable: TypeVariable, body: Type): Type {
  return { kind: "forall", variable, body: { kind: "delayed", body } };
}

function arrow(from: Kind, to: Kind): Kind {
  return { kind: "arrow", from, to };
}

/** Resolves one program's types. It checks kinds, since reducing an ill-kinded type may never end. */
export class Types {
  readonly scope = new Scope<Type>();
  private readonly mentioned = new Set<Type>();
  /** `sop` and `ifix` are structural, so each shape of them is one datatype. */
  private readonly sums = new Map<string, Datatype>();
  private readonly fixpoints = new Map<string, Datatype>();
  private readonly identityIsUnit: boolean;

  constructor(identityIsUnit = false) {
    this.identityIsUnit = identityIsUnit;
  }

  /** Runs `body` with a new variable in scope. `isUsed` tells whether anything has mentioned it so far. */
  binding<T>({ name, kind }: TypeDeclaration, body: (variable: TypeVariable, isUsed: () => boolean) => T): T {
    const variable = { name, kind };
    const type = variableType(variable);
    return this.scope.nested(() => {
      this.scope.bind(name, type);
      return body(variable, () => this.mentioned.has(type));
    });
  }

  resolve(type: IrType): Type {
    switch (type.kind) {
      case "name":
      case "builtin": {
        const bound = type.kind === "name" ? this.scope.lookup(type.name).at(0) : undefined;
        if (bound) this.mentioned.add(bound);
        return bound ?? BUILTIN_TYPES.get(type.name) ?? rejectAt(type.span, `There is no type \`${type.name}\`.`);
      }
      case "function":
        return { kind: "function", from: this.resolve(type.from), to: this.resolve(type.to) };
      case "forall": {
        const forall = this.binding(type.variable, (variable) => delayedForall(variable, this.resolve(type.body)));
        return this.identityIsUnit && isIdentityType(forall) ? dataType(UNIT) : forall;
      }
      case "lambda":
        return this.binding(type.variable, (variable) => ({ kind: "lambda", variable, body: this.resolve(type.body) }));
      case "apply": {
        const [fn, argument] = [this.resolve(type.fn), this.resolve(type.argument)];
        const kind = kindOf(fn);
        if (kind.kind !== "arrow" || !sameKind(kind.from, kindOf(argument))) {
          rejectAt(
            type.span,
            `A type of kind ${showKind(kind)} cannot take one of kind ${showKind(kindOf(argument))}.`,
          );
        }
        return { kind: "apply", fn, argument };
      }
      case "fix": {
        const [functor, argument] = [this.resolve(type.functor), this.resolve(type.argument)];
        const fixpoint = this.fixpoint(kindOf(argument));
        const wanted = fixpoint.parameters[0].kind;
        if (!sameKind(kindOf(functor), wanted))
          rejectAt(type.span, `\`ifix\` needs a type of kind ${showKind(wanted)}.`);
        return dataType(fixpoint, [functor, argument]);
      }
      case "sum": {
        const fields = type.alternatives.flat().map((field) => this.resolve(field));
        return dataType(this.sum(type.alternatives.map((alternative) => alternative.length)), fields);
      }
    }
  }

  isSum(datatype: Datatype): boolean {
    return this.sums.get(datatype.name) === datatype;
  }

  isFixpoint(datatype: Datatype | undefined): boolean {
    return [...this.fixpoints.values()].some((fixpoint) => fixpoint === datatype);
  }

  /** Every field is a parameter of the datatype. */
  private sum(sizes: readonly number[]): Datatype {
    const name = ["Sum", ...sizes].join("_");
    const known = this.sums.get(name);
    if (known) return known;
    const fields = sizes.map((length, tag) =>
      Array.from({ length }, (_, index) => ({ name: `t${tag}_${index}`, kind: STAR })),
    );
    const datatype: Datatype = { name, parameters: fields.flat(), constructors: [] };
    for (const [tag, variables] of fields.entries())
      addConstructor(datatype, `${name}'${tag}`, variables.map(variableType));
    this.sums.set(name, datatype);
    return datatype;
  }

  /** `data Fix f a = Wrap (f (Fix f) a)`, for an `a` of the given kind. */
  private fixpoint(kind: Kind): Datatype {
    const known = this.fixpoints.get(showKind(kind));
    if (known) return known;
    const family = arrow(kind, STAR);
    const parameters = [
      { name: "f", kind: arrow(family, family) },
      { name: "a", kind },
    ];
    const datatype: Datatype = { name: "Fix", parameters, constructors: [] };
    const [functor, argument] = parameters.map(variableType);
    const unrolled: Type = { kind: "apply", fn: functor, argument: dataType(datatype, [functor]) };
    addConstructor(datatype, "Wrap", [{ kind: "apply", fn: unrolled, argument }]);
    this.fixpoints.set(showKind(kind), datatype);
    return datatype;
  }
}
