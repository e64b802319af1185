import { DiagnosticError } from "../core/diagnostic.ts";
import type { SolverChannel, SolverDialect } from "./channel.ts";
import type { Formula } from "./formula.ts";
import { Implicant } from "./implicant.ts";
import { Model } from "./model.ts";
import type { Pool } from "./pool.ts";
import { MalformedValue, readModel } from "./read-model.ts";
import { readSExprs, type SExpr, SExprError } from "./sexpr.ts";
import { Script } from "./smtlib.ts";

export interface Query {
  readonly pool: Pool;
  readonly goal: Formula;
  /** Further conjuncts. An `unsat` answer says which of them it needed. */
  readonly assumptions?: readonly Formula[];
  readonly milliseconds: number;
  /** A limit in the solver's own steps, which unlike time is the same on every run. A unit is about a millisecond. */
  readonly effort?: number;
  /** Whether to ask only about the skeleton. */
  readonly skeleton?: boolean;
  onScript?(smtlib: string, script: Script): void;
}

export type Answer =
  /** Where the model is not a real one, `suspects` are the assumptions that most likely stood in the way. */
  | { readonly kind: "sat"; readonly model: Model; readonly suspects?: readonly Formula[] }
  | { readonly kind: "unsat"; readonly core: readonly Formula[] }
  | { readonly kind: "unknown"; readonly exhausted: boolean };

export type SkeletonAnswer = Answer | { readonly kind: "maybe"; readonly path: Implicant };

/** How long past its own time limit a solver may take before it is stopped. */
const GRACE_MILLISECONDS = 1000;
const MILLISECONDS_PER_EFFORT = 6;
const LARGEST_OPTION = 2 ** 31 - 1;

interface Dialect {
  readonly stepsPerEffort: number;
  preamble(milliseconds: number, steps: number, script: Script): string;
  check(script: Script): string;
}

/** A step limit of 0 is no limit. Both are always set, since z3 keeps options across `reset`. */
const DIALECTS: Record<SolverDialect, Dialect> = {
  z3: {
    stepsPerEffort: 12_000,
    // The older simplex is twice as fast on skeletons, but poor at products and at the huge numbers of byte strings.
    preamble: (milliseconds, steps, { approximate }) =>
      `(set-option :timeout ${milliseconds})\n(set-option :rlimit ${steps})\n(set-option :smt.arith.solver ${approximate ? 2 : 6})`,
    // On linear problems the default strategy spends 100 ms on rewrites that do not help.
    check: ({ nonlinear }) => (nonlinear ? "(check-sat)" : "(check-sat-using smt)"),
  },
  cvc5: {
    stepsPerEffort: 350,
    preamble: (milliseconds, steps) =>
      `(set-option :tlimit-per ${milliseconds})\n(set-option :rlimit-per ${steps})\n(set-logic ALL)`,
    check: () => "(check-sat)",
  },
};

/** Decides one query from a clean state, so that no answer depends on an earlier one. */
export async function solve(channel: SolverChannel, query: Query): Promise<SkeletonAnswer> {
  const { pool, goal, assumptions = [] } = query;
  if (goal === pool.false) return { kind: "unsat", core: [] };
  if (goal === pool.true && assumptions.length === 0) return { kind: "sat", model: new Model(pool, []) };

  const script = new Script(pool, [goal, ...assumptions], query.skeleton);
  const commands = commandsFor(DIALECTS[channel.dialect], script, query);
  query.onScript?.(commands, script);
  const conversation = new Conversation(channel, timeLimit(query) + GRACE_MILLISECONDS);
  try {
    switch (await conversation.word(commands)) {
      case "sat": {
        const replies = await conversation.values([...script.observed.values()].flat());
        const asserted = pool.all([goal, ...assumptions]);
        if (script.approximate) return { kind: "maybe", path: new Implicant(pool, script, replies, asserted) };
        return { kind: "sat", model: readModel(pool, script, replies, asserted) };
      }
      case "unsat": {
        const names = assumptions.length > 0 ? await conversation.words("(get-unsat-assumptions)") : [];
        return { kind: "unsat", core: assumptions.filter((_, index) => names.includes(assumptionName(index))) };
      }
      case "unknown":
        return {
          kind: "unknown",
          exhausted: !/incomplete/.test(await conversation.send("(get-info :reason-unknown)")),
        };
      default:
        throw new MalformedValue();
    }
  } catch (error) {
    if (error instanceof NoReply) return { kind: "unknown", exhausted: true };
    throw error instanceof MalformedValue || error instanceof SExprError ? conversation.nonsense() : error;
  }
}

function assumptionName(index: number): string {
  return `a${index}`;
}

/** Solvers do not count all their work as steps, so a slice of effort has a generous time limit behind it. */
function timeLimit({ milliseconds, effort = Number.POSITIVE_INFINITY }: Query): number {
  return Math.max(1, Math.min(milliseconds, effort * MILLISECONDS_PER_EFFORT));
}

function commandsFor(dialect: Dialect, script: Script, query: Query): string {
  const { goal, assumptions = [], effort = 0 } = query;
  const option = (value: number): number => Math.min(Math.ceil(value), LARGEST_OPTION);
  const names = assumptions.map((_, index) => assumptionName(index));
  return [
    "(reset)",
    "(set-option :produce-models true)",
    `(set-option :produce-unsat-assumptions ${names.length > 0})`,
    dialect.preamble(option(timeLimit(query)), option(effort * dialect.stepsPerEffort), script),
    ...names.map((name) => `(declare-const ${name} Bool)`),
    script.assertion([
      script.text(goal),
      ...names.map((name, index) => `(=> ${name} ${script.text(assumptions[index])})`),
    ]),
    names.length > 0 ? `(check-sat-assuming (${names.join(" ")}))\n` : `${dialect.check(script)}\n`,
  ].join("\n");
}

class NoReply extends Error {}

/** Reads replies strictly: an answer that follows an error is about some other formula than ours. */
class Conversation {
  private readonly channel: SolverChannel;
  private readonly milliseconds: number;
  private lastReply = "";

  constructor(channel: SolverChannel, milliseconds: number) {
    this.channel = channel;
    this.milliseconds = milliseconds;
  }

  async send(commands: string): Promise<string> {
    const reply = await this.channel.exchange(commands, this.milliseconds);
    if (reply === undefined) throw new NoReply();
    this.lastReply = reply.trim();
    return this.lastReply;
  }

  async word(commands: string): Promise<string> {
    const reply = await this.send(commands);
    // z3 reports a limit that it meets while still reading the query as an error.
    if (/^\(error "[^"]*(canceled|resource limit exceeded|out of memory)/.test(reply)) throw new NoReply();
    return reply;
  }

  async words(command: string): Promise<string[]> {
    return (await this.list(command)).map((item) => {
      if (item.kind !== "atom") throw new MalformedValue();
      return item.text;
    });
  }

  async values(terms: readonly string[]): Promise<SExpr[]> {
    if (terms.length === 0) return [];
    const pairs = await this.list(`(get-value (${terms.join(" ")}))`);
    if (pairs.length !== terms.length) throw new MalformedValue();
    return pairs.map((pair) => {
      if (pair.kind !== "list" || pair.items.length !== 2) throw new MalformedValue();
      return pair.items[1];
    });
  }

  nonsense(): DiagnosticError {
    const shown = this.lastReply.length > 200 ? `${this.lastReply.slice(0, 200)}…` : this.lastReply;
    return new DiagnosticError({
      message: `The solver (${this.channel.name}) gave an answer that makes no sense: ${JSON.stringify(shown)}`,
      labels: [],
      help: "Check its installation, or choose another with --solver. --dump-smt DIR saves the query.",
    });
  }

  private async list(command: string): Promise<readonly SExpr[]> {
    const replies = readSExprs(await this.word(command));
    if (replies.length !== 1 || replies[0].kind !== "list") throw new MalformedValue();
    return replies[0].items;
  }
}
