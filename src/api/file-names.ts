/** At four bytes a character, this leaves room for suffixes within a file system's 255 bytes. */
const LONGEST_NAME = 48;

/** A user's name for something, as a file name that stays in its folder and needs no quoting. */
export function safeFileName(name: string): string {
  const kept = Array.from(name.replace(/[^\p{L}\p{N}_.-]/gu, "_")).slice(0, LONGEST_NAME);
  return kept.join("").replace(/^[.-]|^$/, "_");
}

/** The first of NAME, NAME-2, NAME-3, … that is available. */
export function availableName(name: string, isAvailable: (candidate: string) => boolean): string {
  const stem = safeFileName(name);
  let candidate = stem;
  for (let count = 2; !isAvailable(candidate); count++) candidate = `${stem}-${count}`;
  return candidate;
}
