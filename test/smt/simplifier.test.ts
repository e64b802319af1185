import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { floorQuotient, floorRemainder } from "../../src/smt/division.ts";
import { Op } from "../../src/smt/formula.ts";
import { Pool } from "../../src/smt/pool.ts";
import { Script } from "../../src/smt/smtlib.ts";
import { solve } from "../../src/smt/solver.ts";
import { application, constructorName, selectorName } from "../../src/smt/vocabulary.ts";
import { useSolver } from "../support/checker.ts";
import { SOLVERS } from "../support/solvers.ts";

/**
 * Each rewrite, as a term that triggers it. Capitals are replaced by random terms: P-R Bool, X-Y Int, C-E numbers,
 * T-U trees. `(one.0 T X)` is the first field of T if `one` built it, and otherwise X.
 */
const RULES = [
  "(not true)",
  "(not (not P))",
  "(and true P)",
  "(and P true)",
  "(and false P)",
  "(and P false)",
  "(and P P)",
  "(and P (not P))",
  "(and (not P) P)",
  "(and P (and P Q))",
  "(and (and Q P) P)",
  "(and (and P Q) (not P))",
  "(and Q (and P (not Q)))",
  "(or P Q)",
  "(=> P Q)",
  "(ite true X Y)",
  "(ite false X Y)",
  "(ite P X X)",
  "(ite (not P) X Y)",
  "(ite P (ite P X C) Y)",
  "(ite P X (ite P C Y))",
  "(ite P true Q)",
  "(ite P Q false)",
  "(ite P false Q)",
  "(ite P Q true)",
  "(ite P P Q)",
  "(ite P Q P)",
  "(ite P Q R)",
  "(= X X)",
  "(= C D)",
  "(= C X)",
  "(= P true)",
  "(= false P)",
  "(= P Q)",
  "(= (+ X C) D)",
  "(= (ite P C (ite Q D E)) D)",
  "(< X X)",
  "(< C D)",
  "(< C X)",
  "(< (+ X C) D)",
  "(< D (+ X C))",
  "(< (ite P C D) E)",
  "(< E (ite P C D))",
  "(<= X Y)",
  "(+ C D)",
  "(+ C X)",
  "(+ X 0)",
  "(+ (+ X C) D)",
  "(+ (+ X C) Y)",
  "(+ X (+ Y C))",
  "(+ (ite P C D) E)",
  "(- X X)",
  "(- X Y)",
  "(* C D)",
  "(* C X)",
  "(* X 0)",
  "(* X 1)",
  "(* (* X C) D)",
  "(* (ite P C D) E)",
  "(div C D)",
  "(div X 0)",
  "(div X 1)",
  "(div X C)",
  "(div (ite P C D) E)",
  "(div X (ite P C D))",
  "(mod C D)",
  "(mod X 0)",
  "(mod X 1)",
  "(mod X C)",
  "(mod (ite P C D) E)",
  // This is nonlinear, and cvc5 does not finish it with random parts.
  "(mod x (ite p 3 -2))",
  "(is.one (one X))",
  "(is.one (two T U))",
  "(is.leaf (ite P T (leaf)))",
  "(is.none o)",
  "(is.none (ite P o (some X)))",
  "(is.pair w)",
  "(one.0 (one X) Y)",
  "(one.0 (leaf) Y)",
  "(one.0 (ite P T (one X)) Y)",
  "(two.1 (ite P (one X) (two T U)) T)",
  "(pair.1 (ite P w (pair X Q)) R)",
  "(= T U)",
  "(= (one X) (one Y))",
  "(= (one X) (leaf))",
  "(= T (leaf))",
  "(= (two (one X) U) T)",
  "(= (two T U) (two U T))",
  "(= (ite P T (one C)) (one X))",
  "(= o (none))",
  "(= (some X) o)",
  "(= w (pair X P))",
];

/** Sorts of three, two and one constructors, which are each tested in a way of their own. */
const [TREE, OPTION, PAIR] = ["Tree", "Option", "Pair"].map((name) => ({ name, constructors: [] }));
const CONSTRUCTORS = {
  leaf: addConstructor(TREE),
  one: addConstructor(TREE, "Int"),
  two: addConstructor(TREE, TREE, TREE),
  none: addConstructor(OPTION),
  some: addConstructor(OPTION, "Int"),
  pair: addConstructor(PAIR, "Int", "Bool"),
};
const VARIABLES = { p: "Bool", q: "Bool", r: "Bool", x: "Int", y: "Int", t: TREE, u: TREE, o: OPTION, w: PAIR };

function addConstructor(sort, ...fields) {
  const owner = { sort, variant: { tag: sort.constructors.length }, selectors: [] };
  owner.selectors.push(...fields.map((field, index) => ({ owner, index, sort: field, natural: false })));
  sort.constructors.push(owner);
  return owner;
}

const BUILDERS = {
  not: "not",
  and: "and",
  or: "or",
  "=>": "implies",
  ite: "ite",
  "=": "equal",
  "<": "less",
  "<=": "lessOrEqual",
  "+": "add",
  "-": "subtract",
  "*": "multiply",
  div: "divide",
  mod: "modulo",
};

const number = fc.integer({ min: -4, max: 4 }).map(String);
const call = (operator, ...operands) => fc.tuple(operator, ...operands).map((parts) => `(${parts.join(" ")})`);
const { bool, int, tree } = fc.letrec((tie) => ({
  bool: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom("p", "q", "r", "true", "false"),
    call(fc.constant("not"), tie("bool")),
    call(fc.constantFrom("and", "or", "="), tie("bool"), tie("bool")),
    call(fc.constant("ite"), tie("bool"), tie("bool"), tie("bool")),
    call(fc.constantFrom("=", "<", "<="), tie("int"), tie("int")),
  ),
  tree: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom("t", "u", "(leaf)"),
    call(fc.constant("one"), fc.oneof(fc.constantFrom("x", "y"), number)),
    call(fc.constantFrom("two", "two.0", "two.1"), tie("tree"), tie("tree")),
    call(fc.constant("ite"), fc.constantFrom("p", "q", "(is.one t)", "(= t u)"), tie("tree"), tie("tree")),
  ),
  int: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(fc.constantFrom("x", "y"), number),
    call(fc.constantFrom("+", "-"), tie("int"), tie("int")),
    call(fc.constantFrom("*", "div", "mod"), tie("int"), number),
    call(fc.constant("ite"), tie("bool"), tie("int"), tie("int")),
  ),
}));
const fillings = fc.record({ P: bool, Q: bool, R: bool, X: int, Y: int, C: number, D: number, E: number });
const treeFillings = fc.tuple(fillings, tree, tree).map(([filling, T, U]) => ({ ...filling, T, U }));
const PLAIN = { P: "p", Q: "q", R: "r", X: "x", Y: "y", C: "3", D: "-2", E: "-4", T: "t", U: "u" };

/** A constructor, a test or a guarded selector, as `build` gives it. */
function buildOnDatatype(pool, operator, operands) {
  const [formulas, plains] = ["formula", "plain"].map((side) => operands.map((operand) => operand[side]));
  const [first, second] = operator.split(".");
  const owner = CONSTRUCTORS[first === "is" ? second : first];
  if (!second) return { formula: pool.construct(owner, formulas), plain: application(constructorName(owner), plains) };
  const tested = { formula: pool.test(owner, formulas[0]), plain: `((_ is ${constructorName(owner)}) ${plains[0]})` };
  if (first === "is") return tested;
  const field = owner.selectors[second];
  return {
    formula: pool.ite(tested.formula, pool.select(field, formulas[0]), formulas[1]),
    plain: `(ite ${tested.plain} (${selectorName(field)} ${plains[0]}) ${plains[1]})`,
  };
}

/** A term through the smart constructors, and the SMT-LIB that says the same with no rewriting. */
function build(pool, variables, text) {
  const tokens = text.match(/[()]|[^\s()]+/g);
  const read = () => {
    const token = tokens.shift();
    if (token in variables) return { formula: variables[token], plain: `v${variables[token].id}` };
    if (token === "true" || token === "false") return { formula: pool.bool(token === "true"), plain: token };
    if (token !== "(") return { formula: pool.integer(BigInt(token)), plain: token.replace(/^-(.*)/, "(- $1)") };
    const [operator, operands] = [tokens.shift(), []];
    while (tokens[0] !== ")") operands.push(read());
    tokens.shift();
    if (!(operator in BUILDERS)) return buildOnDatatype(pool, operator, operands);
    const plain = `(${operator} ${operands.map((operand) => operand.plain).join(" ")})`;
    return {
      formula: pool[BUILDERS[operator]](...operands.map((operand) => operand.formula)),
      plain: operator === "div" || operator === "mod" ? `(ite (= ${operands[1].plain} 0) 0 ${plain})` : plain,
    };
  };
  return read();
}

describe.each(SOLVERS)("with %s", (choice) => {
  const solver = useSolver(choice);

  async function differs(terms: string[]) {
    const pool = new Pool();
    const variables = Object.fromEntries(Object.entries(VARIABLES).map(([name, sort]) => [name, pool.variable(sort)]));
    const built = terms.map((term) => build(pool, variables, term));
    const script = new Script(pool, [...Object.values(variables), ...built.map(({ formula }) => formula)]);
    const differences = built.map(({ formula, plain }) => `(distinct ${plain} ${script.text(formula)})`);
    const commands = `(reset)(set-logic ALL)\n${script.assertion([`(or false ${differences.join(" ")})`])}(check-sat)\n`;
    return (await solver().exchange(commands, 60_000)).trim();
  }

  test.each(RULES)("%s keeps its meaning", async (rule) => {
    const instances = [PLAIN, ...fc.sample(/[TU]/.test(rule) ? treeFillings : fillings, { seed: 7, numRuns: 8 })];
    expect(await differs(instances.map((filling) => rule.replace(/[A-Z]/g, (name) => filling[name])))).toBe("unsat");
  });

  test("random terms keep their meaning", async () => {
    const property = fc.asyncProperty(
      fc.array(fc.oneof(bool, int, tree), { minLength: 1, maxLength: 10 }),
      async (terms) => {
        expect(await differs(terms)).toBe("unsat");
      },
    );
    await fc.assert(property, { seed: 11, numRuns: 40 });
  });

  test("the solver orders, equates and measures byte strings as constants do", async () => {
    const hex = fc.array(fc.constantFrom("00", "61", "ff"), { maxLength: 3 }).map((bytes) => bytes.join(""));
    const property = fc.asyncProperty(
      hex,
      hex,
      hex,
      fc.boolean(),
      fc.constantFrom(Op.Less, Op.Equal),
      async (a, b, c, first, op) => {
        const pool = new Pool();
        const values = [a, b, c].map((value) => pool.constant("Bytes", value));
        const [guard, ...variables] = ["Bool", "Bytes", "Bytes", "Bytes"].map((sort) => pool.variable(sort));
        const pinned = pool.all([
          pool.equal(guard, pool.bool(first)),
          ...variables.map((it, index) => pool.equal(it, values[index])),
        ]);
        const chosen = pool.ite(guard, variables[0], variables[1]);
        const [left, length] = first ? [a, a.length / 2] : [b, b.length / 2];
        const right = pool.and(
          pool.equal(pool.rebuild({ op }, [chosen, variables[2]]), pool.bool(op === Op.Less ? left < c : left === c)),
          pool.equal(pool.length(chosen), pool.integer(BigInt(length))),
        );
        const ask = async (goal) =>
          (await solve(solver(), { pool, goal: pool.and(pinned, goal), milliseconds: 60_000 })).kind;
        expect([await ask(right), await ask(pool.not(right))]).toEqual(["sat", "unsat"]);
      },
    );
    await fc.assert(property, { seed: 13, numRuns: 30 });
  });

  test("a model's byte strings have the order and lengths that were asked for", async () => {
    const property = fc.asyncProperty(
      fc.array(fc.integer({ min: 2, max: 32 }), { minLength: 1, maxLength: 6 }),
      async (lengths) => {
        const pool = new Pool();
        const strings = lengths.map(() => pool.variable("Bytes"));
        const chain = [pool.constant("Bytes", "61"), ...strings, pool.constant("Bytes", "62")];
        const goal = pool.all([
          ...chain.slice(1).map((string, index) => pool.less(chain[index], string)),
          ...strings.map((string, index) => pool.equal(pool.length(string), pool.integer(BigInt(lengths[index])))),
        ]);
        const { model } = await solve(solver(), { pool, goal, milliseconds: 60_000 });
        expect(model.holds(goal)).toBe(true);
      },
    );
    await fc.assert(property, { seed: 17, numRuns: 20 });
  });
});

test("division rounds down, and its remainder has the divisor's sign", () => {
  const pool = new Pool();
  for (let a = -7; a <= 7; a++) {
    for (const b of [-3, -2, -1, 1, 2, 3]) {
      const operands = [pool.integer(BigInt(a)), pool.integer(BigInt(b))];
      expect(floorQuotient(pool, ...operands).value).toBe(BigInt(Math.floor(a / b)));
      expect(floorRemainder(pool, ...operands).value).toBe(BigInt(a - b * Math.floor(a / b)));
    }
  }
});
