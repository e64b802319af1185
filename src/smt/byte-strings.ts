import { type Formula, Op } from "./formula.ts";
import { compareRationals, type Rational } from "./rational.ts";

/** Byte strings that a model makes equal. */
export interface Group {
  readonly rank: Rational;
  readonly length: number;
  readonly members: Formula[];
  hex: string | undefined;
  /** Whether the model says what its bytes are. */
  fixed: boolean;
}

/** Gives contents, as hex, to the ranks and lengths of a model. */
export class ByteStrings {
  /** The groups for which no string of their length lies where their rank puts them. */
  readonly cramped: Group[] = [];
  /** Whether a string was made shorter than the model says. */
  shortened = false;
  private readonly groups = new Map<string, Group>();
  private readonly longest: number;
  private chains: readonly Group[][] | undefined;

  constructor(longest: number) {
    this.longest = longest;
  }

  /** Inside a datatype, a string that no formula speaks of may have any numbers at all. It is then only distinct. */
  group(rank: Rational, length: bigint, formula?: Formula): Group {
    const key = `${rank.numerator}/${rank.denominator} ${length}`;
    let group = this.groups.get(key);
    if (!group) {
      const isEmpty = length === 0n && rank.numerator === 0n;
      const most = formula?.ground ? Number.POSITIVE_INFINITY : this.longest;
      const size = isEmpty ? 0 : length > 0n ? Math.min(Number(length), most) : 1;
      this.shortened ||= size < length;
      group = { rank, length: size, members: [], hex: isEmpty ? "" : undefined, fixed: isEmpty };
      this.groups.set(key, group);
    }
    if (formula) group.members.push(formula);
    return group;
  }

  /** Takes a group's rank literally. */
  fix(group: Group): void {
    const { rank, length } = group;
    group.hex ??= ((rank.numerator * 256n ** BigInt(length)) / rank.denominator).toString(16).padStart(length * 2, "0");
    group.fixed = true;
  }

  /**
   * Fills in the groups that have no contents, in the model's order wherever a comparison can see it. Draw 0 gives
   * readable strings. Each later draw spreads the long ones at random, as hashes are spread.
   */
  choose(comparisons: readonly Formula[], draw: number): void {
    const groups = [...this.groups.values()].sort((a, b) => compareRationals(a.rank, b.rank) || a.length - b.length);
    const taken = new Set(groups.flatMap((group) => group.hex ?? []));
    const successors = draw === 0 ? SUCCESSORS : [spreader(draw), ...SUCCESSORS];
    this.chains ??= orderedChains(groups, comparisons);
    for (const chain of this.chains) {
      let lower = "";
      let gap: Group[] = [];
      for (const group of [...chain, undefined]) {
        if (group && group.hex === undefined) {
          gap.push(group);
          continue;
        }
        if (!fill(gap, lower, group?.hex, taken, successors)) this.cramped.push(...gap);
        [lower, gap] = [group?.hex ?? "", []];
      }
    }
    for (const group of groups)
      if (group.hex === undefined && !fill([group], "", undefined, taken, successors)) this.fix(group);
  }

  /** Empties all but these groups and the fixed ones, so that `choose` can fit the rest around them. */
  keepOnly(kept: ReadonlySet<Group>): void {
    for (const group of this.groups.values()) if (!group.fixed && !kept.has(group)) group.hex = undefined;
  }

  get inOrder(): boolean {
    const ascends = (chain: readonly Group[]): boolean =>
      chain.every(({ hex = "" }, at) => at === 0 || (chain[at - 1].hex ?? "") < hex);
    return this.chains?.every(ascends) ?? true;
  }
}

/** Splits the groups, in order, into sets that no comparison relates to each other. */
function orderedChains(groups: readonly Group[], comparisons: readonly Formula[]): Group[][] {
  const parents = new Map<Formula, Formula>();
  const root = (formula: Formula): Formula => {
    let top = formula;
    for (let parent = parents.get(top); parent; parent = parents.get(top)) top = parent;
    if (top !== formula) parents.set(formula, top);
    return top;
  };
  const unite = (a: Formula, b: Formula): void => {
    if (root(a) !== root(b)) parents.set(root(b), root(a));
  };
  const pending = new Set(comparisons);
  for (const node of pending) {
    for (const operand of node.operands.filter(({ sort }) => sort === "Bytes")) {
      unite(node, operand);
      if (operand.op === Op.Ite) pending.add(operand);
    }
  }
  // The empty string is below all others anyway, so it need not tie their chains together.
  const named = groups.filter(({ members, length }) => members.length > 0 && length > 0);
  for (const { members } of named) for (const member of members) unite(members[0], member);
  const chains = new Map<Formula, Group[]>();
  for (const group of named) {
    const key = root(group.members[0]);
    if (!chains.has(key)) chains.set(key, []);
    chains.get(key)?.push(group);
  }
  return [...chains.values()];
}

/** `share` is how many strings, this one included, must fit below `upper`. */
type Successor = (lower: string, length: number, upper: string | undefined, share: number) => string | undefined;

/** The most readable choice comes first, and the tightest last. */
const SUCCESSORS: readonly Successor[] = [
  (lower, length) => repeatedAbove(lower, length, length < 16 ? 0x61 : 0x01),
  (lower, length) => repeatedAbove(lower, length, 0x01),
  leastAbove,
];

function fill(
  gap: readonly Group[],
  lower: string,
  upper: string | undefined,
  taken: Set<string>,
  successors: readonly Successor[],
): boolean {
  return successors.some((successor) => {
    const chosen: string[] = [];
    let last: string | undefined = lower;
    for (const { length } of gap) {
      do last = successor(last, length, upper, gap.length - chosen.length);
      while (last !== undefined && taken.has(last));
      if (last === undefined || (upper !== undefined && last >= upper)) return false;
      chosen.push(last);
    }
    for (const [index, hex] of chosen.entries()) {
      gap[index].hex = hex;
      taken.add(hex);
    }
    return true;
  });
}

const SPREAD_DIGITS = 12;

function spreader(seed: number): Successor {
  let state = seed;
  const leading = (hex: string): number => Number.parseInt(hex.slice(0, SPREAD_DIGITS).padEnd(SPREAD_DIGITS, "0"), 16);
  return (lower, length, upper, share) => {
    if (length < 16) return leastAbove(lower, length);
    state = (state * 48271 + 12345678) % 2147483647;
    const [least, most] = [leading(lower) + 1, leading(upper ?? "f".repeat(SPREAD_DIGITS))];
    const chosen = least + Math.floor((most - least) * (1 - (state / 2147483647) ** (1 / share)));
    return least < most
      ? chosen
          .toString(16)
          .padStart(SPREAD_DIGITS, "0")
          .padEnd(2 * length, "0")
      : undefined;
  };
}

function repeatedAbove(lower: string, length: number, first: number): string | undefined {
  for (let byte = first; byte < 0x100; byte++) {
    const hex = byte.toString(16).padStart(2, "0").repeat(length);
    if (hex > lower) return hex;
  }
  return undefined;
}

function leastAbove(lower: string, length: number): string | undefined {
  const digits = length * 2;
  if (lower.length < digits) return lower.padEnd(digits, "0");
  const next = (BigInt(`0x0${lower.slice(0, digits)}`) + 1n).toString(16).padStart(digits, "0");
  return next.length === digits ? next : undefined;
}
