import { type Datatype, dataType } from "../../../src/core/type.ts";
import { lazy } from "../../pir/elaborate/lazy.ts";
import { Module } from "../../pir/module.ts";
import { defineConversions } from "../../pir/views/conversions.ts";
import { BYTES_LAYOUT, INTEGER_LAYOUT, type Layout, mapLayout, wrappedLayout } from "../../pir/views/layout.ts";
import type { SpecialLayouts } from "../../pir/views/type-layout.ts";
import type { PlutusVersion } from "../../plutus/versions.ts";
import { cardanoModules, ledgerDatatype, ledgerDefinition } from "./modules.ts";

/** The layouts of the ledger's types that do not follow from their declarations. */
export function ledgerLayouts(version: () => PlutusVersion): SpecialLayouts {
  return (datatype) => {
    if (datatype === ledgerDatatype("Value")) return valueLayout(datatype);
    if (datatype !== ledgerDatatype("OutputRef")) return undefined;
    const fields = [version() === "V3" ? BYTES_LAYOUT : wrappedLayout(BYTES_LAYOUT), INTEGER_LAYOUT];
    return {
      kind: "tagged",
      type: dataType(datatype),
      alternatives: [{ variant: datatype.constructors[0], index: 0, fields }],
    };
  };
}

function valueLayout(value: Datatype): Layout {
  const inner = mapLayout(BYTES_LAYOUT, mapLayout(BYTES_LAYOUT, INTEGER_LAYOUT));
  const [from, to] = ["valueFromMap", "valueToMap"].map(ledgerDefinition);
  return { kind: "converted", type: dataType(value), inner, from, to };
}

/** The Cardano library, with `fromData` and `toData` as a script of that version needs them. */
export function cardanoLibraryFor(version: () => PlutusVersion): readonly Module[] {
  const conversions = new Module("Cardano");
  defineConversions(conversions, ledgerLayouts(version));
  return [...cardanoModules(), conversions];
}

/** What `import Cardano` gives where there is no compiled script. */
export const cardanoLibrary: () => readonly Module[] = lazy(() => cardanoLibraryFor(() => "V3"));
