import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { isSourceFile } from "../api/file-kinds.ts";
import { mistake, onDisk } from "../api/mistake.ts";
import { SAVE_FOLDER, type SolveOptions } from "../api/options.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import type { Outline } from "../core/language.ts";
import { renderDiagnostic } from "../report/diagnostic.ts";
import { markdownText } from "../report/escape.ts";
import { renderJson } from "../report/json.ts";
import { paragraphs } from "../report/layout.ts";
import { renderMarkdown } from "../report/markdown.ts";
import { renderCreated, renderOutlineMarkdown, renderOutlineText } from "../report/outline.ts";
import { EXIT, exitCode, REPORT_VERSION, type Report, type ReportedResult, reportOf } from "../report/report.ts";
import { PLAIN, type Style, styleFor } from "../report/style.ts";
import { renderEnding, renderResult, renderText } from "../report/text.ts";
import { summary } from "../report/wording.ts";
import { interruptSignal } from "./streams.ts";

export const FORMATS = ["text", "json", "markdown"] as const;

interface OutputFlags {
  readonly format: (typeof FORMATS)[number];
  readonly out?: string;
  readonly requireProof?: boolean;
}

type Renderings = Readonly<Record<OutputFlags["format"], (style: Style) => string>>;

/** Text on standard output is printed result by result. Any other output is one document, written at the end. */
export async function printReport(flags: OutputFlags, run: (options: SolveOptions) => Promise<Report>): Promise<void> {
  const isLive = flags.format === "text" && flags.out === undefined;
  const style = styleFor(process.stdout);
  const onResult = (result: ReportedResult): void => printLine(process.stdout, `${renderResult(result, style)}\n`);
  // A bad path should not cost the user a whole run.
  if (flags.out !== undefined) writeOut(flags.out, "", "a");

  const report = await run({ ...flags, saveTo: SAVE_FOLDER, signal: interruptSignal(), ...(isLive && { onResult }) });

  process.exitCode = exitCode(report, flags);
  printErrors(report.errors);
  const isOnlyErrors = report.results.length === 0 && !report.notReproduced?.length && !report.interrupted;
  if (isLive) return isOnlyErrors ? undefined : printLine(process.stdout, renderEnding(report, style));
  emit(flags, {
    text: () => paragraphs(...report.errors.map((error) => renderDiagnostic(error)), renderText(report)),
    json: () => renderJson(report),
    markdown: () => renderMarkdown(report),
  });
  if (flags.out !== undefined) printLine(process.stderr, summary(report));
}

export function printOutline(flags: OutputFlags, outline: Outline): void {
  emit(flags, {
    text: (style) => renderOutlineText(outline, style),
    json: () => renderJson({ version: REPORT_VERSION, ...outline }),
    markdown: () => renderOutlineMarkdown(outline),
  });
}

export function printCreated(flags: OutputFlags, file: string): void {
  emit(flags, {
    text: () => renderCreated(file),
    json: () => renderJson({ version: REPORT_VERSION, created: file }),
    markdown: () => markdownText(renderCreated(file)),
  });
}

/** A mistake that left a command with nothing else to print. */
export function printFailure(error: Diagnostic, asJson: boolean): void {
  process.exitCode = EXIT.badInput;
  printErrors([error]);
  if (asJson) printLine(process.stdout, renderJson(reportOf([], [error])));
}

function printErrors(errors: readonly Diagnostic[]): void {
  const rendered = errors.map((error) => renderDiagnostic(error, styleFor(process.stderr)));
  if (errors.length > 0) printLine(process.stderr, paragraphs(...rendered));
}

function emit({ format, out }: OutputFlags, renderings: Renderings): void {
  if (out === undefined) printLine(process.stdout, renderings[format](styleFor(process.stdout)));
  else writeOut(out, `${renderings[format](PLAIN)}\n`, "w");
}

function writeOut(file: string, text: string, flag: "a" | "w"): void {
  if (isSourceFile(file))
    throw mistake(`--out would overwrite the source file ${file}.`, "Name a report file after --out.");
  onDisk(`write ${file}`, () => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { flag });
  });
}

function printLine(stream: NodeJS.WriteStream, text: string): void {
  stream.write(`${text}\n`);
}
