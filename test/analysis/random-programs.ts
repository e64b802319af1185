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
/** A tree is written as `null` or `[left, value, right]`. */
export const treeOf = (tree) =>
  tree && { left: () => treeOf(tree[0]), value: () => tree[1], right: () => treeOf(tree[2]) };

export const HELPERS = `
countdown : Integer -> Bool
countdown n = if n <= 0 then n == 0 else countdown (n - 2)

data Tree = Leaf | Node Tree Integer Tree

total : Tree -> Integer
total t = case t of { Leaf -> 0; Node l v r -> total l + v + total r }

mirror : Tree -> Tree
mirror t = case t of { Leaf -> Leaf; Node l v r -> Node (mirror r) v (mirror l) }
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

function equalTrees(use, env, a, b, depth = 0) {
  if (a === null || b === null) return a === b;
  env.depths.note("== on Tree", use, depth);
  const same = (side) => equalTrees(use, env, a[side](), b[side](), depth + 1);
  return same("left") && a.value() === b.value() && same("right");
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
  tree: "Tree",
  string: "String",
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
const treeFold =
  (name, onLeaf, onNode) =>
  ({ sub }) => {
    const [tree, use] = [sub("tree"), {}];
    return expression(`${name} ${tree.text}`, (env) => {
      const from = (cell, depth) => {
        env.depths.note(name, use, depth);
        const node = cell();
        const below = (side) => lazy(() => from(node[side], depth + 1));
        return node === null ? onLeaf : onNode(below("left"), node.value, below("right"));
      };
      return from(() => tree.run(env), 0);
    });
  };
const equality =
  (type, compare) =>
  ({ sub }) => {
    const [a, b, use] = [sub(type), sub(type), {}];
    return expression(`${a.text} == ${b.text}`, (env) => compare(use, env, a.run(env), b.run(env)));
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

const NONLINEAR = [
  ["*", (a, b) => a * b],
  ["/", floorDivide],
  ["%", floorModulo],
];

const RULES = {
  int: [
    ...operatorRules("int"),
    scaling("*", (a, b) => a * b),
    scaling("/", floorDivide),
    scaling("%", floorModulo),
    ({ sub, pick, allowUnknown }) => {
      const [symbol, meaning] = pick(NONLINEAR);
      const [a, b] = [sub("int"), sub("int")];
      allowUnknown(/Out of time|The solver gave up|no input was found/);
      return expression(`${a.text} ${symbol} ${b.text}`, (env) => meaning(a.run(env), b.run(env)));
    },
    treeFold("total", 0n, (left, value, right) => left() + value() + right()),
    fold("length", (_, rest) => 1n + rest()),
    fold("sum", (head, rest) => head() + rest()),
    ({ sub, allowUnknown }) => {
      const [fn, argument] = [sub("fn"), sub("int")];
      allowUnknown(/`g` is called on a value that fails/);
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
    equality("list", equalLists),
    equality("tree", equalTrees),
    equality("string", (_use, _env, a, b) => a === b),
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
  tree: [
    treeFold("mirror", null, (left, value, right) => ({ left: right, value, right: left })),
    ({ sub }) => {
      const [left, value, right] = [sub("tree"), sub("int"), sub("tree")];
      return expression(`Node ${left.text} ${value.text} ${right.text}`, (env) => ({
        left: suspend(left, env),
        value: suspend(value, env),
        right: suspend(right, env),
      }));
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
    const [l, v, r] = [fresh(), fresh(), fresh()];
    const [tree, leaf, inner] = [sub("tree"), sub(type), sub(type, { [l]: "tree", [v]: "int", [r]: "tree" })];
    return expression(`case ${tree.text} of { Leaf -> ${leaf.text}; Node ${l} ${v} ${r} -> ${inner.text} }`, (env) => {
      const node = tree.run(env);
      return node === null ? leaf.run(env) : inner.run(bind(env, { [l]: node.left, [v]: node.value, [r]: node.right }));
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
  tree: [expression("Leaf", () => null), expression("Node Leaf 1 Leaf", () => treeOf([null, 1n, null]))],
  string: ["a", "b"].map((text) => expression(`"${text}"`, () => text)),
};

const INPUT_TYPES = { y: "int", x: "int", b: "bool", xs: "list", m: "maybe", t: "tree", s: "string", g: "fn" };
const PARAMETERS = Object.keys(INPUT_TYPES).join(" ");

/** Builds expressions from a list of choices, so that fast-check shrinks a program by shrinking the list. */
function builder(choices: number[]) {
  let [position, names] = [0, 0];
  const choose = (count: number) => (choices[position++] ?? 0) % count;
  const pick = (options) => options[choose(options.length)];
  /** The reasons for which this program may be `unknown`. */
  const excuses: RegExp[] = [];
  const allowUnknown = (reason: RegExp) => excuses.push(reason);
  const build = (type, variables, depth) => {
    if (depth > 0 && choose(8) > 0) {
      const sub = (subtype, more = {}) => build(subtype, { ...variables, ...more }, depth - 1);
      const rules = choose(3) === 2 || !RULES[type] ? anyTypeRules(type) : RULES[type];
      return pick(rules)({ sub, pick, allowUnknown, fresh: () => `v${names++}` });
    }
    const leaf = choose(24);
    if (leaf === 23) return expression(`bottom @${TYPE_NAMES[type]}`, bottom);
    const inScope = Object.keys(variables).filter((name) => variables[name] === type);
    if (leaf < 7 || inScope.length === 0) return pick(CONSTANTS[type]);
    // Inner variables are preferred, or most lambdas would ignore theirs.
    const name = choose(2) === 0 ? inScope.at(-1) : pick(inScope);
    return { text: name, run: (env) => env[name]() };
  };
  return { build, pick, excuses };
}

export const randomProblem = fc.array(fc.nat(839), { minLength: 0, maxLength: 400, size: "max" }).map((choices) => {
  const { build, pick, excuses } = builder(choices);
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
main : ${[...Object.values(INPUT_TYPES), "bool"].map((type) => TYPE_NAMES[type]).join(" -> ")}
main ${PARAMETERS} = ${body.text}

${kind} claim of main ${PARAMETERS}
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
  return { kind, source, judge, excuses, [fc.toStringMethod]: () => source };
});
