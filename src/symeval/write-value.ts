import type { Concrete } from "../core/concrete.ts";
import { type DatatypeSort, Formula, Op, type Sort } from "../smt/formula.ts";
import type { Pool } from "../smt/pool.ts";
import { Input } from "./input.ts";
import { scalarOf } from "./literal.ts";
import { Constructed, type Value } from "./value.ts";

/** The variables' values under which first-order inputs are these. Nothing if they do not fit the inputs' bounds. */
export function assignmentOf(
  pool: Pool,
  inputs: readonly Value[],
  values: readonly Concrete[],
): Map<Formula, Formula> | undefined {
  const assigned = new Map<Formula, Formula>();
  // An input's guard is a conjunction of variables and their negations.
  const choose = (guard: Formula, truth: boolean): void => {
    if (guard.op === Op.Variable) assigned.set(guard, pool.bool(truth));
    for (const operand of guard.operands) choose(operand, guard.op === Op.Not ? !truth : truth);
  };
  const write = (input: Value, value: Concrete): boolean => {
    if (input instanceof Formula) {
      const ground = groundTerm(pool, value, input.sort);
      assigned.set(input, ground);
      return typeof input.head !== "number" || pool.length(ground) === pool.length(input);
    }
    if (value.kind !== "construct") return false;
    if (input instanceof Constructed)
      return input.variant === value.variant && input.fields.every((field, at) => write(field, value.fields[at]));
    const arm = input instanceof Input ? input.arms?.find(({ shape }) => shape.variant === value.variant) : undefined;
    if (arm) choose(arm.guard, true);
    return arm ? write(arm.shape, value) : input instanceof Input && !input.arms;
  };
  return inputs.every((input, index) => write(input, values[index])) ? assigned : undefined;
}

function groundTerm(pool: Pool, value: Concrete, sort: Sort): Formula {
  if (value.kind === "literal") return pool.constant(scalarOf(value.value).sort, scalarOf(value.value).value);
  const { variant, fields } = value as Extract<Concrete, { kind: "construct" }>;
  const owner = (sort as DatatypeSort).constructors[variant.tag];
  return pool.construct(
    owner,
    owner.selectors.map((field) => groundTerm(pool, fields[field.index], field.sort)),
  );
}
