import picocolors from "picocolors";

export type Style = ReturnType<typeof picocolors.createColors>;

export const PLAIN: Style = picocolors.createColors(false);

/** Colour only on a terminal that wants it, which Node judges by NO_COLOR and TERM. */
export function styleFor(stream: { readonly isTTY?: boolean; hasColors(): boolean }): Style {
  return picocolors.createColors(stream.isTTY === true && stream.hasColors());
}
