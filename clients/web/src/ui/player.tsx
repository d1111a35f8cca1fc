import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { StepperBar, welcomesMotion } from "./stepper";
import { useEffectOf } from "./task";
import "./player.css";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
// A tab that was hidden goes on from where it was.
const LONGEST_PAUSE_MS = 250;

interface Props {
  label: string;
  /** The frames are 0 to `last`. */
  last: number;
  /** Frames a second at normal speed. */
  rate: number;
  /** More frames will come, so it waits at the last one. */
  isGrowing?: boolean;
  /** The frame to begin with. */
  start?: number;
  children(frame: number): ComponentChildren;
}

/** An animation, which starts by itself. Give it a new `key` for a new film. */
export function Player({ label, last, rate, isGrowing, start = 0, children }: Props) {
  const [time, setTime] = useState(start);
  const [isWanted, setWanted] = useState(welcomesMotion);
  const [speed, setSpeed] = useState(1);
  const frame = Math.min(Math.floor(time), last);
  const isPlaying = isWanted && (frame < last || isGrowing);
  const end = useRef(last);
  end.current = last;
  useEffectOf([isPlaying, speed * rate], () => {
    if (!isPlaying) return;
    let before: number | undefined;
    let request = requestAnimationFrame(function advance(now) {
      const frames = (Math.min(now - (before ?? now), LONGEST_PAUSE_MS) * speed * rate) / 1000;
      before = now;
      setTime((old) => Math.min(old + frames, end.current));
      request = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(request);
  });
  const go = (to: number) => {
    setWanted(false);
    setTime(to);
  };
  const toggle = () => {
    if (frame === last && !isGrowing) setTime(0);
    setWanted(!isPlaying);
  };
  return (
    <div class="player">
      {children(frame)}
      <StepperBar {...{ label, last, isPlaying }} step={frame} onStep={go} onToggle={toggle}>
        <div class="field">
          <select
            aria-label="Speed"
            value={speed}
            onChange={(event) => setSpeed(Number(event.currentTarget.value))}
          >
            {SPEEDS.map((choice) => (
              <option key={choice} value={choice}>
                {choice}×
              </option>
            ))}
          </select>
        </div>
      </StepperBar>
    </div>
  );
}
