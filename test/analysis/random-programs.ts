// Random well-typed Pir, each expression paired with its meaning in a lazy interpreter that shares no code with pirou.
import fc from "fast-check";

export const BOTTOM = Symbol("bottom");
/** The interpreter's own limit on counting down, far above any bound that a test gives to pirou. */
export const TOO_DEEP = Symbol("too deep");

const lazy = (compute) => {
  let cell: { value: unknown } | undefined;
  return () => {
    cell ??= { value: compute() };
    return cell.value;
  };
};
const bottom = () => {
  throw BOTTOM;
};
export const listOf = (items) => items.reduceRight((rest, item) => ({ head: () => item, tail: () => rest }), null);

export const HELPERS = `
countdown : Integer -> Bool
countdown n = if n <= 0 then n == 0 else countdown (n - 2)
`;

/** The deepest that each function has recursed. Uses of one function may nest, so their depths add up. */
export class Depths {
  uses = new Map();
  note(name, use, depth) {
    this.uses.set(use, { name, depth: Math.max(depth, this.uses.get(use)?.depth ?? 0) });
  }
  of(name) {
    return [...this.uses.values()].reduce((sum, use) => sum + (use.name === name ? use.depth + 1 : 0), -1);
  }
}

/** Recursion over a list, as the library function of that name does it. */
function walk(name, use, env, list, onNil, onCons) {
  const from = (cell, depth) => {
    env.depths.note(name, use, depth);
    const value = cell();
    return value === null
      ? onNil
      : onCons(
          value.head,
          lazy(() => from(value.tail, depth + 1)),
        );
  };
  return from(() => list.run(env), 0);
}

function equalLists(use, env, a, b, depth = 0) {
  if (a === null || b === null) return a === b;
  env.depths.note("== on List", use, depth);
  return a.head() === b.head() && equalLists(use, env, a.tail(), b.tail(), depth + 1);
}

const floorDivide = (a, b) => (b === 0n ? bottom() : (a - floorModulo(a, b)) / b);
const floorModulo = (a, b) => (b === 0n ? bottom() : ((a % b) + b) % b);

const suspend = (expression, env) => lazy(() => expression.run(env));
const bind = (env, bindings) => ({ ...env, ...bindings });
const expression = (text, run) => ({ text: `(${text})`, run });

const TYPE_NAMES = {
  int: "Integer",
  bool: "Bool",
  list: "(List Integer)",
  maybe: "(Maybe Integer)",
  fn: "(Integer -> Integer)",
};

/** Each rule builds an expression of its type from `sub(type, newVariables)`. */
const OPERATORS = {
  int: { "+": (a, b) => a + b, "-": (a, b) => a - b },
  bool: { "<": (a, b) => a < b, "<=": (a, b) => a <= b, "==": (a, b) => a === b, "/=": (a, b) => a !== b },
};
const operatorRules = (type) =>
  Object.entries(OPERATORS[type]).map(([symbol, meaning]) => ({ sub }) => {
    const [a, b] = [sub("int"), sub("int")];
    return expression(`${a.text} ${symbol} ${b.text}`, (env) => meaning(a.run(env), b.run(env)));
  });

const higherOrder =
  (name, bodyType, onNil, onCons) =>
  ({ sub, fresh }) => {
    const item = fresh();
    const [body, list] = [sub(bodyType, { [item]: "int" }), sub("list")];
    return expression(`${name} (\\${item} -> ${body.text}) ${list.text}`, (env) =>
      walk(name, body, env, list, onNil, (head, rest) =>
        onCons(suspend(body, bind(env, { [item]: head })), head, rest),
      ),
    );
  };
const fold =
  (name, onCons) =>
  ({ sub }) => {
    const [list, use] = [sub("list"), {}];
    return expression(`${name} ${list.text}`, (env) => walk(name, use, env, list, 0n, onCons));
  };
const connective =
  (write, decides) =>
  ({ sub }) => {
    const [a, b] = [sub("bool"), sub("bool")];
    return expression(write(a.text, b.text), (env) => (a.run(env) === decides ? decides : b.run(env)));
  };
const scaling =
  (symbol, meaning) =>
  ({ sub, pick }) => {
    const [a, test, first, second] = [sub("int"), sub("bool"), pick([-2n, 2n, 3n]), pick([-1n, 0n, 2n])];
    return expression(`${a.text} ${symbol} (if ${test.text} then (${first}) else (${second}))`, (env) => {
      const left = a.run(env);
      return meaning(left, test.run(env) ? first : second);
    });
  };

const RULES = {
  int: [
    ...operatorRules("int"),
    scaling("*", (a, b) => a * b),
    scaling("/", floorDivide),
    scaling("%", floorModulo),
    fold("length", (_, rest) => 1n + rest()),
    fold("sum", (head, rest) => head() + rest()),
    ({ sub }) => {
      const [fn, argument] = [sub("fn"), sub("int")];
      return expression(`${fn.text} ${argument.text}`, (env) => fn.run(env)(suspend(argument, env)));
    },
  ],
  bool: [
    ...operatorRules("bool"),
    connective((a, b) => `${a} && ${b}`, false),
    connective((a, b) => `${a} || ${b}`, true),
    connective((a, b) => `and ${a} ${b}`, false),
    connective((a, b) => `or ${a} ${b}`, true),
    higherOrder("any", "bool", false, (test, _, rest) => test() || rest()),
    higherOrder("all", "bool", true, (test, _, rest) => test() && rest()),
    ({ sub }) => {
      const a = sub("bool");
      return expression(`not ${a.text}`, (env) => !a.run(env));
    },
    ({ sub }) => {
      const [a, b, use] = [sub("list"), sub("list"), {}];
      return expression(`${a.text} == ${b.text}`, (env) => equalLists(use, env, a.run(env), b.run(env)));
    },
    ({ sub }) => {
      const [start, use] = [sub("int"), {}];
      return expression(`countdown ${start.text}`, (env) => {
        let [n, depth] = [start.run(env), 0];
        for (; n > 0n; n -= 2n) if (++depth > 10_000) throw TOO_DEEP;
        env.depths.note("countdown", use, depth);
        return n === 0n;
      });
    },
  ],
  list: [
    higherOrder("map", "int", null, (head, _, tail) => ({ head, tail })),
    higherOrder("filter", "bool", null, (test, head, tail) => (test() ? { head, tail } : tail())),
    ({ sub }) => {
      const [head, tail] = [sub("int"), sub("list")];
      return expression(`${head.text} :: ${tail.text}`, (env) => ({
        head: suspend(head, env),
        tail: suspend(tail, env),
      }));
    },
  ],
  maybe: [
    higherOrder("find", "bool", null, (test, just, rest) => (test() ? { just } : rest())),
    ({ sub }) => {
      const inner = sub("int");
      return expression(`Just ${inner.text}`, (env) => ({ just: suspend(inner, env) }));
    },
  ],
  fn: [
    ({ sub, fresh }) => {
      const name = fresh();
      const body = sub("int", { [name]: "int" });
      return expression(
        `\\(${name} : Integer) -> ${body.text}`,
        (env) => (argument) => body.run(bind(env, { [name]: argument })),
      );
    },
  ],
};

const anyTypeRules = (type) => [
  ({ sub }) => {
    const [test, yes, no] = [sub("bool"), sub(type), sub(type)];
    return expression(`if ${test.text} then ${yes.text} else ${no.text}`, (env) => (test.run(env) ? yes : no).run(env));
  },
  ({ sub, fresh, pick }) => {
    const [name, bound] = [fresh(), pick(Object.keys(TYPE_NAMES))];
    const [value, body] = [sub(bound), sub(type, { [name]: bound })];
    return expression(`let ${name} = ${value.text} in ${body.text}`, (env) =>
      body.run(bind(env, { [name]: suspend(value, env) })),
    );
  },
  ({ sub, fresh }) => {
    const [head, tail] = [fresh(), fresh()];
    const [list, nil, cons] = [sub("list"), sub(type), sub(type, { [head]: "int", [tail]: "list" })];
    return expression(`case ${list.text} of { [] -> ${nil.text}; ${head} :: ${tail} -> ${cons.text} }`, (env) => {
      const cell = list.run(env);
      return cell === null ? nil.run(env) : cons.run(bind(env, { [head]: cell.head, [tail]: cell.tail }));
    });
  },
  ({ sub, fresh }) => {
    const name = fresh();
    const [maybe, just, nothing] = [sub("maybe"), sub(type, { [name]: "int" }), sub(type)];
    return expression(`case ${maybe.text} of { Just ${name} -> ${just.text}; _ -> ${nothing.text} }`, (env) => {
      const value = maybe.run(env);
      return value === null ? nothing.run(env) : just.run(bind(env, { [name]: value.just }));
    });
  },
];

const CONSTANTS = {
  int: [-1n, 0n, 1n, 2n, 3n].map((n) => expression(`${n}`, () => n)),
  bool: [expression("True", () => true), expression("False", () => false)],
  list: [expression("Nil @Integer", () => null), expression("[1, 0]", () => listOf([1n, 0n]))],
  maybe: [expression("Nothing @Integer", () => null)],
  fn: [expression("\\(v : Integer) -> v", () => (argument) => argument())],
};

export const INPUT_TYPES = { x: "int", b: "bool", xs: "list", m: "maybe" };

/** Builds expressions from a list of choices, so that fast-check shrinks a program by shrinking the list. */
function builder(choices: number[]) {
  let [position, names] = [0, 0];
  const choose = (count: number) => (choices[position++] ?? 0) % count;
  const pick = (options) => options[choose(options.length)];
  const build = (type, variables, depth) => {
    if (depth > 0 && choose(8) > 0) {
      const sub = (subtype, more = {}) => build(subtype, { ...variables, ...more }, depth - 1);
      const rules = choose(3) === 2 ? anyTypeRules(type) : RULES[type];
      return pick(rules)({ sub, pick, fresh: () => `v${names++}` });
    }
    const leaf = choose(24);
    if (leaf === 23) return expression(`bottom @${TYPE_NAMES[type]}`, bottom);
    const inScope = Object.keys(variables).filter((name) => variables[name] === type);
    if (leaf < 7 || inScope.length === 0) return pick(CONSTANTS[type]);
    // Inner variables are preferred, or most lambdas would ignore theirs.
    const name = choose(2) === 0 ? inScope.at(-1) : pick(inScope);
    return { text: name, run: (env) => env[name]() };
  };
  return { build, pick };
}

export const randomProblem = fc.array(fc.nat(839), { minLength: 0, maxLength: 400, size: "max" }).map((choices) => {
  const { build, pick } = builder(choices);
  const kind = pick(["necessity", "sufficiency", "witness"]);
  const expected = pick([true, false]);
  const body = build("bool", INPUT_TYPES, 4);
  const premise = build("bool", INPUT_TYPES, pick([0, 0, 2]));
  // A requirement that repeats the body tends to hold, which is where a wrong verdict would hide.
  const other = build("bool", INPUT_TYPES, 2);
  const related = expression(
    `${body.text} == ${expected ? "True" : "False"} || ${other.text}`,
    (env) => body.run(env) === expected || other.run(env),
  );
  const conclusion = pick([other, related]);
  const clauses = {
    necessity: `when ${premise.text}\n  requires ${conclusion.text}`,
    sufficiency: `assume ${premise.text} && ${conclusion.text}`,
    witness: `when ${premise.text}`,
  };
  const source = `${HELPERS}
main : Integer -> Bool -> List Integer -> Maybe Integer -> Bool
main x b xs m = ${body.text}

${kind} claim of main x b xs m
  result ${expected ? "True" : "False"}
  ${clauses[kind]}
`;
  const outcome = (clause, env) => {
    try {
      return clause.run(env);
    } catch (thrown) {
      if (thrown !== BOTTOM) throw thrown;
      return BOTTOM;
    }
  };
  /** "outside", "satisfies" or "violates". */
  const judge = (env) => {
    if (kind === "sufficiency") {
      const assumed = outcome({ run: () => premise.run(env) && conclusion.run(env) }, env);
      if (assumed === false) return "outside";
      return assumed === true && outcome(body, env) === expected ? "satisfies" : "violates";
    }
    const when = outcome(premise, env);
    if (outcome(body, env) !== expected || when === false || (when === BOTTOM && kind === "witness")) return "outside";
    return kind === "witness" || (when === true && outcome(conclusion, env) === true) ? "satisfies" : "violates";
  };
  return { kind, source, judge, [fc.toStringMethod]: () => source };
});
