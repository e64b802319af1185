import type { Term } from "../../../src/core/term.ts";
import { type Constructor, UNTYPED } from "../../../src/core/type.ts";
import type { Evaluator } from "../../../src/symeval/evaluator.ts";
import type { Primitive } from "../../../src/symeval/primitive.ts";
import { anything } from "../../../src/symeval/unknown.ts";
import { Constructed, Unknown, type Value } from "../../../src/symeval/value.ts";
import type { BuiltinRow, SignatureType } from "../builtins/row.ts";
import { utf8Of } from "../builtins/text.ts";
import {
  ARRAY,
  CURVE_DATATYPES,
  constantTerm,
  construct,
  DATA,
  listTerm,
  PAIR,
  productDatatype,
  UNIT,
  VALUE,
} from "../datatypes.ts";
import type { Constant, ConstantType } from "../syntax/constant.ts";
import type { Semantics } from "../versions.ts";
import { typedPrimitive } from "./primitives.ts";
import { expectDatatype, pair } from "./shapes.ts";

// Untyped code checks the types of constants as it runs, and even an empty list has one. So each list and array is
// boxed with its type, and a builtin checks and unboxes its arguments, and boxes its result.

type SequenceType = Extract<ConstantType, { element: unknown }>;

const boxes = new Map<string, Constructor>();
const boxedTypes = new Map<Constructor, SequenceType>();

function keyOf(type: SignatureType): string {
  if (type.kind === "pair") return `(${keyOf(type.first)}, ${keyOf(type.second)})`;
  return "element" in type ? `${type.kind} ${keyOf(type.element)}` : type.kind;
}

function boxFor(type: SequenceType): Constructor {
  const key = keyOf(type);
  let box = boxes.get(key);
  if (!box) {
    box = productDatatype(key, [], [UNTYPED]).constructors[0];
    boxes.set(key, box);
    boxedTypes.set(box, type);
  }
  return box;
}

/** The type of the list or array that this constructor boxes, if it is a box. */
export function boxedType(variant: Constructor): SequenceType | undefined {
  return boxedTypes.get(variant);
}

export function untypedConstant(type: ConstantType, value: Constant): Term {
  const parts = value as readonly Constant[];
  if (type.kind === "pair") {
    return construct(
      PAIR.constructors[0],
      [UNTYPED, UNTYPED],
      [untypedConstant(type.first, parts[0]), untypedConstant(type.second, parts[1])],
    );
  }
  if (!("element" in type)) return constantTerm(type, value);
  const list = listTerm(
    UNTYPED,
    parts.map((item) => untypedConstant(type.element, item)),
  );
  return construct(
    boxFor(type),
    [],
    [type.kind === "list" ? list : construct(ARRAY.constructors[0], [UNTYPED], [list])],
  );
}

export function untypedPrimitive(name: string, row: BuiltinRow, semantics: Semantics): Primitive {
  const typed = typedPrimitive(row, semantics);
  const { parameters, result } = row;
  const generic = parameters.findIndex((type) => "element" in type && type.element.kind === "variable");
  const fixedBoxes = parameters.map((type, index) =>
    "element" in type && index !== generic ? boxFor(type as SequenceType) : undefined,
  );
  const boxResult = resultBoxer(result);
  const call = (args: readonly Value[], run: Evaluator, element?: ConstantType): Value => {
    const unboxed = args.map((argument, index) => {
      const box = fixedBoxes[index];
      if (box) return run.fieldsOf(argument, box)[0];
      const type = parameters[index];
      // The list of `mkCons` fixes the type of its other argument. Elsewhere a lone variable takes any term.
      if (type.kind === "variable") return element && type.index === 0 ? conform(run, argument, element) : argument;
      return type.kind === "data" || type.kind === "unit" || type.kind === "string"
        ? conform(run, argument, type)
        : argument;
    });
    return boxResult(run, typed.run(unboxed, run, undefined), element);
  };
  const callOnAnyElement = (args: readonly Value[], run: Evaluator): Value =>
    run.inspect(args[generic], (shape) => {
      if (shape instanceof Unknown) return run.force(anything());
      const type = shape instanceof Constructed ? boxedType(shape.variant) : undefined;
      if (type?.kind !== parameters[generic].kind) return run.path.fail(`expected a ${parameters[generic].kind}`);
      return run.force(call(args.with(generic, (shape as Constructed).fields[0]), run, (type as SequenceType).element));
    });
  return {
    name,
    type: UNTYPED,
    arity: parameters.length,
    run: generic < 0 ? (args, run) => call(args, run) : callOnAnyElement,
  };
}

type Boxer = (run: Evaluator, value: Value, element?: ConstantType) => Value;

function resultBoxer(type: SignatureType): Boxer {
  if (type.kind === "pair" && "element" in type.second) {
    const boxSecond = resultBoxer(type.second);
    return (run, value) => {
      const [first, second] = run.fieldsOf(value, PAIR.constructors[0]);
      return pair(first, boxSecond(run, second));
    };
  }
  if (!("element" in type)) return (_, value) => value;
  const byElement = new Map<ConstantType | undefined, Constructor>();
  return (_, value, element) => {
    let box = byElement.get(element);
    if (!box) {
      box = boxFor(
        type.element.kind === "variable"
          ? { kind: type.kind, element: element as ConstantType }
          : (type as SequenceType),
      );
      byElement.set(element, box);
    }
    return new Constructed(box, [value]);
  };
}

const DATATYPES = { data: DATA, unit: UNIT, value: VALUE, ...CURVE_DATATYPES };
const SORTS = { integer: "Int", bytes: "Bytes", bool: "Bool" } as const;

/** Fails wherever the value is not a constant of this type. */
function conform(run: Evaluator, value: Value, type: ConstantType): Value {
  switch (type.kind) {
    case "integer":
    case "bytes":
    case "bool":
      return run.scalar(value, SORTS[type.kind]);
    case "string":
      utf8Of(run, value);
      return value;
    case "list":
    case "array":
      run.fieldsOf(value, boxFor(type));
      return value;
    case "pair": {
      const [first, second] = run.fieldsOf(value, PAIR.constructors[0]);
      conform(run, first, type.first);
      conform(run, second, type.second);
      return value;
    }
    default:
      return expectDatatype(run, value, DATATYPES[type.kind]);
  }
}
