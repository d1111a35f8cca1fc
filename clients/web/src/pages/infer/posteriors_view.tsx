// An HMM's posteriors for one sequence, above its most likely path.
import type { InferHmmResponse } from "@proto/sequences_pb";
import { seriesColour } from "@/ui/colours";
import { Select } from "@/ui/controls";
import { number, range } from "@/ui/format";
import { Figures } from "@/ui/layout";
import { LineChart, type Point } from "@/ui/line_chart";
import "./posteriors_view.css";
import { useStateFor } from "@/ui/state_for";

const MOST_STEPS = 2000;
const MOST_STATES = 12;
const MOST_SEQUENCES = 1000;

export function PosteriorsView({ reply }: { reply: InferHmmResponse }) {
  const { states, lengths, probabilities } = reply;
  const [sequence, choose] = useStateFor(reply, 1);
  const start = lengths.slice(0, sequence - 1).reduce((sum, length) => sum + length, 0);
  const length = lengths[sequence - 1] ?? 0;
  const steps = range(Math.min(length, MOST_STEPS));
  const series = states.slice(0, MOST_STATES).map((name, state) => ({
    name,
    points: steps.map(
      (step): Point => [step + 1, probabilities[(start + step) * states.length + state] ?? 0],
    ),
  }));
  const path = reply.path.slice(start, start + steps.length);
  return (
    <>
      {lengths.length > 1 && (
        <div class="toolbar">
          <Select
            label="Sequence"
            choices={range(Math.min(lengths.length, MOST_SEQUENCES)).map((index) =>
              String(index + 1),
            )}
            value={String(sequence)}
            onChange={(it) => choose(Number(it))}
          />
        </div>
      )}
      <LineChart series={series} xName="step" yRange={[0, 1]} />
      <h3>The most likely path</h3>
      <div class="path" role="img" aria-label={path.map((state) => states[state]).join(" ")}>
        {path.map((state, step) => (
          <span
            key={step}
            title={`${step + 1}: ${states[state]}`}
            style={{ background: seriesColour(state) }}
          />
        ))}
      </div>
      <Figures
        figures={{
          Steps: number(length),
          "Log likelihood": number(reply.logLikelihoods[sequence - 1] ?? 0),
        }}
      />
      {(length > MOST_STEPS || states.length > MOST_STATES) && (
        <p class="muted small">
          Only the first {MOST_STEPS} steps and {MOST_STATES} states are drawn.
        </p>
      )}
    </>
  );
}
