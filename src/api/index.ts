/** The library: `import { check, necessity } from "pirou"`. */
export type { Bounds, Fact, Inputs, Profile, Verdict, Violation } from "../analysis/result.ts";
export { type Diagnostic, DiagnosticError } from "../core/diagnostic.ts";
export type { Outline } from "../core/language.ts";
export { renderDiagnostic } from "../report/diagnostic.ts";
export { renderJson } from "../report/json.ts";
export { renderMarkdown } from "../report/markdown.ts";
export { exitCode, type Origin, type Report, type ReportedResult } from "../report/report.ts";
export { renderText } from "../report/text.ts";
export { type CheckOptions, check } from "./check.ts";
export { type InitOptions, init } from "./init.ts";
export { inspect } from "./inspect.ts";
export type { ReportOptions, RunOptions, SolveOptions } from "./options.ts";
export { replay } from "./replay.ts";
export {
  type NecessityOptions,
  necessity,
  type SufficiencyOptions,
  sufficiency,
  type WitnessOptions,
  witness,
} from "./solve.ts";
