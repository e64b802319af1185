import { Command, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { check, init, inspect, necessity, replay, sufficiency, witness } from "../api/index.ts";
import { DEFAULTS, SOLVER_CHOICES } from "../api/options.ts";
import { FORMATS, printCreated, printOutline, printReport } from "./output.ts";

const EXAMPLES = `
Examples:
  pirou necessity policy.pir --result True       what does acceptance force?
  pirou necessity inc.pir --when 'result > 1' --requires 'x > 1'
  pirou check                                    every property under here

Exit codes: 0 all hold, 1 refuted, 2 bad input or usage, 3 undecided.`;

export function buildProgram(): Command {
  const program = new Command("pirou")
    .description(manifest.description)
    .version(manifest.version, "-V, --version", "print the version")
    .addHelpText("after", EXAMPLES)
    .configureOutput({ outputError: () => {} })
    .exitOverride();

  const necessityCommand = question(program, "necessity", "check what a result requires of the inputs, or infer it")
    .option("--when <EXPR>", "consider only the runs where this holds")
    .option("--requires <EXPR>", "what those runs must satisfy (default: the saved properties, else infer)");
  solving(necessityCommand).action((file, flags) => printReport(flags, (options) => necessity(file, options)));

  const sufficiencyCommand = question(program, "sufficiency", "check that an assumption guarantees a result")
    .option("--assume <EXPR>", "consider only the inputs where this holds")
    .option("--ensures <EXPR>", "what the result must then satisfy");
  solving(sufficiencyCommand).action((file, flags) => printReport(flags, (options) => sufficiency(file, options)));

  const witnessCommand = question(program, "witness", "find an input that gives a result");
  witnessCommand.option("--when <EXPR>", "what the input and its result must satisfy");
  solving(witnessCommand).action((file, flags) => printReport(flags, (options) => witness(file, options)));

  const checkCommand = program
    .command("check")
    .description("check every property under the paths")
    .argument("[PATH...]", "files and folders (default: this folder)")
    .option("--only <NAME>", "check only the properties of this name");
  solving(checkCommand).action((paths, flags) => printReport(flags, (options) => check(paths, options)));

  const replayCommand = program
    .command("replay")
    .description("run a saved counterexample again, with no solver")
    .argument("<RESULT.json>", "a file from .pirou/, or the output of --format json");
  running(replayCommand).action((file, flags) => printReport(flags, (options) => replay(file, options)));

  const inspectCommand = program
    .command("inspect")
    .description("list a file's entry points, types and properties")
    .argument("<FILE>", "a program or a property file");
  running(targeting(inspectCommand)).action(async (file, flags) => printOutline(flags, await inspect(file, flags)));

  const initCommand = program
    .command("init")
    .description("write a starter property file beside FILE")
    .argument("<FILE>", "a program")
    .addOption(entryOption());
  running(targeting(initCommand)).action(async (file, flags) => printCreated(flags, await init(file, flags)));

  return program;
}

function entryOption(): Option {
  return new Option(
    "--entry <NAME>",
    "the entry point, or a script's title (default: the only one, else validator, else main)",
  );
}

function question(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .argument("<FILE>", "a program or a property file")
    .addOption(entryOption())
    .option("--result <VALUE>", "what the entry point returns (default for a Bool: True)");
}

/** Numbers are only converted here: the API checks their ranges. */
function solving(command: Command): Command {
  return running(
    targeting(command)
      .optionsGroup("Search:")
      .addOption(new Option("--solver <NAME>", "default: the first that is installed").choices(SOLVER_CHOICES))
      .option("--bound <N>", "deepen every list and recursion this far (default: up to 64, as needed)", Number)
      .option("--jobs <N>", "how many properties to check at once", Number, DEFAULTS.jobs)
      .option("--require-proof", "exit 3 if a property holds only within bounds")
      .optionsGroup("Output:")
      .option("--profile", "show where the work went")
      .option("--dump-smt <DIR>", "write each solver query to this folder"),
  );
}

/** These fill in what a compiled script's file and its properties leave open. The language checks their values. */
function targeting(command: Command): Command {
  return command
    .optionsGroup("Compiled Cardano scripts:")
    .option("--purpose <PURPOSE>", "spend, mint, withdraw, publish, vote or propose")
    .option("--protocol <N>", "the ledger's major protocol version (default: the newest)", Number)
    .option("--plutus <VERSION>", "V1, V2 or V3")
    .option("--parameters <N>", "how many parameters the script still takes", Number);
}

function running(command: Command): Command {
  return command
    .optionsGroup("Output:")
    .addOption(new Option("--format <FORMAT>", "how to print").choices(FORMATS).default("text"))
    .option("--out <FILE>", "write to this file, not to standard output")
    .optionsGroup("Limits:")
    .option("--timeout <SECONDS>", "for each property", Number, DEFAULTS.timeout)
    .option("--memory <MB>", "for each job, apart from its solver", Number, DEFAULTS.memory);
}
