// The page's style sheet does not reach into an editor, but its variables do.
import { Decoration, EditorView, MatchDecorator, ViewPlugin } from "@codemirror/view";

export const editorTheme = EditorView.theme({
  "&": { height: "100%", fontSize: "12.5px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { caretColor: "var(--text)", padding: "8px 0" },
  ".cm-gutters": { background: "var(--card)", color: "var(--muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 8px 0 12px", opacity: 0.7 },
  ".cm-tooltip": { background: "var(--card)", border: "1px solid var(--line)" },
  ".cm-lintRange": { backgroundImage: "none", paddingBottom: 0, textUnderlineOffset: "3px" },
  ".cm-lintRange-error": { textDecoration: "underline wavy var(--bad)" },
  ".cm-lintRange-warning": { textDecoration: "underline wavy var(--warn)" },
  ".comment": { color: "var(--muted)" },
  ".section": { color: "var(--accent)", fontWeight: 600 },
  ".keyword": { color: "var(--series-3)" },
  ".variable": { color: "var(--good)" },
  ".number": { color: "var(--warn)" },
});

/** Colours what each named group of `pattern` matches with the class of that name. */
export function highlighting(pattern: RegExp) {
  const decorator = new MatchDecorator({
    regexp: pattern,
    decoration: ({ groups = {} }) =>
      Decoration.mark({ class: Object.keys(groups).find((name) => groups[name]) }),
  });
  return ViewPlugin.define(
    (view) => ({
      marks: decorator.createDeco(view),
      update(change) {
        this.marks = decorator.updateDeco(change, this.marks);
      },
    }),
    { decorations: ({ marks }) => marks },
  );
}

/** Suits JSON, BIF and the like. */
export const dataLanguage = highlighting(
  /(?<comment>\/\/.*)|(?<variable>"[^"]*")|(?<section>\b(?:network|variable|probability|node|potential|max|min|chance)\b)|(?<number>[-+]?\b\d[\d.]*\b)/g,
);
