import { format, parse } from "node:path";
import { extensionOf, isPropertyFile, PROPERTY_EXTENSION } from "../core/target.ts";

/** Whether people write such a file by hand, so that no output may replace it. */
export function isSourceFile(file: string): boolean {
  return isPropertyFile(file) || extensionOf(file) === ".pir";
}

/** NAME.props, whether or not it exists. */
export function propertyFileBeside(file: string): string {
  const { dir, name } = parse(file);
  return isPropertyFile(file) ? file : format({ dir, name, ext: PROPERTY_EXTENSION });
}
