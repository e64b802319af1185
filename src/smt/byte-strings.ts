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

  /** Fills in the other groups with readable strings, in the model's order wherever a comparison can see it. */
  choose(comparisons: readonly Formula[]): void {
    const groups = [...this.groups.values()].sort((a, b) => compareRationals(a.rank, b.rank) || a.length - b.length);
    const taken = new Set(groups.flatMap((group) => group.hex ?? []));
    for (const chain of orderedChains(groups, comparisons)) {
      let lower = "";
      let gap: Group[] = [];
      for (const group of [...chain, undefined]) {
        if (group && group.hex === undefined) {
          gap.push(group);
          continue;
        }
        if (!fill(gap, lower, group?.hex, taken)) this.cramped.push(...gap);
        [lower, gap] = [group?.hex ?? "", []];
      }
    }
    for (const group of groups) if (group.hex === undefined && !fill([group], "", undefined, taken)) this.fix(group);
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

type Successor = (lower: string, length: number) => string | undefined;

/** The most readable choice comes first, and the tightest last. */
const SUCCESSORS: readonly Successor[] = [
  (lower, length) => repeatedAbove(lower, length, length < 16 ? 0x61 : 0x01),
  (lower, length) => repeatedAbove(lower, length, 0x01),
  leastAbove,
];

function fill(gap: readonly Group[], lower: string, upper: string | undefined, taken: Set<string>): boolean {
  return SUCCESSORS.some((successor) => {
    const chosen: string[] = [];
    let last: string | undefined = lower;
    for (const { length } of gap) {
      do last = successor(last, length);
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
