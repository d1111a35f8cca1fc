// The one viewer for the steps of every algorithm.
import type { Trace } from "@proto/common_pb";
import { Badge, Card, Empty, type Tone } from "./layout";
import { useStateFor } from "./state_for";
import { StepList } from "./step_list";
import { Stepper } from "./stepper";

const TONES: Record<string, Tone> = { goal: "good", value: "good", prune: "bad" };
const MOST_INDENT = 12;

interface Props {
  trace: Trace | undefined;
  /** From `useStateFor`, for a page that draws the steps too. */
  place?: readonly [number, (step: number) => void];
}

export function TraceViewer({ trace, place }: Props) {
  const ownPlace = useStateFor(trace, 1);
  const [step, onStep] = place ?? ownPlace;
  if (!trace?.steps.length) return <Empty>This algorithm reported no steps.</Empty>;
  return (
    <>
      <Stepper label="Trace" step={step} last={trace.steps.length} onStep={onStep} />
      <StepList items={trace.steps} step={step} onStep={onStep}>
        {({ kind, depth, subject, detail }) => (
          <>
            <span style={{ marginLeft: 10 * Math.min(depth, MOST_INDENT) }}>
              <Badge tone={TONES[kind] ?? "plain"}>{kind}</Badge>
            </span>
            <code>{subject}</code>
            <code class="muted detail">{detail}</code>
          </>
        )}
      </StepList>
      {trace.truncated && <p class="muted small">The algorithm went on after these steps.</p>}
    </>
  );
}

export const TraceCard = ({ title = "Steps", ...rest }: Props & { title?: string }) => (
  <Card title={title}>
    <TraceViewer {...rest} />
  </Card>
);
