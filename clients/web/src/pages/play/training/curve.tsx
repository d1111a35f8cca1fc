// How a model's score against a fixed opponent grew.
import type { GameModel_CurvePoint as CurvePoint, GameModel } from "@proto/game_training_pb";
import { number, percent } from "@/ui/format";
import { Figures } from "@/ui/layout";
import { LineChart, type Point } from "@/ui/line_chart";

export const pointsOf = (
  curve: CurvePoint[],
  field: "score" | "scoreLow" | "scoreHigh" = "score",
) => curve.map((point): Point => [Number(point.games), point[field]]);

const inPercent = (points: Point[]) => points.map(([games, score]): Point => [games, 100 * score]);

interface Props {
  scores: Point[];
  games: number;
  /** With it, the scores get their interval. */
  curve?: CurvePoint[];
}

export const Curve = ({ scores, games, curve }: Props) => (
  <LineChart
    xName="games of self-play"
    xRange={[0, Math.max(games, scores.at(-1)?.[0] ?? 1)]}
    yRange={[0, 100]}
    series={[
      {
        name: `Score in % against a fixed opponent${curve ? ", with its 95% interval" : ""}`,
        points: inPercent(scores),
        band: curve && {
          low: inPercent(pointsOf(curve, "scoreLow")),
          high: inPercent(pointsOf(curve, "scoreHigh")),
        },
      },
    ]}
  />
);

export function ModelCurve({
  model: { games, plannedGames, layers, curve },
}: {
  model: GameModel;
}) {
  const last = curve.at(-1);
  const rest = games < plannedGames ? ` of ${number(plannedGames)}` : "";
  return (
    <>
      <Figures
        figures={{
          Games: number(games) + rest,
          ...(last && { "Last score": percent(last.score) }),
          Layers: layers.join("-"),
        }}
      />
      {last && <Curve scores={pointsOf(curve)} games={Number(plannedGames)} curve={curve} />}
    </>
  );
}
