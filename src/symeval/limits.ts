import type { Site } from "./cuts.ts";

/** A limit for each site, by the site's name, so that it carries over from one evaluation to the next. */
export class Limits {
  /** For a concrete run, which needs none. */
  static readonly NONE: Limits = new Limits(Number.POSITIVE_INFINITY);

  private readonly initial: number | ((site: Site) => number);
  private readonly raised: ReadonlyMap<string, number>;
  /** Recursion goes at least as deep as the longest input, since it often walks something built from one. */
  private readonly longestInput: number;

  constructor(initial: Limits["initial"], raised: ReadonlyMap<string, number> = new Map(), longestInput = 0) {
    this.initial = initial;
    this.raised = raised;
    this.longestInput = longestInput;
  }

  of(site: Site): number {
    const own = this.raised.get(site.name) ?? (typeof this.initial === "number" ? this.initial : this.initial(site));
    return site.kind === "recursion" ? Math.max(own, this.longestInput) : own;
  }

  /** Doubles the limits of these sites, up to `most`. Returns nothing if none can grow. */
  deepened(sites: readonly Site[], most: number): Limits | undefined {
    const growing = sites.filter((site) => site.kind !== "impasse" && this.of(site) < most);
    if (growing.length === 0) return undefined;
    const raised = new Map(this.raised);
    let { longestInput } = this;
    for (const site of growing) {
      const limit = Math.min(most, Math.max(1, this.of(site) * 2));
      raised.set(site.name, limit);
      if (site.kind === "input") longestInput = Math.max(longestInput, limit);
    }
    return new Limits(this.initial, raised, longestInput);
  }

  cappedAt(most: number): Limits {
    return new Limits((site) => Math.min(most, this.of(site)));
  }

  widenedTo(other: Limits): Limits {
    return new Limits((site) => Math.max(this.of(site), other.of(site)));
  }

  covers(other: Limits, sites: readonly Site[]): boolean {
    return sites.every((site) => this.of(site) >= other.of(site));
  }

  describe(sites: readonly Site[]): Record<string, number> {
    const bounds = new Map<string, number>();
    for (const site of sites.filter(({ kind }) => kind !== "impasse")) {
      // The functions of compiled code have only numbers, so those of one script are reported together.
      const name = site.name.replace(/ function \d+$/, "'s loops");
      bounds.set(name, Math.min(this.of(site), bounds.get(name) ?? Number.POSITIVE_INFINITY));
    }
    return Object.fromEntries(bounds);
  }
}
