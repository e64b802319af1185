/** Cases from a checkout of Pirouette. Its programs and predicates are cut out of its Haskell sources as they are. */
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { globSync } from "tinyglobby";
import type { Case } from "./case.ts";

const PROGRAM = "prog(?:NoTC|WithStdLib)?";

/** The texts of the quasi-quotes `[quoter| … |]`, apart from those in comments. */
function quotes(quoter: string, haskell: string): string[] {
  const pattern = new RegExp(`^[ \\t]*--.*|\\[${quoter}\\|([^]*?)\\|\\]`, "gm");
  return [...haskell.matchAll(pattern)].flatMap(([, text]) => text ?? []);
}

/** The source of a top-level definition, from its signature to the next one. */
function definition(name: string, haskell: string): string {
  const found = haskell.split(/^(?=\w+ ::)/m).find((part) => part.startsWith(`${name} ::`));
  if (found === undefined) throw new Error(`Pirouette's sources have no \`${name}\`. Check out commit 1325a120.`);
  return found;
}

/** Pirouette's triple: whenever `assumed` holds of the result and the inputs, so does `claimed`. */
interface Triple {
  readonly program: string;
  readonly target: string;
  readonly resultType: string;
  readonly assumed: string;
  readonly claimed: string;
}

/** A sufficiency is asked with its assumption on the inputs alone, so the result that it ignores is `bottom`. */
function tripleCase(name: string, kind: "necessity" | "sufficiency", triple: Triple, right: Case["right"]): Case {
  const binders = triple.target.slice(0, triple.target.indexOf(" . "));
  const parameters = [...binders.matchAll(/\((\w+)\s*:\s*([^()]+)\)/g)];
  const inputs = parameters.map(([, input]) => input).join(" ");
  const type = [...parameters.map(([, , parameterType]) => parameterType), triple.resultType].join(" -> ");
  const of = (predicate: string, result: string): string => `(${predicate.trim()}) ${result} ${inputs}`;
  const clauses =
    kind === "necessity"
      ? [`when ${of(triple.assumed, "result")}`, `requires ${of(triple.claimed, "result")}`]
      : [`assume ${of(triple.assumed, `(bottom @${triple.resultType})`)}`, `ensures ${of(triple.claimed, "result")}`];
  const properties = [
    `subject : ${type}`,
    `subject = ${triple.target.trim()}`,
    `${kind} triple of subject ${inputs}\n  ${clauses.join("\n  ")}\n`,
  ];
  const files = { "case.pir": triple.program, "case.props": properties.join("\n") };
  return { name, files, args: ["check", "case.props"], right };
}

const HOLDS: Case["right"] = ["proved", "bounded"];

export function pirouetteCases(checkout: string): { timed: Case[]; checked: Case[] } {
  const read = (path: string): string => readFileSync(join(checkout, path), "utf8");
  const spec = read("tests/unit/Pirouette/Symbolic/ProveSpec.hs");
  const isUnity = read("src/Language/Pirouette/Example/IsUnity.hs");
  const nastyLists = read("tests/unit/Pirouette/Symbolic/ProveSpec/NastyLists.hs");
  const [policy] = quotes(PROGRAM, isUnity);

  /** The `index`th triple that is written out in this Haskell text. */
  const tripleIn = (haskell: string, program = quotes(PROGRAM, haskell)[0] ?? "", index = 0): Triple => {
    const [target, assumed, claimed] = quotes("term", haskell).slice(3 * index);
    return { program, target, assumed, claimed, resultType: quotes("ty", haskell)[index].trim() };
  };
  const named = (...names: string[]): string => names.map((name) => definition(name, spec)).join("");
  const necessity = (name: string, triple: Triple, right: Case["right"]): Case =>
    tripleCase(name, "necessity", triple, right);
  const specCase = (subject: string, condition: string, right: Case["right"]): Case =>
    necessity(`ProveSpec ${subject} ${condition}`, tripleIn(named(subject, condition)), right);
  const hoareCase = (condition: string): Case => {
    const triple = tripleIn(named("add1", condition));
    const switched = { ...triple, assumed: triple.claimed, claimed: triple.assumed };
    return tripleCase(`ProveSpec add1 ${condition}, sides switched`, "sufficiency", switched, ["proved"]);
  };

  const minswap: Case = {
    name: "Minswap counterexample",
    files: { "policy.pir": policy },
    args: ["necessity", "policy.pir", "--result", "True", "--requires", "correct_validator tx"],
    right: ["refuted"],
    peer: { seconds: 0.98 },
  };
  const checkOk = necessity("Minswap fixed (checkOk)", tripleIn(definition("checkOk", isUnity), policy), HOLDS);

  const checked = [
    specCase("add1", "input0Output0", ["refuted"]),
    specCase("add1", "input0Output1", ["proved"]),
    necessity("ProveSpec isJust, isNothing", tripleIn(named("tests"), "", 0), ["proved"]),
    necessity("ProveSpec isJust, isJust", tripleIn(named("tests"), "", 1), ["refuted"]),
    hoareCase("input0Output0"),
    hoareCase("input0Output1"),
    specCase("conditionals1", "condWrongTriple", ["refuted"]),
    specCase("conditionals1Peano", "condWrongTriplePeano", ["refuted"]),
    // Pirouette has these two commented out. They are false as written: an even `fst` gives the result for any `snd`.
    specCase("conditionals1", "condCorrectTriple", ["refuted"]),
    specCase("conditionals1Peano", "condCorrectTriplePeano", ["refuted"]),
    necessity("ProveSpec isUnity", tripleIn(named("isUnity", "condIsUnity"), policy), ["refuted"]),
    necessity("NastyLists", tripleIn(nastyLists), ["proved"]),
    necessity("IsUnity checkWrong", tripleIn(definition("checkWrong", isUnity), policy), ["refuted"]),
    ...globSync("{src,tests}/**/*.hs", { cwd: checkout })
      .sort()
      .flatMap((path) => quotes(PROGRAM, read(path)).map((program, index) => loadCase(path, program, index))),
  ];
  return { timed: [minswap, { ...checkOk, peer: { seconds: 1.5 } }], checked };
}

function loadCase(path: string, program: string, index: number): Case {
  const name = `${basename(path)}, program ${index + 1}`;
  return { name, files: { "case.pir": program }, args: ["inspect", "case.pir"], right: ["loads"] };
}
