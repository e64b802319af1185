import { BOOL, functionType, INTEGER, UNTYPED } from "../../../src/core/type.ts";
import type { Evaluator } from "../../../src/symeval/evaluator.ts";
import type { Primitive } from "../../../src/symeval/primitive.ts";
import { steady } from "../../../src/symeval/steady.ts";
import { Computed, type Value } from "../../../src/symeval/value.ts";
import { DATA_LIST } from "../../pir/views/data-terms.ts";
import { DATA_TYPE, UNIT } from "../../plutus/datatypes.ts";
import { onList } from "../../plutus/evaluation/shapes.ts";
import { SCRIPT_HASH } from "./script-hash.ts";

/** Takes whether the script must return unit, the script itself, delayed, and its arguments. Says if it succeeds. */
export const SUCCEEDS: Primitive = {
  name: "script succeeds",
  type: functionType([BOOL, { kind: "delayed", body: UNTYPED }, DATA_LIST], BOOL),
  arity: 3,
  run([needsUnit, script, args], run, want) {
    const { pool, path } = run;
    const callWith = (given: readonly Value[], rest: Value): Value =>
      onList(
        run,
        rest,
        () => {
          const result = run.apply(run.resume(script), given);
          if (needsUnit === pool.true) run.fieldsOf(result, UNIT.constructors[0]);
          return pool.true;
        },
        (next, later) => callWith([...given, run.force(next)], later),
      );
    // Where only success will do, each failing arm is dropped as it is met, and what it tested becomes a fact.
    return want === pool.true ? callWith([], args) : path.attempt(() => callWith([], args)).ok;
  },
};

const infos = new WeakMap<Evaluator, Map<number, Value>>();

/**
 * Takes an encoder, a Plutus version and a transaction. All runs and paths get the one encoding, so that calls on
 * its parts are recognised as the same.
 */
export const SHARED_INFO: Primitive = {
  name: "shared transaction info",
  type: functionType([functionType([INTEGER, UNTYPED], DATA_TYPE), INTEGER, UNTYPED], DATA_TYPE),
  arity: 3,
  run([encode, ...operands], run) {
    const known = infos.get(run) ?? new Map<number, Value>();
    infos.set(run, known);
    const identity = run.identities.ofCall(SHARED_INFO, operands);
    if (!known.has(identity)) known.set(identity, steady(new Computed(() => run.apply(encode, operands))));
    return known.get(identity) as Value;
  },
};

export const RUN_PRIMITIVES: readonly Primitive[] = [SUCCEEDS, SHARED_INFO, SCRIPT_HASH];
