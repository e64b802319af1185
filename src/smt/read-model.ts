import { ByteStrings, type Group } from "./byte-strings.ts";
import { type DatatypeSort, type Formula, Op, type Sort } from "./formula.ts";
import { type Claim, Model } from "./model.ts";
import type { Operation } from "./operation.ts";
import type { Pool } from "./pool.ts";
import { fraction, type Rational, readRational } from "./rational.ts";
import type { SExpr } from "./sexpr.ts";
import type { Script } from "./smtlib.ts";
import { comparesBytes, constructorName, sortNames } from "./vocabulary.ts";

/** A value that is not of the sort that was asked for. */
export class MalformedValue extends Error {}

/** A value whose byte strings may still get other contents. */
type Reading = () => Formula;

/** A solver picks any length that nothing constrains, often thousands. The last limit only keeps memory safe. */
const LONGEST_STRINGS = [32, 256, 1 << 20];
const MOST_DRAWS = 40;

/** `replies` are the solver's values for the script's observed names, in order. `goal` is all that was asserted. */
export function readModel(pool: Pool, script: Script, replies: readonly SExpr[], goal: Formula): Model {
  let model: Model | undefined;
  for (const longest of LONGEST_STRINGS) {
    let reader = new ModelReader(pool, script, replies, longest);
    model = reader.model(0);
    // Digests fall where they will, so other preimages are tried until they fall in the model's order.
    for (let draw = 1; draw < MOST_DRAWS && model.claims.length > 0 && !reader.strings.inOrder; draw++) {
      reader = new ModelReader(pool, script, replies, longest);
      const drawn = reader.model(draw);
      if (reader.strings.inOrder) model = drawn;
    }
    if (!reader.strings.shortened || model.holds(goal)) break;
  }
  return model as Model;
}

class ModelReader {
  private readonly pool: Pool;
  private readonly script: Script;
  readonly strings: ByteStrings;
  private readonly groups = new Map<Formula, Group>();
  private readonly readings = new Map<Formula, Reading>();
  /** The strings that have been read. Until the variables are, those are the operands and results of operations. */
  private readonly consulted = new Set<Group>();
  private readonly nameString: (number: bigint) => string;

  constructor(pool: Pool, script: Script, replies: readonly SExpr[], longest: number) {
    this.strings = new ByteStrings(longest);
    this.pool = pool;
    this.script = script;
    this.nameString = stringNamer(script.strings);
    for (const node of script.nodes) {
      if (node.sort !== "Bytes" || typeof node.value !== "string") continue;
      const rank = fraction(BigInt(`0x0${node.value}`), 16n ** BigInt(node.value.length));
      this.strings.fix(this.strings.group(rank, BigInt(node.value.length / 2), node));
    }
    let next = 0;
    for (const [node, names] of script.observed) {
      try {
        this.readings.set(node, this.read(node.sort, replies.slice(next, next + names.length), new Map(), node));
      } catch (error) {
        // z3 leaves a term unevaluated if it selects from the wrong constructor. No run reads such a term.
        if (!(error instanceof MalformedValue) || node.op === Op.Variable) throw error;
      }
      next += names.length;
    }
  }

  model(draw: number): Model {
    const { nodes } = this.script;
    for (const { operands } of nodes.filter(({ op }) => op === Op.Magnitude)) {
      const group = this.groups.get(operands[0]);
      if (group && BigInt(group.length) === operands[1].value) this.strings.fix(group);
    }
    const comparisons = nodes.filter((node) => node.op === Op.Less && comparesBytes(node));
    this.strings.choose(comparisons, draw);
    const cramped = this.strings.cramped.flatMap(({ members, length }) =>
      members.map((member) => [member, length] as const),
    );
    const isRead = (node: Formula): boolean => node.ground || this.readings.has(node);
    const applications = nodes.filter((node) => node.op === Op.Apply && isRead(node) && node.operands.every(isRead));
    // A result may equal an operand of an older application, so one pass in order may not be enough.
    for (
      let pass = 0;
      pass <= applications.length && applications.filter((node) => this.makeReal(node)).length > 0;
      pass++
    );
    this.strings.keepOnly(this.consulted);
    this.strings.choose(comparisons, 0);
    return new Model(
      this.pool,
      nodes.filter(({ op }) => op === Op.Variable).map((variable) => [variable, this.valueOf(variable)]),
      applications.map((application) => this.claimOf(application)),
      cramped,
    );
  }

  private valueOf(node: Formula): Formula {
    return node.ground ? node : (this.readings.get(node) as Reading)();
  }

  private claimOf(application: Formula): Claim {
    return {
      application,
      operands: application.operands.map((operand) => this.valueOf(operand)),
      result: this.valueOf(application),
    };
  }

  /** Changes strings whose contents are free, so that a claim becomes true. Says whether it changed any. */
  private makeReal(application: Formula): boolean {
    const { operands, result } = this.claimOf(application);
    const operation = application.head as Operation;
    const real = this.pool.apply(operation, operands);
    if (real === result) return false;
    const repaired = operation.repair?.(this.pool, operands, result) ?? [];
    return [
      this.refill(application, real),
      ...repaired.map((value, index) => this.refill(application.operands[index], value)),
    ].includes(true);
  }

  private refill(node: Formula, { value }: Formula): boolean {
    const group = this.groups.get(node);
    if (!group || group.fixed || group.hex === value) return false;
    group.hex = value as string;
    return true;
  }

  private read(
    sort: Sort,
    [reply, length]: readonly SExpr[],
    bound: ReadonlyMap<string, SExpr>,
    node?: Formula,
  ): Reading {
    const { pool } = this;
    if (typeof sort !== "string") return this.readConstructed(sort, reply, bound);
    const resolved = resolve(reply, bound);
    if (sort === "Bytes") {
      const group = this.strings.group(rational(resolved), integer(resolve(length, bound)), node);
      if (node) this.groups.set(node, group);
      return () => {
        this.consulted.add(group);
        return pool.constant(sort, group.hex as string);
      };
    }
    const scalar =
      sort === "Bool" ? truth(resolved) : sort === "Int" ? integer(resolved) : this.nameString(integer(resolved));
    return () => pool.constant(sort, scalar);
  }

  private readConstructed(sort: DatatypeSort, reply: SExpr, bound: ReadonlyMap<string, SExpr>): Reading {
    const term = resolve(reply, bound);
    const [head, ...operands] = term.kind === "list" ? term.items : [term];
    if (head?.kind !== "atom") throw new MalformedValue();
    if (head.text === "let") return this.readConstructed(sort, operands[1], withBindings(bound, operands[0]));
    if (head.text === "as") return this.readConstructed(sort, operands[0], bound);
    const owner = sort.constructors.find((candidate) => constructorName(candidate) === head.text);
    if (!owner || operands.length !== owner.selectors.flatMap((field) => sortNames(field.sort)).length)
      throw new MalformedValue();
    const fields = owner.selectors.map((field) =>
      this.read(field.sort, operands.splice(0, sortNames(field.sort).length), bound),
    );
    const { pool } = this;
    // The solver owes nothing to a field that no formula selects.
    const inRange = (value: Formula, index: number): Formula =>
      owner.selectors[index].natural ? pool.max(value, pool.negate(value)) : value;
    return () =>
      pool.construct(
        owner,
        fields.map((field, index) => inRange(field(), index)),
      );
  }
}

function resolve(term: SExpr | undefined, bound: ReadonlyMap<string, SExpr>): SExpr {
  if (!term) throw new MalformedValue();
  return (term.kind === "atom" && bound.get(term.text)) || term;
}

function withBindings(bound: ReadonlyMap<string, SExpr>, bindings: SExpr | undefined): Map<string, SExpr> {
  const extended = new Map(bound);
  for (const binding of bindings?.kind === "list" ? bindings.items : []) {
    if (binding.kind !== "list" || binding.items[0]?.kind !== "atom") throw new MalformedValue();
    extended.set(binding.items[0].text, resolve(binding.items[1], bound));
  }
  return extended;
}

function truth(reply: SExpr): boolean {
  if (reply.kind !== "atom" || (reply.text !== "true" && reply.text !== "false")) throw new MalformedValue();
  return reply.text === "true";
}

function rational(reply: SExpr): Rational {
  const value = readRational(reply);
  if (!value) throw new MalformedValue();
  return value;
}

function integer(reply: SExpr): bigint {
  const { numerator, denominator } = rational(reply);
  return numerator / denominator;
}

/** A number stands for the constant that has it, or else for a new string: "a" to "z", then "aa" and on. */
function stringNamer(constants: readonly string[]): (number: bigint) => string {
  const names = new Map(constants.map((constant, number) => [BigInt(number), constant]));
  const taken = new Set(constants);
  let count = 0;
  return (number) => {
    while (!names.has(number)) {
      const name = letters(count++);
      if (!taken.has(name)) names.set(number, name);
    }
    return names.get(number) as string;
  };
}

function letters(index: number): string {
  return (index < 26 ? "" : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(0x61 + (index % 26));
}
