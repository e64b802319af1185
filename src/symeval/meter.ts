/** Ends an evaluation that has used up its steps or its time. */
export class Exhausted extends Error {
  readonly resource: "work" | "time";

  constructor(resource: Exhausted["resource"]) {
    super(`Out of ${resource}.`);
    this.resource = resource;
  }
}

const CHECK_EVERY = 2048;

/** Counts evaluation steps. Unlike the deadline, the step limit is met at the same point on every run. */
export class Meter {
  steps = 0;
  private readonly deadline: number;
  private readonly mostSteps: number;

  /** The deadline is a time of `performance.now()`. */
  constructor(deadline: number, mostSteps: number = Number.POSITIVE_INFINITY) {
    this.deadline = deadline;
    this.mostSteps = mostSteps;
  }

  step(): void {
    if (++this.steps % CHECK_EVERY !== 0) return;
    if (this.steps > this.mostSteps) throw new Exhausted("work");
    if (performance.now() > this.deadline) throw new Exhausted("time");
  }
}
