import { afterAll, describe, expect, test } from "@jest/globals";
import { startSolver } from "../../src/smt/process.ts";
import { SOLVERS } from "../support/solvers.ts";

const MINUTE = 60_000;
const START = "(reset)(set-option :produce-models true)(set-option :produce-unsat-assumptions true)";
const oneLine = (text) => text.replace(/\s+/g, " ").trim();

/** One more pigeon than holes: unsatisfiable, and far too hard for a SAT solver. */
function pigeonhole(holes) {
  const range = (length) => Array.from({ length }, (_, index) => index);
  const pigeons = range(holes + 1).map((pigeon) => range(holes).map((hole) => `p${pigeon}_${hole}`));
  return [
    "(set-logic ALL)",
    ...pigeons.flat().map((name) => `(declare-const ${name} Bool)`),
    ...pigeons.map((places) => `(assert (or ${places.join(" ")}))`),
    ...pigeons.flatMap((places, pigeon) =>
      pigeons
        .slice(0, pigeon)
        .flatMap((others) => places.map((at, hole) => `(assert (not (and ${at} ${others[hole]})))`)),
    ),
    "(check-sat)",
  ].join("\n");
}

describe.each(SOLVERS)("%s", (choice) => {
  const solver = startSolver(choice);
  const ask = async (commands) => oneLine(await solver.exchange(commands, MINUTE));
  afterAll(() => solver.close());

  test("keeps its state from one exchange to the next", async () => {
    const problem = "(set-logic ALL)(declare-const a Bool)(declare-const x Int)(assert (= x 7))(assert (=> a (< x 0)))";
    expect(await ask(START + problem)).toBe("");
    for (let round = 0; round < 2; round++) {
      expect(await ask("(check-sat-assuming (a))")).toBe("unsat");
      expect(await ask("(get-unsat-assumptions)")).toBe("(a)");
      expect(await ask("(check-sat-assuming ((not a)))(get-value (x))")).toBe("sat ((x 7))");
    }
  });

  test("answers many queries, each after a reset, without corrupting one", async () => {
    for (let n = 0; n < 100; n++) {
      const query = `${START}(set-logic ALL)(declare-const x Int)(assert (= x ${n}))(check-sat)(get-value (x))`;
      expect(await ask(query)).toBe(`sat ((x ${n}))`);
    }
  });

  test("takes a query and gives an answer that are larger than a pipe", async () => {
    const names = Array.from({ length: 3000 }, (_, index) => `a_rather_long_name_for_variable_${index}`);
    const declarations = names.map((name) => `(declare-const ${name} Bool)(assert ${name})`).join("\n");
    const answer = await ask(`${START}(set-logic ALL)${declarations}(check-sat)(get-value (${names.join(" ")}))`);
    expect(answer.match(/true/g)).toHaveLength(names.length);
  });

  test("honours its own time limit", async () => {
    const limit = solver.dialect === "z3" ? "(set-option :timeout 100)" : "(set-option :tlimit-per 100)";
    expect(await ask(START + limit + pigeonhole(16))).toBe("unknown");
    await solver.close(); // The limit outlasts a reset.
  });

  test("is stopped when it takes too long, and replaced", async () => {
    expect(await solver.exchange(START + pigeonhole(16), 100)).toBeUndefined();
    expect(await ask(`${START}(set-logic ALL)(check-sat)`)).toBe("sat");
  });

  test("reports a malformed command", async () => {
    const outcome = await ask(`${START}(set-logic ALL)(assert undeclared)(check-sat)`).catch((error) => error.message);
    expect(outcome).toMatch(/error.*undeclared/);
  });
});
