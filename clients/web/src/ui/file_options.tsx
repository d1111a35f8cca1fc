// What a note or a refusal may ask for, under the names that it uses: the command line's.
import { type Choice, Select, TextField } from "./controls";

/** By its label, a field's placeholder or its choices. */
type Fields = Record<string, string | readonly Choice[]>;

/** What was typed or chosen, by the field's label. */
export type Given<F extends Fields> = Partial<Record<keyof F, string>>;

interface Props<F extends Fields> {
  fields: F;
  given: Given<F>;
  onChange(given: Given<F>): void;
}

export const FileOptions = <F extends Fields>({ fields, given, onChange }: Props<F>) => (
  <details class="options" open={Object.keys(given).length > 0 || undefined}>
    <summary>How to read the file</summary>
    <div class="toolbar">
      {Object.entries(fields).map(([label, field]) => {
        const control = {
          label,
          value: given[label] ?? "",
          onChange: (value: string) => onChange({ ...given, [label]: value }),
        };
        return typeof field === "string" ? (
          <TextField key={label} placeholder={field} {...control} />
        ) : (
          <Select key={label} choices={[["", "Worked out"], ...field]} {...control} />
        );
      })}
    </div>
  </details>
);
