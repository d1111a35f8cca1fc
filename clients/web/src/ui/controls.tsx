// Labelled inputs and buttons.
import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { Icon, type IconName } from "./icon";

interface ButtonProps extends Omit<JSX.ButtonHTMLAttributes, "icon"> {
  kind?: "primary" | "quiet";
  icon?: IconName;
  /** For a button that shows only its icon. */
  label?: string;
}

export function Button({ kind, icon, label, children, ...rest }: ButtonProps) {
  return (
    <button type="button" class={`button ${kind ?? ""}`} aria-label={label} title={label} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface ControlProps<T> {
  label: string;
  value: T;
  onChange(value: T): void;
}

/** A value, or a value and its text. */
export type Choice = string | readonly [string, string];

export function Select(props: ControlProps<string> & { choices: readonly Choice[] }) {
  const id = useId();
  const choices = props.choices.map((it) => (typeof it === "string" ? [it, it] : it));
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <select id={id} value={props.value} onChange={(e) => props.onChange(e.currentTarget.value)}>
        {choices.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

type TextFieldProps = ControlProps<string> & {
  type?: "password";
  placeholder?: string;
  help?: string;
  required?: boolean;
  isWide?: boolean;
};

export function TextField({ label, onChange, help, isWide, ...rest }: TextFieldProps) {
  return (
    <label class={isWide ? "field whole" : "field"} title={help}>
      <span>{label}</span>
      <input
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => onChange(event.currentTarget.value)}
        {...rest}
      />
    </label>
  );
}

export function Checkbox({ label, value, onChange }: ControlProps<boolean>) {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={value} onChange={(e) => onChange(e.currentTarget.checked)} />
      {label}
    </label>
  );
}

/** One of a few views. */
export function Switch<T extends string>(
  props: ControlProps<NoInfer<T>> & { choices: readonly T[] },
) {
  return (
    <fieldset class="switch" aria-label={props.label}>
      {props.choices.map((choice) => (
        <button
          key={choice}
          type="button"
          aria-pressed={choice === props.value}
          onClick={() => props.onChange(choice)}
        >
          {choice}
        </button>
      ))}
    </fieldset>
  );
}

export function FileButton(props: { label: string; kind?: "quiet"; onFile(file: File): void }) {
  const pick = ({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>) => {
    if (input.files?.[0]) props.onFile(input.files[0]);
    input.value = ""; // So that the same file can be picked again.
  };
  return (
    <label class={`button ${props.kind ?? ""}`}>
      <Icon name="upload" />
      {props.label}
      <input type="file" class="unseen" onChange={pick} />
    </label>
  );
}

/** A row of controls, which Enter submits. */
export function Form({ onSubmit, children }: { onSubmit(): void; children: ComponentChildren }) {
  const submit = (event: Event) => {
    event.preventDefault();
    onSubmit();
  };
  return (
    <form class="toolbar" onSubmit={submit}>
      {children}
    </form>
  );
}
