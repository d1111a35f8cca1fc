// Choosing an algorithm and its options, from what the server lists.
import { type Algorithm, CatalogService } from "@proto/catalog_pb";
import { clientOf } from "@/api/client";
import { Select, TextField } from "./controls";
import { useQuery } from "./task";

export function useAlgorithms(kind: string) {
  const list = useQuery(
    (signal) => clientOf(CatalogService).listAlgorithms({ kind }, { signal }),
    [kind],
  );
  return list.result?.algorithms ?? [];
}

interface SelectProps {
  label: string;
  algorithms: Algorithm[];
  /** Empty for the default. */
  value: string;
  onChange(name: string): void;
}

export function AlgorithmSelect({ algorithms, ...rest }: SelectProps) {
  const names = algorithms.map(({ name }) => name).filter((name) => name !== "auto");
  return <Select choices={[["", "Automatic"], ...names]} {...rest} />;
}

interface OptionsProps {
  algorithm: Algorithm | undefined;
  values: Record<string, string>;
  onChange(values: Record<string, string>): void;
}

export const withoutEmpty = (values: Record<string, string>) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== ""));

export function AlgorithmOptions({ algorithm, values, onChange }: OptionsProps) {
  if (!algorithm?.options.length) return null;
  const fields = algorithm.options.map(({ name, help, choices, defaultText }) => {
    const control = {
      label: name,
      value: values[name] ?? "",
      onChange: (value: string) => onChange(withoutEmpty({ ...values, [name]: value })),
    };
    const others = choices.filter((choice) => choice !== defaultText);
    return choices.length > 0 ? (
      <Select key={name} choices={[["", defaultText], ...others]} {...control} />
    ) : (
      <TextField key={name} help={help} placeholder={defaultText} {...control} />
    );
  });
  return (
    <details class="options">
      <summary>Options of {algorithm.name}</summary>
      <p class="muted small">{algorithm.help}</p>
      <div class="toolbar">{fields}</div>
    </details>
  );
}

interface ChoiceProps {
  label: string;
  /** As `lyceum list` takes it. */
  kind: string;
  /** One that does not suit the page. */
  without?: string;
  value: string;
  options: Record<string, string>;
  onChange(name: string, options: Record<string, string>): void;
}

/** For a toolbar: an algorithm and, in a row below, its options, which a new choice resets. */
export function AlgorithmChoice({ label, kind, without, value, options, onChange }: ChoiceProps) {
  const algorithms = useAlgorithms(kind).filter(({ name }) => name !== without);
  return (
    <>
      <AlgorithmSelect {...{ label, algorithms, value }} onChange={(name) => onChange(name, {})} />
      <AlgorithmOptions
        algorithm={algorithms.find(({ name }) => name === value)}
        values={options}
        onChange={(values) => onChange(value, values)}
      />
    </>
  );
}
