import type { Fact } from "../analysis/result.ts";
import { renderDiagnostic } from "./diagnostic.ts";
import { markdownBlock, markdownCode, markdownText } from "./escape.ts";
import { lines, paragraphs, type Table } from "./layout.ts";
import type { Report, ReportedResult, Subject } from "./report.ts";
import { location } from "./source-line.ts";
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

export function renderMarkdown(report: Report): string {
  return paragraphs(
    "# pirou report",
    summary(report),
    ...report.results.map(renderResult),
    ...(report.notReproduced ?? []).map((subject) =>
      paragraphs(heading("NOT REPRODUCED", subject), notReproducedSentence(subject)),
    ),
    report.errors.length > 0 && "## Errors",
    ...report.errors.map((error) => markdownBlock(renderDiagnostic(error))),
  );
}

function renderResult(result: ReportedResult): string {
  const { verdict, savedTo, profile } = result;
  const input = shownInput(result);
  const violation = shownViolation(result);
  return paragraphs(
    heading(`${VERDICT_SIGNS[verdict]} ${verdict.toUpperCase()}`, result),
    markdownText(headline(result)),
    bullets([...(result.facts ?? []).map(renderFact), ...boundList(result.bounds).map(markdownText)]),
    input && paragraphs(input.caption, markdownBlock(input.text, result.transaction ? "text" : "haskell")),
    violation && markdownBlock(violation),
    ...remarks(result).map(markdownText),
    wasReplayed(result) && `Replayed concretely.${savedTo ? " Run it again:" : ""}`,
    savedTo && markdownBlock(replayCommand(savedTo), "sh"),
    ...(profile ? profileTables(profile).map(table) : []),
  );
}

function heading(label: string, { name, kind, entry, at, origin }: Subject): string {
  const place = markdownCode(at ? location(at) : origin.file);
  return paragraphs(`## ${label}: ${markdownText(name)}`, `A ${kind} property of ${markdownCode(entry)}, in ${place}.`);
}

function renderFact({ text, verdict, bounds }: Fact): string {
  const limits = verdict === "bounded" ? `, checked for ${boundList(bounds).join(", ")}` : "";
  return `${markdownCode(text)}: ${verdict}${markdownText(limits)}`;
}

function bullets(items: readonly string[]): string {
  return lines(...items.map((item) => `- ${item}`));
}

function table([header, ...rows]: Table): string {
  const row = (cells: Table[number]): string => `| ${cells.map((cell) => markdownText(String(cell))).join(" | ")} |`;
  return lines(row(header), row(header.map(() => "---")), ...rows.map(row));
}
