import type { ComponentChildren } from "preact";
import type { Call } from "@/api/commands";
import type { TextInput } from "@/api/input";
import { Editor } from "./editor";
import { dataLanguage } from "./editor_theme";
import { ExampleSelect } from "./example_select";
import { SameCall } from "./same_call";
import { Workbench } from "./workbench";

interface Props {
  label: string;
  file: TextInput;
  examples: Record<string, TextInput>;
  /** For an edit, and for an example, which has a `path`. */
  onChange(file: TextInput): void;
  controls: ComponentChildren;
  call: Call;
  isWide?: boolean;
  children: ComponentChildren;
}

/** A workbench whose one input is a file of data. */
export const FileWorkbench = ({
  label,
  file,
  examples,
  onChange,
  controls,
  call,
  ...rest
}: Props) => (
  <Workbench
    controls={
      <>
        <ExampleSelect
          examples={examples}
          isShown={({ text }) => text === file.text}
          onPick={onChange}
        />
        {controls}
      </>
    }
    inputs={
      <>
        <Editor label={label} input={file} language={dataLanguage} onChange={onChange} />
        <SameCall call={call} />
      </>
    }
    {...rest}
  />
);
