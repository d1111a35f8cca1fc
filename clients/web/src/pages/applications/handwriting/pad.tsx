// A square to draw on with a mouse, a finger or a pen, and a character as the model sees it.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import "./pad.css";

export type Strokes = number[][][];

const SIDE = 100;

export function Pad({ strokes, onChange }: { strokes: Strokes; onChange(next: Strokes): void }) {
  // Several events may come between two renderings.
  const drawn = useRef<Strokes>();
  const draw = (event: JSX.TargetedPointerEvent<SVGSVGElement>) => {
    if (!drawn.current || !event.isPrimary) return;
    const { left, top, width } = event.currentTarget.getBoundingClientRect();
    const point = [event.clientX - left, event.clientY - top].map((at) =>
      Math.round((SIDE * at) / width),
    );
    const last = drawn.current.at(-1) ?? [];
    if (String(last.at(-1)) === String(point)) return;
    drawn.current = [...drawn.current.slice(0, -1), [...last, point]];
    onChange(drawn.current);
  };
  const start = (event: JSX.TargetedPointerEvent<SVGSVGElement>) => {
    if (event.button !== 0 || !event.isPrimary) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    drawn.current = [...strokes, []];
    draw(event);
  };
  const lift = () => {
    drawn.current = undefined;
  };
  return (
    <svg
      class="hand-pad"
      role="img"
      aria-label="Drawing pad"
      viewBox={`0 0 ${SIDE} ${SIDE}`}
      onPointerDown={start}
      onPointerMove={draw}
      onPointerUp={lift}
      onPointerCancel={lift}
    >
      {strokes.map((stroke, index) => (
        <path key={index} d={`M${stroke[0]}L${stroke.join(" ")}`} />
      ))}
    </svg>
  );
}

export const Picture = ({ ink, label }: { ink: number[]; label: string }) => (
  <svg class="hand-seen" role="img" aria-label={label} viewBox="0 0 16 16">
    {ink.map(
      (value, index) =>
        value > 0 && (
          <rect
            key={index}
            x={index % 16}
            y={index >> 4}
            width={1}
            height={1}
            opacity={value / 255}
          />
        ),
    )}
  </svg>
);
