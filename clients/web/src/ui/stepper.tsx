import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button } from "./controls";
import { useEffectOf } from "./task";

interface Props {
  /** From 0 to `last`. */
  step: number;
  last: number;
  onStep(step: number): void;
  label: string;
  autoplay?: boolean;
}

export const welcomesMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Goes back and forth through steps, or plays them slowly enough to read. */
export function Stepper({ step, last, onStep, label, autoplay }: Props) {
  const [isPlaying, setPlaying] = useState(autoplay && welcomesMotion());
  // Any other step was picked by the user, which ends the playing.
  const expected = useRef(step);
  const advance = (to: number) => {
    expected.current = to;
    onStep(to);
  };
  useEffectOf([isPlaying, step, last], () => {
    if (!isPlaying) return;
    if (step >= last || step !== expected.current) return setPlaying(false);
    const timer = setTimeout(() => advance(step + 1), last > 20 ? 280 : 650);
    return () => clearTimeout(timer);
  });
  const go = (to: number) => {
    setPlaying(false);
    onStep(to);
  };
  const toggle = () => {
    advance(step >= last ? 0 : step);
    setPlaying(!isPlaying);
  };
  return <StepperBar {...{ step, last, label, isPlaying }} onStep={go} onToggle={toggle} />;
}

interface BarProps extends Omit<Props, "autoplay"> {
  isPlaying?: boolean;
  onToggle(): void;
  children?: ComponentChildren;
}

export function StepperBar({ step, last, onStep, label, isPlaying, onToggle, children }: BarProps) {
  const go = (to: number) => onStep(Math.min(Math.max(to, 0), last));
  return (
    <fieldset class="stepper" aria-label={label}>
      <Button kind="quiet" icon="first" label="First" onClick={() => go(0)} />
      <Button kind="quiet" icon="back" label="Back" onClick={() => go(step - 1)} />
      <Button
        icon={isPlaying ? "pause" : "play"}
        label={isPlaying ? "Pause" : "Play"}
        onClick={onToggle}
      />
      <Button kind="quiet" icon="forward" label="Forward" onClick={() => go(step + 1)} />
      <Button kind="quiet" icon="last" label="Last" onClick={() => go(last)} />
      <input
        type="range"
        aria-label={label}
        max={last}
        value={step}
        onInput={(event) => go(event.currentTarget.valueAsNumber)}
      />
      <span class="muted small">
        {step} / {last}
      </span>
      {children}
    </fieldset>
  );
}
