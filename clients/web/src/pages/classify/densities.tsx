// How a mixture's components lie along each column.
import type { FitMixtureResponse_Component as Component } from "@proto/mixtures_pb";
import { range } from "@/ui/format";
import { LineChart, type Point } from "@/ui/line_chart";

const MOST_COLUMNS = 4;
const POINTS = 120;

/** A node's own variance is only its noise; this adds what comes down from its parents. */
function marginalsOf({ nodes }: Component) {
  const places = new Map(nodes.map(({ name }, place) => [name, place]));
  // Each node as a weighted sum of all the noises, in units of their deviations.
  const loadings: number[][] = [];
  for (const [place, { weights, variance }] of nodes.entries()) {
    const inherited = (noise: number) =>
      Object.entries(weights).reduce(
        (sum, [parent, weight]) => sum + weight * (loadings[places.get(parent) ?? 0]?.[noise] ?? 0),
        0,
      );
    loadings.push([...range(place).map(inherited), Math.sqrt(variance)]);
  }
  return new Map(
    nodes.map(({ name, mean }, place) => [
      name,
      { mean, deviation: Math.hypot(...(loadings[place] ?? [])) },
    ]),
  );
}

export function Densities({ components }: { components: Component[] }) {
  const marginals = components.map(marginalsOf);
  const chart = (column: string) => {
    const bells = components.flatMap(({ label, weight }, index) => {
      const marginal = marginals[index]?.get(column);
      return marginal ? { ...marginal, label, weight } : [];
    });
    const low = Math.min(...bells.map(({ mean, deviation }) => mean - 3 * deviation));
    const high = Math.max(...bells.map(({ mean, deviation }) => mean + 3 * deviation));
    const grid = range(POINTS + 1).map((step) => low + ((high - low) * step) / POINTS);
    const series = bells.map(({ label, weight, mean, deviation }) => {
      const peak = weight / (deviation * Math.sqrt(2 * Math.PI));
      const xs = [...grid, mean].sort((a, b) => a - b);
      const points = xs.map(
        (x): Point => [x, peak * Math.exp(-(((x - mean) / deviation) ** 2) / 2)],
      );
      return { name: label, points };
    });
    return <LineChart key={column} xName={column} series={series} />;
  };
  const columns = [...(marginals[0]?.keys() ?? [])];
  return (
    <>
      <div class="tiles">{columns.slice(0, MOST_COLUMNS).map(chart)}</div>
      {columns.length > MOST_COLUMNS && (
        <p class="muted small">
          The first {MOST_COLUMNS} of {columns.length} columns.
        </p>
      )}
    </>
  );
}
