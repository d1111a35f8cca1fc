import { seriesColour } from "./colours";
import { number, range } from "./format";
import { useWidth } from "./width";

export type Point = [x: number, y: number];

interface Props {
  /** A band is the interval around its series. */
  series: { name: string; points: Point[]; band?: { low: Point[]; high: Point[] } }[];
  xName: string;
  /** By default what the points span. */
  yRange?: [number, number];
  xRange?: [number, number];
}

const BRIEF = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
const HEIGHT = 210;
const MARGIN = { left: 48, right: 14, top: 10, bottom: 36 };

/** Round values from `low` to `high`. */
function ticks(low: number, high: number) {
  const rough = (high - low) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * ([1, 2, 2.5, 5].find((times) => times * power >= rough) ?? 10);
  const first = Math.ceil(low / gap);
  return range(Math.floor(high / gap + 1e-9) - first + 1).map((index) => (first + index) * gap);
}

function spanOf(values: number[]): [number, number] {
  const low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const high = values.reduce((a, b) => Math.max(a, b), low);
  return high - low > 1e-9 ? [low, high] : [low - 1, high + 1];
}

export function LineChart({ series, xName, xRange, yRange }: Props) {
  const [figure, width] = useWidth<HTMLElement>();
  const lines = series.map(({ points }) => points.filter(([, y]) => Number.isFinite(y)));
  const [left, right] = xRange ?? spanOf(lines.flat().map(([x]) => x));
  const bands = series.map(({ band }) => (band ? [...band.low, ...band.high.toReversed()] : []));
  const [low, high] = yRange ?? spanOf([...lines, ...bands].flat().map(([, y]) => y));
  const floor = HEIGHT - MARGIN.bottom;
  const across = (x: number) =>
    MARGIN.left + ((x - left) / (right - left)) * (width - MARGIN.left - MARGIN.right);
  const up = (y: number) => floor - ((y - low) / (high - low)) * (floor - MARGIN.top);
  const pathOf = (points: Point[]) => points.map(([x, y]) => `${across(x)},${up(y)}`).join(" ");
  return (
    <figure ref={figure} class="chart">
      <figcaption>
        {series.map(({ name }, index) => (
          <span key={name}>
            <i style={{ background: seriesColour(index) }} />
            {name}
          </span>
        ))}
      </figcaption>
      <svg height={HEIGHT} role="img" aria-label={`Chart by ${xName}`}>
        {ticks(low, high).map((y) => (
          <g key={y} transform={`translate(0 ${up(y)})`}>
            <line x1={MARGIN.left} x2={width - MARGIN.right} />
            <text x={MARGIN.left - 8} dy="4" text-anchor="end">
              {number(y)}
            </text>
          </g>
        ))}
        {ticks(left, right)
          .filter(Number.isInteger)
          .map((x) => (
            <text key={x} x={across(x)} y={floor + 16} text-anchor="middle">
              {right < 10_000 ? number(x) : BRIEF.format(x)}
            </text>
          ))}
        <text x={(width + MARGIN.left) / 2} y={HEIGHT - 3} text-anchor="middle">
          {xName}
        </text>
        {lines.map((points, index) => (
          <g key={index} style={{ color: seriesColour(index) }}>
            <polygon points={pathOf(bands[index] ?? [])} />
            <polyline points={pathOf(points)} />
            {points.length <= 40 &&
              points.map(([x, y]) => <circle key={x} cx={across(x)} cy={up(y)} r="2.5" />)}
          </g>
        ))}
      </svg>
    </figure>
  );
}
