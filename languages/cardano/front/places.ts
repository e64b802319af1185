import { asData } from "../../../src/core/type.ts";
import type { Layout } from "../../pir/views/layout.ts";
import { ledgerDatatype } from "../library/modules.ts";
import type { Place } from "../setting.ts";

const DEEPEST = 3;
const LEDGER_KINDS = ["Address", "Credential", "OutputRef"] as const;

/** The parts of a datum, redeemer or parameter that its schema names. Only its own constructors are told apart. */
export function placesIn(text: string, layout: Layout, depth = 0): Place[] {
  const datatype = asData(layout.type)?.datatype;
  const ledgerKind = LEDGER_KINDS.find((name) => datatype === ledgerDatatype(name));
  if (ledgerKind) return [{ text, kind: ledgerKind }];
  if (layout.kind === "bytes" || layout.kind === "integer") return [{ text, kind: layout.kind }];
  if (layout.kind === "list") return layout.item.kind === "bytes" ? [{ text, kind: "list of bytes" }] : [];
  if (layout.kind === "wrapped") return placesIn(text, layout.inner, depth);
  if (depth === DEEPEST) return [];
  if (layout.kind === "tuple")
    return layout.items.flatMap((item, index) => placesIn(`${text}.${index}`, item, depth + 1));
  if (layout.kind !== "tagged" || (depth > 0 && layout.alternatives.length > 1)) return [];
  return layout.alternatives.flatMap(({ variant, fields }) =>
    fields.flatMap((field, index) => placesIn(`${text}.${variant.fields[index].name ?? index}`, field, depth + 1)),
  );
}
