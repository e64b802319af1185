import type { Bounds, Fact, Profile, Verdict } from "../analysis/result.ts";
import { printable, printableLine } from "./escape.ts";
import { alignedTable, hang, indent, lines, paragraphs } from "./layout.ts";
import type { Report, ReportedResult, Subject } from "./report.ts";
import { columns, location } from "./source-line.ts";
import { PLAIN, type Style } from "./style.ts";
import {
  boundList,
  headline,
  notReproducedSentence,
  profileTables,
  remarks,
  replayCommand,
  shownInput,
  shownViolation,
  summary,
  VERDICT_SIGNS,
  wasReplayed,
} from "./wording.ts";

const WIDTH = 80;

const COLOURS: Readonly<Record<Verdict, "red" | "green" | "cyan" | "yellow">> = {
  refuted: "red",
  proved: "green",
  bounded: "cyan",
  found: "green",
  vacuous: "yellow",
  unknown: "yellow",
};

/** The report's errors are only counted: `renderDiagnostic` shows them. */
export function renderText(report: Report, style: Style = PLAIN): string {
  return paragraphs(...report.results.map((result) => renderResult(result, style)), renderEnding(report, style));
}

export function renderResult(result: ReportedResult, style: Style): string {
  const { verdict, savedTo, profile } = result;
  const label = `${VERDICT_SIGNS[verdict]} ${verdict.toUpperCase().padEnd(7)}`;
  const listed = [...(result.facts ?? []).map(renderFact), ...boundList(result.bounds).map(printableLine)];
  const input = shownInput(result);
  const again = savedTo ? ` Run it again: ${printableLine(replayCommand(savedTo))}` : "";
  const body = paragraphs(
    lines(printable(headline(result)), indent(lines(...listed))),
    input && lines(input.caption, indent(input.text, input.caption ? 2 : 0)),
    shownViolation(result),
    lines(...remarks(result).map(printable), wasReplayed(result) && style.dim(`Replayed concretely.${again}`)),
    profile && renderProfile(profile),
  );
  return lines(title(label, style[COLOURS[verdict]], result, style), indent(body));
}

/** All that follows the results, for a caller that has printed each of them as it came. */
export function renderEnding(report: Report, style: Style): string {
  const stale = (report.notReproduced ?? []).map((subject) =>
    lines(title("- NOT REPRODUCED", style.green, subject, style), indent(notReproducedSentence(subject))),
  );
  return paragraphs(...stale, summary(report));
}

function title(label: string, colour: Style["red"], { name, at, origin }: Subject, style: Style): string {
  const shownName = printableLine(name);
  const place = at ? location(at) : printableLine(origin.file);
  const gap = " ".repeat(Math.max(2, WIDTH - columns(`${label}  ${shownName}${place}`)));
  return `${style.bold(colour(label))}  ${style.bold(shownName)}${gap}${style.dim(place)}`;
}

/** Facts in a row with the same bounds show them once, under the last. */
function renderFact({ text, verdict, bounds }: Fact, index: number, facts: readonly Fact[]): string {
  const checked = (within: Bounds): string => boundList(within).join(", ");
  const repeated = checked(facts[index + 1]?.bounds ?? {}) === checked(bounds);
  const limits = verdict === "bounded" && !repeated && printableLine(`(checked for ${checked(bounds)})`);
  return hang(`${VERDICT_SIGNS[verdict]} ${verdict.padEnd(7)}  `, lines(printableLine(text), limits));
}

function renderProfile(profile: Profile): string {
  return paragraphs(...profileTables(profile).map((table) => printable(alignedTable(table))));
}
