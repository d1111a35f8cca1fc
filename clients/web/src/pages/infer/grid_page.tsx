import world from "@examples/mdp/4x3.grid";
import cliff from "@examples/mdp/cliff.grid";
import racing from "@examples/mdp/racing.json";
import { type LearnMdpResponse, MdpService, type SolveMdpResponse } from "@proto/mdp_pb";
import { clientOf, resultOf } from "@/api/client";
import { callOf, option } from "@/api/commands";
import { example, sendable, sourceOf } from "@/api/input";
import { useAlgorithms } from "@/ui/catalog";
import { Select } from "@/ui/controls";
import { FileWorkbench } from "@/ui/file_workbench";
import { counted } from "@/ui/format";
import { Card, Notes } from "@/ui/layout";
import { LineChart, type Point } from "@/ui/line_chart";
import { useStateFor } from "@/ui/state_for";
import { Status, Unsolved } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useQuery } from "@/ui/task";
import { TraceViewer } from "@/ui/trace_viewer";
import { PolicyView } from "./policy_view";

const mdp = clientOf(MdpService);
const EXAMPLES = {
  "4 × 3 world": example("mdp/4x3.grid", world),
  Cliff: example("mdp/cliff.grid", cliff),
  Racing: example("mdp/racing.json", racing),
};

/** A solver's step lists a small model's values, as "change 0.5  a=1  b=2". */
function valuesIn(detail: string, count: number) {
  const values = [...detail.matchAll(/=(\S+)(?= {2}|$)/g)].map(([, value]) => Number(value));
  return values.length === count ? values : undefined;
}

function Result({ reply }: { reply: SolveMdpResponse | LearnMdpResponse }) {
  const steps = reply.trace?.steps ?? [];
  const place = useStateFor(reply, steps.length);
  const [step] = place;
  const { policy } = reply;
  const isLearnt = "curve" in reply;
  const earlier = isLearnt || step === steps.length ? undefined : steps[Math.max(step - 1, 0)];
  const earlierValues = earlier && valuesIn(earlier.detail, policy?.values.length ?? 0);
  const summary = isLearnt
    ? reply.optimalStates !== undefined &&
      `optimal in ${reply.optimalStates} of ${counted(policy?.states.length ?? 0, "state")}`
    : counted(reply.iterations, "iteration");
  return (
    <>
      <Card
        title={earlierValues ? `Values after iteration ${earlier.subject}` : "Policy and values"}
        actions={<span class="muted">{summary}</span>}
      >
        <Unsolved outcome={reply.outcome} why={isLearnt ? "" : reply.explanation} />
        {policy && <PolicyView policy={policy} earlierValues={earlierValues} />}
        <Notes notes={reply.notes} />
        <TraceViewer trace={reply.trace} place={place} />
      </Card>
      {isLearnt && (
        <Card title="While it learnt">
          <LineChart
            xName="episodes"
            series={[
              {
                name: "mean return",
                points: reply.curve.map((it): Point => [Number(it.episodes), it.meanReturn]),
              },
            ]}
          />
        </Card>
      )}
    </>
  );
}

export default function GridPage() {
  const [{ file, method, learns }, update] = useStored("infer/grid", {
    file: EXAMPLES["4 × 3 world"],
    method: "value-iteration",
    learns: false,
  });
  const namesOf = (algorithms: { name: string }[]) => algorithms.map(({ name }) => name);
  const solvers = namesOf(useAlgorithms("mdp-solver"));
  const learners = namesOf(useAlgorithms("mdp-learner"));
  const query = useQuery<SolveMdpResponse | LearnMdpResponse>(
    async (signal, report) => {
      const request = { model: await sendable(file, signal), run: { trace: true } };
      return learns
        ? resultOf(mdp.streamLearnMdp({ ...request, learner: method }, { signal }), report)
        : resultOf(mdp.streamSolveMdp({ ...request, solver: method }, { signal }), report);
    },
    [file, method],
    300,
  );
  const model = sourceOf(file);
  const call = learns
    ? callOf(MdpService.method.learnMdp, { model, learner: method }, [
        "mdp",
        "learn",
        file,
        ...option("learner", method),
      ])
    : callOf(MdpService.method.solveMdp, { model, solver: method }, [
        "mdp",
        "solve",
        file,
        ...option("solver", method),
      ]);

  const controls = (
    <Select
      label="Method"
      choices={[...solvers, ...learners]}
      value={method}
      onChange={(method) => update({ method, learns: learners.includes(method) })}
    />
  );
  return (
    <FileWorkbench
      controls={controls}
      label="World"
      file={file}
      examples={EXAMPLES}
      onChange={(file) => update({ file })}
      call={call}
    >
      <Status task={query} doing={learns ? "Learning" : "Solving"} />
      {query.result && <Result reply={query.result} />}
    </FileWorkbench>
  );
}
