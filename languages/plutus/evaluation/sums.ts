import { type Constructor, type Datatype, UNTYPED } from "../../../src/core/type.ts";
import { Formula } from "../../../src/smt/formula.ts";
import type { Evaluator } from "../../../src/symeval/evaluator.ts";
import type { Primitive } from "../../../src/symeval/primitive.ts";
import { anything } from "../../../src/symeval/unknown.ts";
import { Constructed, type Shape, Unknown, type Value, type Want } from "../../../src/symeval/value.ts";
import { PAIR, UNIT } from "../datatypes.ts";
import type { Semantics } from "../versions.ts";
import { onList } from "./shapes.ts";
import { boxedType } from "./untyped.ts";

/** All that `constr` builds. It has a constructor for each tag and number of fields in use. */
const SUM: Datatype = { name: "constr", parameters: [], constructors: [] };
const variants = new Map<string, Constructor>();

export function sumVariant(tag: bigint, arity: number): Constructor {
  const name = `constr ${tag}`;
  let variant = variants.get(`${name}/${arity}`);
  if (!variant) {
    variant = { name, datatype: SUM, tag: Number(tag), fields: Array(arity).fill({ type: UNTYPED }) };
    variants.set(`${name}/${arity}`, variant);
  }
  return variant;
}

/** `case`, as a builtin that takes the scrutinee and then each branch, delayed. */
export function casePrimitive(name: string, branchCount: number, semantics: Semantics): Primitive {
  return {
    name,
    type: UNTYPED,
    arity: branchCount + 1,
    run: ([scrutinee, ...branches], run, want) =>
      run.inspect(scrutinee, (shape) => select(run, shape, branches, want, semantics)),
  };
}

function select(run: Evaluator, shape: Shape, branches: readonly Value[], want: Want, semantics: Semantics): Value {
  const { pool, path } = run;
  const take = (index: number, ...fields: readonly Value[]): Value => {
    if (index >= branches.length) return path.fail("`case` has no such branch");
    return fields.length === 0
      ? run.resume(branches[index], want)
      : run.apply(run.resume(branches[index]), fields, want);
  };
  if (shape instanceof Unknown) return run.force(anything(), want);
  if (shape instanceof Constructed && shape.variant.datatype === SUM) return take(shape.variant.tag, ...shape.fields);

  const takes = (most: number): boolean => semantics.caseOnConstants && branches.length <= most;
  if (shape instanceof Formula && shape.sort === "Bool" && takes(2)) {
    return path.choose(
      shape,
      () => take(1),
      () => take(0),
    );
  }
  if (shape instanceof Formula && shape.sort === "Int" && semantics.caseOnConstants) {
    const arms = branches.map((_, index) => ({ guard: pool.equal(shape, pool.integer(index)), index }));
    const none = { guard: pool.not(pool.any(arms.map(({ guard }) => guard))), index: branches.length };
    return path.branch([...arms, none], ({ index }) => take(index));
  }
  if (shape instanceof Constructed) {
    const { variant, fields } = shape;
    if ((variant.datatype === UNIT || variant.datatype === PAIR) && takes(1)) return take(0, ...fields);
    if (boxedType(variant)?.kind === "list" && takes(2)) {
      return onList(
        run,
        fields[0],
        () => take(1),
        (head, tail) => take(0, head, new Constructed(variant, [tail])),
      );
    }
  }
  return path.fail("`case` cannot take this value with these branches");
}
