/** Ends an evaluation that has used up its work or its time. */
export class Exhausted extends Error {
  readonly resource: "work" | "time";

  constructor(resource: Exhausted["resource"]) {
    super(`Out of ${resource}.`);
    this.resource = resource;
  }
}

const CHECK_EVERY = 512;

/** Counts work: evaluation steps and formula nodes. Unlike the deadline, its limit is met at the same point every time. */
export class Meter {
  steps = 0;
  mostWork: number;
  private readonly deadline: number;

  /** The deadline is a time of `performance.now()`. */
  constructor(deadline: number, mostWork: number = Number.POSITIVE_INFINITY) {
    this.deadline = deadline;
    this.mostWork = mostWork;
  }

  step(nodes: number): void {
    if (++this.steps % CHECK_EVERY !== 0) return;
    if (this.steps + nodes > this.mostWork) throw new Exhausted("work");
    if (performance.now() > this.deadline) throw new Exhausted("time");
  }
}

/** Swallows the end of a budget, and nothing else. */
export function outOfWork(error: unknown): undefined {
  if (error instanceof Exhausted && error.resource === "work") return undefined;
  throw error;
}
