import type { Formula } from "../../../src/smt/formula.ts";
import type { Evaluator } from "../../../src/symeval/evaluator.ts";
import { Constructed, type Value } from "../../../src/symeval/value.ts";
import { DATA_CONSTRUCTORS, NIL, VALUE as VALUE_DATATYPE } from "../datatypes.ts";
import { folding, merging, onCell, type Walk } from "../evaluation/keyed-lists.ts";
import { cons, EMPTY, isBuiltBy, pair } from "../evaluation/shapes.ts";
import { type Constant, MAX_KEY_LENGTH, MAX_QUANTITY, MIN_QUANTITY } from "../syntax/constant.ts";
import { BOOL, type BuiltinRow, BYTES, DATA, INTEGER, listOf, row, Since, type Sort, VALUE } from "./row.ts";

// A value is a list of policies, each with a list of tokens. Every builtin keeps what `valueProblem` asks of them.

const MAX_ASSETS_AS_DATA = 40_000n;

const [VALUED] = VALUE_DATATYPE.constructors;

export const VALUE_BUILTINS: readonly BuiltinRow[] = [
  onValues("insertCoin", 94, [BYTES, BYTES, INTEGER, VALUE], VALUE, insertCoin),
  onValues("lookupCoin", 95, [BYTES, BYTES, VALUE], INTEGER, (run, policy, name, value) =>
    quantityIn(run, value, policy, name),
  ),
  onValues("unionValue", 96, [VALUE, VALUE], VALUE, (run, left, right) => union(run, left, right)),
  onValues("valueContains", 97, [VALUE, VALUE], BOOL, (run, whole, part) => {
    for (const value of [whole, part])
      run.path.require(run.scalar(isPositive(run, value), "Bool"), "a quantity is negative");
    return isWithin(run, part, whole);
  }),
  onValues("valueData", 98, [VALUE], DATA, (run, value) => {
    const count = run.scalar(assetCount(run, value), "Int");
    run.path.require(run.pool.lessOrEqual(count, run.pool.integer(MAX_ASSETS_AS_DATA)), "there are too many assets");
    return policiesToData(run, value);
  }),
  onValues("unValueData", 99, [DATA], VALUE, (run, data) => policiesFromData(run, data)),
  onValues("scaleValue", 100, [INTEGER, VALUE], VALUE, (run, factor, value) =>
    run.path.choose(
      isZero(run, factor),
      () => EMPTY,
      () => scaled(run, value, factor),
    ),
  ),
  { ...onValues("policies", 102, [VALUE], listOf(BYTES), (run, value) => keysOf(run, value)), since: Since.never },
  { ...onValues("assetCount", 103, [VALUE], INTEGER, (run, value) => assetCount(run, value)), since: Since.never },
];

/** `operate` takes and gives a value as its list of policies. */
function onValues(
  name: string,
  tag: number,
  parameters: readonly Sort<Constant>[],
  result: Sort<Constant>,
  operate: (run: Evaluator, ...args: Value[]) => Value,
): BuiltinRow {
  return {
    ...row(name, tag, Since.vanRossem, parameters, result),
    meaning(args, run) {
      const operands = args.map((argument, index) => {
        const type = parameters[index];
        if (type === VALUE) return run.fieldsOf(argument, VALUED)[0];
        return type === DATA ? argument : run.scalar(argument, type === BYTES ? "Bytes" : "Int");
      });
      const value = operate(run, ...operands);
      return result === VALUE ? new Constructed(VALUED, [value]) : value;
    },
  };
}

function isZero(run: Evaluator, amount: Value): Formula {
  return run.pool.equal(run.scalar(amount, "Int"), run.pool.zero);
}

function isEmpty(run: Evaluator, tokens: Value): Formula {
  return isBuiltBy(run, tokens, NIL);
}

function checkedQuantity({ pool, path }: Evaluator, amount: Formula): Formula {
  path.require(pool.between(amount, MIN_QUANTITY, MAX_QUANTITY), "a quantity does not fit 128 signed bits");
  return amount;
}

function isKey(run: Evaluator, key: Value): Formula {
  return run.pool.lessOrEqual(run.pool.length(run.scalar(key, "Bytes")), run.pool.integer(MAX_KEY_LENGTH));
}

/** Adds the difference, so that `union` alone puts entries in order and drops the empty ones. */
function insertCoin(run: Evaluator, policy: Value, name: Value, amount: Value, value: Value): Value {
  const { pool, path } = run;
  path.require(pool.or(isZero(run, amount), pool.and(isKey(run, policy), isKey(run, name))), "a key is too long");
  const wanted = checkedQuantity(run, run.scalar(amount, "Int"));
  const change = pool.subtract(wanted, run.scalar(quantityIn(run, value, policy, name), "Int"));
  return path.choose(
    isZero(run, change),
    () => run.force(value),
    () => union(run, value, cons(pair(policy, cons(pair(name, change), EMPTY)), EMPTY)),
  );
}

/** The quantity under the first key. `inItem` finds it within that key's item, from the other keys. */
function lookingUp(name: string, inItem: Walk): Walk {
  return folding(
    name,
    ({ pool }) => pool.zero,
    (run, { key, item, rest }, wanted, ...inner) =>
      run.path.choose(
        run.pool.equal(run.scalar(key, "Bytes"), run.scalar(wanted, "Bytes")),
        () => run.scalar(inItem(run, item, ...inner), "Int"),
        () => run.scalar(rest, "Int"),
      ),
  );
}

const quantityIn = lookingUp(
  "lookupCoin",
  lookingUp("lookupCoin's tokens", (_, amount) => amount),
);

const sum: Walk = (run, a, b) => checkedQuantity(run, run.pool.add(run.scalar(a, "Int"), run.scalar(b, "Int")));
const union = merging("unionValue", merging("unionValue's tokens", sum, isZero), isEmpty);

/** Whether every item passes a test, which takes the item, its key, and the walk's other arguments. */
function testing(name: string, passes: Walk): Walk {
  return folding(
    name,
    ({ pool }) => pool.true,
    (run, { key, item, rest }, ...others) =>
      run.pool.and(run.scalar(passes(run, item, key, ...others), "Bool"), run.scalar(rest, "Bool")),
  );
}

const arePositive = testing("valueContains's token signs", (run, amount) =>
  run.pool.less(run.pool.zero, run.scalar(amount, "Int")),
);
const isPositive = testing("valueContains's signs", (run, tokens) => arePositive(run, tokens));
const isWithin = testing(
  "valueContains",
  testing("valueContains's tokens", (run, amount, name, policy, whole) =>
    run.pool.lessOrEqual(run.scalar(amount, "Int"), run.scalar(quantityIn(run, whole, policy, name), "Int")),
  ),
);

function counting(name: string, countItem: Walk): Walk {
  return folding(
    name,
    ({ pool }) => pool.zero,
    (run, { item, rest }) => run.pool.add(run.scalar(countItem(run, item), "Int"), run.scalar(rest, "Int")),
  );
}

const assetCount = counting(
  "assetCount",
  counting("assetCount's tokens", ({ pool }) => pool.integer(1)),
);

const keysOf = folding(
  "policies",
  () => EMPTY,
  (_, { key, rest }) => cons(key, rest),
);

function mapping(name: string, change: Walk, changeKey = (key: Value): Value => key): Walk {
  return folding(
    name,
    () => EMPTY,
    (run, { key, item, rest }, ...others) => cons(pair(changeKey(key), change(run, item, ...others)), rest),
  );
}

const scaled = mapping(
  "scaleValue",
  mapping("scaleValue's tokens", (run, amount, factor) =>
    checkedQuantity(run, run.pool.multiply(run.scalar(amount, "Int"), run.scalar(factor, "Int"))),
  ),
);

function toData(name: string, itemToData: Walk): Walk {
  const convert = mapping(name, itemToData, (key) => new Constructed(DATA_CONSTRUCTORS.bytes, [key]));
  return (run, entries) => new Constructed(DATA_CONSTRUCTORS.map, [convert(run, entries)]);
}

const policiesToData = toData(
  "valueData",
  toData("valueData's tokens", (_, amount) => new Constructed(DATA_CONSTRUCTORS.integer, [amount])),
);

/** Fails unless the keys are short and ascending, and no item is void. */
function fromData(name: string, itemFromData: Walk, isVoid: typeof isZero): Walk {
  const convert = folding(
    name,
    () => EMPTY,
    (run, { key, item, rest }) => {
      const { pool, path } = run;
      const bytes = run.scalar(run.fieldsOf(key, DATA_CONSTRUCTORS.bytes)[0], "Bytes");
      const converted = itemFromData(run, item);
      const ascends = onCell(run, rest, pool.true, (next) => pool.less(bytes, next.key));
      const isValid = pool.all([isKey(run, bytes), run.scalar(ascends, "Bool"), pool.not(isVoid(run, converted))]);
      path.require(isValid, "the Data is not a value in normal form");
      return cons(pair(bytes, converted), rest);
    },
  );
  return (run, data) => convert(run, run.fieldsOf(data, DATA_CONSTRUCTORS.map)[0]);
}

const quantityFromData: Walk = (run, data) =>
  checkedQuantity(run, run.scalar(run.fieldsOf(data, DATA_CONSTRUCTORS.integer)[0], "Int"));
const policiesFromData = fromData("unValueData", fromData("unValueData's tokens", quantityFromData, isZero), isEmpty);
