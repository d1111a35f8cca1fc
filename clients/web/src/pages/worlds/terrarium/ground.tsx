// A map of the terrarium, from its rows of letters.
import type { ComponentChildren } from "preact";
import { seriesColour } from "@/ui/colours";
import "./terrarium.css";

const dot = (x: number, y: number) => `M${x + 0.5} ${y + 0.5}h0`;
const square = (x: number, y: number) => `M${x} ${y}h1v1h-1z`;
const wedge = (x: number, y: number) => `M${x + 0.5} ${y}l.55 1h-1.1z`;
const herbivore = (colour: string) => ({ shape: dot, stroke: colour, "stroke-width": 0.9 });

export const SPECIES_COLOURS = [0, 1, 2, 5].map(seriesColour);

const LOOKS: Record<string, { shape: typeof dot; [paint: string]: unknown }> = {
  "#": { shape: square, fill: "var(--muted)", opacity: 0.45 },
  "*": { shape: dot, stroke: "var(--good)", "stroke-width": 0.55 },
  X: { shape: wedge, fill: "var(--bad)" },
  ...Object.fromEntries(SPECIES_COLOURS.map((colour, i) => ["abcd"[i], herbivore(colour)])),
};

interface Props {
  rows: string[];
  label: string;
  onCell?(x: number, y: number): void;
  /** Drawn under the things. */
  children?: ComponentChildren;
}

export function Ground({ rows, label, onCell, children }: Props) {
  const [width, height] = [rows[0]?.length ?? 0, rows.length];
  const click = (event: MouseEvent & { currentTarget: SVGSVGElement }) => {
    const toCells = event.currentTarget.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toCells);
    onCell?.(Math.floor(x), Math.floor(y));
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the command line takes a typed scene.
    <svg
      class="terrarium"
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={label}
      onClick={click}
    >
      <rect class="soil" width={width} height={height} />
      {children}
      {Object.entries(LOOKS).map(([letter, { shape, ...paint }]) => {
        const shapes = rows.map((row, y) =>
          [...row].map((thing, x) => (thing === letter ? shape(x, y) : "")).join(""),
        );
        return <path key={letter} d={shapes.join("")} {...paint} />;
      })}
    </svg>
  );
}
