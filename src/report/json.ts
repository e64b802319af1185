import { printable } from "./escape.ts";

/** JSON that is safe to print: `JSON.stringify` alone leaves some terminal controls as they are. */
export function renderJson(value: object): string {
  return printable(JSON.stringify(value, undefined, 2));
}
