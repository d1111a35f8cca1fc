// A text file in CodeMirror.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { type Diagnostic, Severity } from "@proto/common_pb";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { TextInput } from "@/api/input";
import { FileButton } from "./controls";
import { editorTheme } from "./editor_theme";
import { dropTarget } from "./files";
import { Notice } from "./layout";
import { useEffectOf } from "./task";

const MOST_MB = 20;

interface Props {
  label: string;
  input: TextInput;
  onChange(input: TextInput): void;
  /** Called for Ctrl-Enter. */
  onRun?(): void;
  language?: Extension;
  diagnostics?: Diagnostic[];
}

/** Marks the word at a diagnostic's place. */
function markOf(text: Text, { line, column, severity, message, hint }: Diagnostic) {
  const row = text.line(Math.min(Math.max(line, 1), text.lines));
  const before = [...row.text].slice(0, Math.max(column - 1, 0)).join("").length;
  const length = /^([^\s()]+|.)?/.exec(row.text.slice(before))?.[0].length ?? 0;
  return {
    from: row.from + before,
    to: row.from + before + length,
    severity: severity === Severity.WARNING ? ("warning" as const) : ("error" as const),
    message: hint ? `${message}; ${hint}` : message,
  };
}

// Left to itself, Chromium types over a coloured selection with an inline style, which the content
// security policy refuses.
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || data === null || view.state.selection.main.empty)
      return false;
    view.dispatch(view.state.replaceSelection(data), {
      userEvent: "input.type",
      scrollIntoView: true,
    });
    return true;
  },
});

async function textOf(file: File) {
  if (file.size > MOST_MB << 20) throw new Error(`an editor takes at most ${MOST_MB} MB`);
  const stream = file.name.endsWith(".gz")
    ? file.stream().pipeThrough(new DecompressionStream("gzip"))
    : file.stream();
  const text = await new Response(stream).text();
  if (text.includes("\0")) throw new Error("it is not text in UTF-8");
  return text.replace(/\r\n?/g, "\n");
}

export function Editor(props: Props) {
  const { label, input, diagnostics } = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>();
  const shown = useRef(input.text);
  const latest = useRef(props);
  latest.current = props;
  const [refusal, setRefusal] = useState("");

  useLayoutEffect(() => {
    // In a shadow root the styles need no <style>, which the content security policy forbids.
    const root = host.current?.attachShadow({ mode: "open" });
    const run = () => {
      latest.current.onRun?.();
      return true;
    };
    const extensions = [
      lineNumbers(),
      history(),
      bracketMatching(),
      keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap]),
      editorTheme,
      typeOverSelection,
      latest.current.language ?? [],
      EditorView.contentAttributes.of({ "aria-label": latest.current.label }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        const text = docChanged ? state.doc.toString() : shown.current;
        if (text === shown.current) return;
        shown.current = text;
        latest.current.onChange({ name: latest.current.input.name, text });
      }),
    ];
    view.current = new EditorView({ doc: shown.current, extensions, parent: root, root });
    return () => view.current?.destroy();
  }, []);

  // As an edit, so that Ctrl-Z brings back what a file has replaced.
  useLayoutEffect(() => {
    if (input.text === shown.current) return;
    shown.current = input.text;
    view.current?.dispatch({
      changes: { from: 0, to: view.current.state.doc.length, insert: input.text },
      selection: { anchor: 0 },
      scrollIntoView: view.current.scrollDOM.scrollTop > 0,
    });
  }, [input.text]);

  useEffectOf([diagnostics], () => {
    if (!view.current) return;
    const { state } = view.current;
    const marks = (diagnostics ?? []).map((found) => markOf(state.doc, found));
    view.current.dispatch(setDiagnostics(state, marks));
  });

  const open = (file: File) =>
    textOf(file).then(
      (text) => {
        setRefusal("");
        props.onChange({ name: file.name.replace(/\.gz$/, ""), text });
      },
      (error: Error) => setRefusal(`${file.name} cannot be opened: ${error.message}.`),
    );

  return (
    <section class="editor" {...dropTarget(open)}>
      <header>
        <h2>{label}</h2>
        <span class="muted small">{input.name}</span>
        <FileButton label="Open" kind="quiet" onFile={open} />
      </header>
      {refusal && <Notice tone="bad">{refusal}</Notice>}
      <div ref={host} class="text" />
    </section>
  );
}
