import picocolors from "picocolors";

export type Style = ReturnType<typeof picocolors.createColors>;

export const PLAIN: Style = picocolors.createColors(false);

/** Colour only on a terminal that wants it, which Node judges by NO_COLOR and TERM. */
export function styleFor(stream: NodeJS.WriteStream): Style {
  return picocolors.createColors(stream.isTTY === true && stream.hasColors());
}
