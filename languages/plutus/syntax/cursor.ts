import type { Source, Span } from "../../../src/core/source.ts";
import { type Bracket, type List, readSExprs, type SExpr, SExprError } from "../../../src/smt/sexpr.ts";
import { rejectAt } from "../errors.ts";
import { isName, PLUTUS_TEXT } from "./tokens.ts";

/** Reads the items between one pair of brackets, left to right. */
export class Cursor {
  private readonly source: Source;
  private readonly items: readonly SExpr[];
  /** Where the closing bracket is. */
  private readonly limit: number;
  private index = 0;

  private constructor(source: Source, items: readonly SExpr[], limit: number) {
    this.source = source;
    this.items = items;
    this.limit = limit;
  }

  static over(source: Source): Cursor {
    try {
      return new Cursor(source, readSExprs(source.text, PLUTUS_TEXT), source.text.trimEnd().length);
    } catch (error) {
      if (!(error instanceof SExprError)) throw error;
      return rejectAt({ source, start: error.offset, end: error.offset + 1 }, error.message);
    }
  }

  get done(): boolean {
    return this.index >= this.items.length;
  }

  peek(ahead = 0): SExpr | undefined {
    return this.items[this.index + ahead];
  }

  /** The text of an upcoming atom, or "" for anything else. */
  word(ahead = 0): string {
    const item = this.peek(ahead);
    return item?.kind === "atom" ? item.text : "";
  }

  opens(bracket: Bracket): boolean {
    const item = this.peek();
    return item?.kind === "list" && item.bracket === bracket;
  }

  /** The next item's first token. A whole list could be the rest of the file. */
  get span(): Span {
    const item = this.peek();
    const start = item?.start ?? this.limit;
    return { source: this.source, start, end: item && item.kind !== "list" ? item.end : start + 1 };
  }

  fail(message: string): never {
    return rejectAt(this.span, message);
  }

  expected(what: string): never {
    return this.fail(`Expected ${what}.`);
  }

  /** Consumes the next item and gives `result`, unless that is missing. */
  take<T>(result: T | undefined, what: string): T {
    if (result === undefined) this.expected(what);
    this.index++;
    return result;
  }

  accept(word: string): boolean {
    if (this.word() !== word) return false;
    this.index++;
    return true;
  }

  expect(word: string): void {
    if (!this.accept(word)) this.expected(`\`${word}\``);
  }

  oneOf<Word extends string>(...words: readonly Word[]): Word {
    const next = this.word();
    const found = words.find((word) => word === next);
    return found ? this.take(found, "") : this.expected(`one of ${words.map((word) => `\`${word}\``).join(", ")}`);
  }

  matching(pattern: RegExp, what: string): string {
    return this.take(pattern.test(this.word()) ? this.word() : undefined, what);
  }

  name(): string {
    return this.take(isName(this.word()) ? this.word() : undefined, "a name");
  }

  /** A cursor on the items of the next list. The caller calls `close` on it. */
  enter(bracket: Bracket, what = `\`${bracket}\``): Cursor {
    const list = this.take(this.opens(bracket) ? (this.peek() as List) : undefined, what);
    return new Cursor(this.source, list.items, list.end - 1);
  }

  /** Gives `result` if every item has been read. */
  close<T>(result: T): T {
    return this.done ? result : this.fail("Nothing more is expected here.");
  }

  /** Whether a comma-separated list goes on after `count` items. */
  hasMore(count: number): boolean {
    if (this.done) return false;
    if (count > 0) this.expect(",");
    return true;
  }

  separated<T>(read: (cursor: Cursor) => T): T[] {
    const results: T[] = [];
    while (this.hasMore(results.length)) results.push(read(this));
    return results;
  }

  rest<T>(read: (cursor: Cursor) => T): T[] {
    const results: T[] = [];
    while (!this.done) results.push(read(this));
    return results;
  }
}
