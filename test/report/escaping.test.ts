import { expect, test } from "@jest/globals";
import { execa } from "execa";
import { renderDiagnostic } from "../../src/report/diagnostic.ts";
import { markdownBlock, markdownCode, markdownText, shellPath } from "../../src/report/escape.ts";
import { renderJson } from "../../src/report/json.ts";
import { renderMarkdown } from "../../src/report/markdown.ts";
import { renderOutlineText } from "../../src/report/outline.ts";
import { reportOf } from "../../src/report/report.ts";
import { renderText } from "../../src/report/text.ts";
import { at, REFUTED, resultWithText } from "./samples.ts";

const CONTROLS = "a\u001b[2J\u009b\u0007\u202eb";
const withControls = reportOf([resultWithText(CONTROLS)]);

test.each([
  ["text", renderText(withControls)],
  ["Markdown", renderMarkdown(withControls)],
  ["JSON", renderJson(withControls)],
  [
    "a diagnostic",
    renderDiagnostic({
      message: CONTROLS,
      labels: [{ at: at(CONTROLS, CONTROLS, CONTROLS), text: CONTROLS }],
      help: CONTROLS,
    }),
  ],
  [
    "an outline",
    renderOutlineText({
      entries: [{ name: CONTROLS, type: CONTROLS, parameters: [{ name: CONTROLS, type: CONTROLS }] }],
      types: [{ declaration: CONTROLS }],
      properties: [{ name: CONTROLS, kind: "witness", entry: CONTROLS }],
    }),
  ],
])("no terminal control survives in %s", (_, output) => {
  expect(output).toContain("\\u001b");
  expect(output.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
});

test("JSON still reads back as it was", () => {
  expect(JSON.parse(renderJson(withControls))).toEqual(withControls);
});

test("a line break in a name cannot pose as a verdict", () => {
  expect(renderText(reportOf([resultWithText("x\n✓ PROVED y")]))).not.toMatch(/^✓/m);
});

test("Markdown syntax stays text", () => {
  expect(markdownText("<b>*a* [b](c) | _d_ only_our_token")).toBe(
    "\\<b\\>\\*a\\* \\[b\\](c) \\| \\_d\\_ only_our_token",
  );
  expect(markdownCode("a`b")).toBe("`` a`b ``");
  expect(markdownBlock("```\n# title")).toBe("````text\n```\n# title\n````");
  const prose = renderMarkdown(reportOf([resultWithText("<img>")])).replace(/```[\s\S]*?```|`.*?`/g, "");
  expect(prose).not.toContain("<img>");
});

test("a Markdown finding has the verdict, the input and the command", () => {
  const markdown = renderMarkdown(reportOf([REFUTED]));
  expect(markdown).toContain("## ✗ REFUTED: claim\n\nA necessity property of `validator`, in `policy.props:1`.");
  expect(markdown).toContain("```haskell\ntx = Tx { mint = [],\n");
  expect(markdown).toContain("```sh\npirou replay .pirou/claim.json\n```");
});

test.each(["plain/path.json", "my file", "it's", "$HOME `x` *", "~"])(
  "a shell reads %s back as it is",
  async (path) => {
    expect((await execa("sh", ["-c", `printf %s ${shellPath(path)}`])).stdout).toBe(path);
  },
);

test("a path is never taken for a flag", () => {
  expect(shellPath("-x.props")).toBe("./-x.props");
});
