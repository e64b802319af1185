import { setMaxListeners } from "node:events";
import { explain } from "../analysis/describe.ts";
import type { Result } from "../analysis/result.ts";
import { type Diagnostic, DiagnosticError } from "../core/diagnostic.ts";
import { type Report, type ReportedResult, reportOf, type Subject } from "../report/report.ts";
import { boundList } from "../report/wording.ts";
import { Lane, type Limit, Stopped } from "./lane.ts";
import { diagnosticOf, mistake } from "./mistake.ts";
import { checkOptions, DEFAULTS, type SolveOptions, targetFlags } from "./options.ts";
import type { Loading } from "./programs.ts";
import type { ArgumentOf, OperationName, ValueOf } from "./protocol.ts";

/** The analysis watches the timeout itself and can say more. It gets this much longer before it is killed. */
const GRACE_SECONDS = 2;

/** One call of the API: its lanes, and what it has found so far. */
export class Run {
  readonly options: SolveOptions;
  readonly timeout: number;
  private readonly results: ReportedResult[] = [];
  readonly errors: Diagnostic[] = [];
  readonly firstLane: Lane;
  private readonly lanes: Lane[];

  constructor(options: SolveOptions) {
    this.options = options;
    this.timeout = options.timeout ?? DEFAULTS.timeout;
    this.firstLane = new Lane(options);
    this.lanes = [this.firstLane];
  }

  /** Nothing that the work starts outlives it. */
  async perform<T>(work: (run: Run) => Promise<T>): Promise<T> {
    checkOptions(this.options);
    // Each lane listens.
    if (this.options.signal) setMaxListeners(0, this.options.signal);
    try {
      return await work(this);
    } finally {
      await Promise.all(this.lanes.map((lane) => lane.close()));
    }
  }

  /** Never rejects: a mistake that ends the whole run joins the errors, beside the results so far. */
  async report(work: (run: Run) => Promise<void>): Promise<Report> {
    await this.perform(work).catch((error: unknown) => this.note(error));
    const report = reportOf(this.results, this.errors);
    return this.options.signal?.aborted ? { ...report, interrupted: true } : report;
  }

  /**
   * Shares the items among the lanes. An item that fails becomes an error, and the others go on. Values and errors
   * come in the order of the items, whichever lane is faster; `onValue` sees each as early as that allows.
   */
  async each<Item, Value>(
    items: readonly Item[],
    work: (item: Item, lane: Lane) => Promise<Value>,
    onValue?: (value: Value) => void,
  ): Promise<Value[]> {
    const width = Math.min(this.options.jobs ?? DEFAULTS.jobs, items.length);
    while (this.lanes.length < width) this.lanes.push(new Lane(this.options));
    const queue = items.entries();
    const outcomes: PromiseSettledResult<Value>[] = [];
    const values: Value[] = [];
    let next = 0;
    const handOver = (outcome: PromiseSettledResult<Value>): void => {
      if (outcome.status === "rejected") {
        this.note(outcome.reason);
      } else {
        values.push(outcome.value);
        onValue?.(outcome.value);
      }
    };
    const drain = async (lane: Lane): Promise<void> => {
      for (const [index, item] of queue) {
        [outcomes[index]] = await Promise.allSettled([work(item, lane)]);
        while (outcomes[next]) handOver(outcomes[next++]);
      }
    };
    // If `onValue` throws, the other lanes must come to rest before the run closes them.
    const drains = this.lanes.map(drain);
    await Promise.allSettled(drains);
    await Promise.all(drains);
    return values;
  }

  /** An operation that only reads a file. A short timeout is meant for solving, so it does not apply here. */
  async load<Name extends OperationName>(
    lane: Lane,
    name: Name,
    argument: ArgumentOf<Name> & Loading,
  ): Promise<ValueOf<Name>> {
    const seconds = Math.max(this.timeout, DEFAULTS.timeout);
    try {
      return await lane.call(name, { ...argument, target: targetFlags(this.options) }, seconds);
    } catch (error) {
      if (!(error instanceof Stopped) || error.limit === "interrupt") throw error;
      const { reason, advice } = this.explain(error.limit, seconds);
      throw mistake(`Cannot load ${argument.file}. ${reason}`, error.limit === "memory" ? advice : undefined);
    }
  }

  /** An operation on one property. If it has to be stopped, its verdict is `unknown`. */
  async decide<Name extends "solve" | "replay">(
    lane: Lane,
    subject: Subject,
    name: Name,
    argument: ArgumentOf<Name>,
  ): Promise<ValueOf<Name> | Result> {
    const start = performance.now();
    try {
      return await lane.call(name, argument, this.timeout + GRACE_SECONDS);
    } catch (error) {
      if (!(error instanceof Stopped)) throw locatedAt(subject, error);
      const { reason, advice } = this.explain(error.limit, this.timeout);
      const reached = boundList(error.bounds).join(", ");
      return {
        ...subject,
        verdict: "unknown",
        inputs: {},
        bounds: {},
        assumptions: [],
        reason: reached ? `${reason} The search had reached ${reached}.` : reason,
        advice,
        seconds: (performance.now() - start) / 1000,
      };
    }
  }

  publish(result: ReportedResult): void {
    this.results.push(result);
    this.options.onResult?.(result);
  }

  /** An interrupt is nobody's mistake. */
  private note(error: unknown): void {
    if (!(error instanceof Stopped)) this.errors.push(diagnosticOf(error));
  }

  private explain(limit: Limit, seconds: number): Pick<Result, "reason" | "advice"> {
    if (limit === "interrupt") return { reason: "Interrupted before it finished." };
    if (limit !== "memory") return explain({ kind: limit }, seconds);
    const memory = this.options.memory ?? DEFAULTS.memory;
    return { reason: `Out of memory at ${memory} MB.`, advice: `Try --memory ${2 * memory}.` };
  }
}

/** Among many properties, a solver's failure has to say which one it met. */
function locatedAt({ at }: Subject, error: unknown): DiagnosticError {
  const diagnostic = diagnosticOf(error);
  const needsPlace = at !== undefined && diagnostic.labels.length === 0;
  return new DiagnosticError(
    needsPlace ? { ...diagnostic, labels: [{ at, text: "while checking this" }] } : diagnostic,
  );
}
