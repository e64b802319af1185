import type { EntryOutline, Outline } from "../core/language.ts";
import { markdownBlock, printable, printableLine, shellPath } from "./escape.ts";
import { hang, indent, lines, paragraphs } from "./layout.ts";
import { location } from "./source-line.ts";
import { PLAIN, type Style } from "./style.ts";

function sections({ entries, types, properties }: Outline): (readonly [title: string, body: string])[] {
  const all = [
    ["Entry points", lines(...entries.map(renderEntry)) || "none"],
    ["Types", lines(...types.map(({ declaration }) => printable(declaration)))],
    ["Properties", lines(...properties.map(({ kind, name, entry }) => printableLine(`${kind} ${name} of ${entry}`)))],
  ] as const;
  return all.filter(([, body]) => body !== "");
}

function renderEntry({ name, type, parameters, isDefault, details = {}, at }: EntryOutline): string {
  const notes = [at && location(at), isDefault && "the default"].filter(Boolean).join(", ");
  const facts = [
    ...parameters.map((parameter) => `${parameter.name} : ${parameter.type}`),
    ...Object.entries(details).map(([key, value]) => `${key}: ${value}`),
  ];
  return lines(
    hang(`${printableLine(name)} : `, printable(type)) + (notes && `   -- ${notes}`),
    indent(lines(...facts.map(printableLine)), 4),
  );
}

export function renderOutlineText(outline: Outline, style: Style = PLAIN): string {
  return paragraphs(...sections(outline).map(([title, body]) => lines(style.bold(title), indent(body))));
}

export function renderOutlineMarkdown(outline: Outline): string {
  return paragraphs(...sections(outline).flatMap(([title, body]) => [`## ${title}`, markdownBlock(body, "haskell")]));
}

export function renderCreated(file: string): string {
  return printableLine(`Wrote ${file}. Edit it, then run: pirou check ${shellPath(file)}`);
}
