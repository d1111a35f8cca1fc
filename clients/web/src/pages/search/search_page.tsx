// The page of each kind of search problem. Only the examples and the drawing differ.
import { type FindPathResponse, SearchService } from "@proto/search_pb";
import type { ComponentType } from "preact";
import { clientOf, resultOf } from "@/api/client";
import { callOf, option, pairs } from "@/api/commands";
import { sendable, sourceOf, type TextInput } from "@/api/input";
import { AlgorithmChoice } from "@/ui/catalog";
import { Select, TextField } from "@/ui/controls";
import { FileWorkbench } from "@/ui/file_workbench";
import { isSolved, number } from "@/ui/format";
import { Card, Figures, Notes } from "@/ui/layout";
import { useStateFor } from "@/ui/state_for";
import { OutcomeBadge, Status } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useQuery } from "@/ui/task";
import { TraceCard } from "@/ui/trace_viewer";
import { HeuristicCheck } from "./heuristic_check";
import "./drawings.css";

export interface DrawingProps {
  /** The problem that was answered. */
  text: string;
  reply: FindPathResponse;
  /** The states that the trace has been to so far, the latest last. */
  visited: string[];
  /** Empty until the trace has ended. */
  path: string[];
  onPick(change: { start: string } | { goal: string }): void;
}

interface Props {
  kind: string;
  label: string;
  examples: Record<string, TextInput>;
  first: { file: TextInput; algorithm: string; start?: string; goal?: string };
  hasStart?: boolean;
  Drawing: ComponentType<DrawingProps>;
}

const VISITS = ["expand", "goal", "move", "accept", "keep"];
const MOST_STEPS = 400;

function Result(props: Pick<DrawingProps, "text" | "reply" | "onPick"> & Pick<Props, "Drawing">) {
  const { Drawing, reply } = props;
  const steps = reply.trace?.steps ?? [];
  const place = useStateFor(reply, steps.length);
  const [found] = reply.paths;
  const visited = steps.slice(0, place[0]).filter(({ kind }) => VISITS.includes(kind));
  const moves = (found?.actions.length ? found.actions : found?.states) ?? [];
  const several = reply.paths.length > 1 ? [`This is the first of ${reply.paths.length}.`] : [];
  return (
    <>
      <Card title="Path" actions={<OutcomeBadge outcome={found?.outcome ?? reply.outcome} />}>
        <Drawing
          {...props}
          visited={visited.map(({ subject }) => subject)}
          path={place[0] === steps.length ? (found?.states ?? []) : []}
        />
        {found && (
          <Figures
            figures={{
              Cost: isSolved(found.outcome) ? number(found.cost) : "none",
              Expanded: number(found.expanded),
              Generated: number(found.generated),
            }}
          />
        )}
        <p class="small">
          {moves.slice(0, MOST_STEPS).join(" → ") + (moves.length > MOST_STEPS ? " …" : "")}
        </p>
        <Notes notes={[...several, found?.explanation ?? "", ...reply.notes].filter(Boolean)} />
      </Card>
      <TraceCard trace={reply.trace} place={place} />
    </>
  );
}

export function SearchPage({ kind, label, examples, first, hasStart, Drawing }: Props) {
  const fresh = { start: first.start ?? "", goal: first.goal ?? "", heuristic: "" };
  const [inputs, update] = useStored(`search/${kind}`, {
    ...fresh,
    ...first,
    options: {} as Record<string, string>,
  });
  const { file, start, goal, heuristic, algorithm, options } = inputs;
  const posed = { start, goals: goal ? [goal] : [], heuristic };
  const task = useQuery(
    async (signal, report) => {
      const problem = await sendable(file, signal);
      const request = { ...posed, problem, algorithm, options, run: { trace: true } };
      const events = clientOf(SearchService).streamFindPath(request, { signal });
      return { reply: await resultOf(events, report), text: file.text };
    },
    [inputs],
    300,
  );
  const call = callOf(
    SearchService.method.findPath,
    { ...posed, problem: sourceOf(file), algorithm, options },
    [
      "search",
      file,
      ...option("from", start),
      ...option("to", goal),
      ...option("algorithm", algorithm),
      ...option("heuristic", heuristic),
      ...pairs("option", options),
    ],
  );
  const [best = "Default", ...others] = task.result?.reply.heuristics ?? [];
  const controls = (
    <>
      <AlgorithmChoice
        label="Algorithm"
        kind="search"
        without={kind === "grid" ? undefined : "jump-points"}
        value={algorithm}
        options={options}
        onChange={(algorithm, options) => update({ algorithm, options })}
      />
      <Select
        label="Heuristic"
        choices={[["", best], ...new Set([...others, heuristic].filter(Boolean))]}
        value={heuristic}
        onChange={(heuristic) => update({ heuristic })}
      />
      {hasStart && <TextField label="From" value={start} onChange={(start) => update({ start })} />}
      <TextField label="To" value={goal} onChange={(goal) => update({ goal })} />
    </>
  );
  return (
    <FileWorkbench
      controls={controls}
      label={label}
      file={file}
      examples={examples}
      onChange={(file) => update(file.path ? { file, ...fresh } : { file })}
      call={call}
    >
      <Status task={task} doing="Searching" />
      {task.result && <Result {...task.result} Drawing={Drawing} onPick={update} />}
      <HeuristicCheck file={file} {...posed} />
    </FileWorkbench>
  );
}
