import { useState } from "preact/hooks";
import { Select } from "./controls";

interface Props<Example> {
  examples: Record<string, Example>;
  /** Whether the page still shows this example. */
  isShown(example: Example): boolean;
  onPick(example: Example): void;
}

export function ExampleSelect<Example>({ examples, isShown, onPick }: Props<Example>) {
  const [, redraw] = useState({});
  const shown = Object.entries(examples).find(([, example]) => isShown(example))?.[0];
  const pick = (name: string) => {
    const example = examples[name];
    if (example && (shown || confirm("Replace your own input with this example?"))) onPick(example);
    else redraw({}); // So that the list shows what it did before.
  };
  const own = shown ? [] : [["", "Your own"] as const];
  const choices = [...own, ...Object.keys(examples)];
  return <Select label="Example" value={shown ?? ""} choices={choices} onChange={pick} />;
}
