import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "@jest/globals";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "pirou-test-")));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** A new empty folder, removed when the test file ends. */
export function scratchFolder() {
  return mkdtempSync(join(scratch, "folder-"));
}
