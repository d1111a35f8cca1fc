import { Outcome } from "@proto/common_pb";
import { SolveRequestSchema } from "@proto/planning_pb";
import { useState } from "preact/hooks";
import { resultOf } from "@/api/client";
import { submitJob } from "@/api/jobs";
import { AlgorithmChoice, AlgorithmSelect, useAlgorithms } from "@/ui/catalog";
import { Button, Checkbox, Form, Switch, TextField } from "@/ui/controls";
import { Editor } from "@/ui/editor";
import { ExampleSelect } from "@/ui/example_select";
import { isSolved } from "@/ui/format";
import { Card, Empty, Notice } from "@/ui/layout";
import { SameCall } from "@/ui/same_call";
import { Status } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useEffectOf, useTask } from "@/ui/task";
import { TraceViewer } from "@/ui/trace_viewer";
import * as calls from "./calls";
import { BLOCKS_PLAN, EXAMPLES, type PlanningTask } from "./examples";
import { pddlLanguage } from "./pddl_language";
import { type Solution, SolutionView, VerdictView } from "./results";
import { TaskEditors } from "./task_editors";

const VIEWS = ["Plan", "Search trace", "Your plan"] as const;
const AUTOMATIC: calls.SolveSettings = { planner: "", options: {}, optimal: false };

function useSolver(settings: calls.SolveSettings) {
  const solving = useTask<Solution>("plan/solution", ({ reply }) => ({
    reply: { ...reply, trace: undefined },
  }));
  const solve = (task: PlanningTask) =>
    solving.run(async (signal, report) => {
      const files = await calls.sendableTask(task, signal);
      const request = { ...files, ...calls.choicesOf(settings, true) };
      const reply = await resultOf(
        calls.planning.streamSolve(request, { signal }),
        report,
        (found) =>
          solving.settleFor({ reply: { ...found, outcome: found.outcome || Outcome.SOLVED } }),
      );
      if (!isSolved(reply.outcome)) return { reply };
      const plan = { name: "plan", text: `${calls.planText(reply)}\n` };
      // A plan is worth showing even if its changes cannot be had.
      const followed = await calls.follow(task, plan, signal).catch(() => undefined);
      return { reply, walk: followed?.walk };
    });
  return { solving, solve };
}

export default function PlanPage() {
  const [state, update] = useStored("plan", {
    ...EXAMPLES.Blocks,
    ownPlan: BLOCKS_PLAN,
    settings: AUTOMATIC,
    isEdited: false,
  });
  const { settings, ownPlan } = state;
  const [view, setView] = useState<(typeof VIEWS)[number]>("Plan");
  const heuristics = useAlgorithms("heuristic");
  const { solving, solve } = useSolver(settings);
  const validating = useTask<calls.Followed>("plan/verdict");
  const submitting = useTask<bigint>();

  const adjust = (change: Partial<calls.SolveSettings>) =>
    update({ settings: { ...settings, ...change } });
  const solveAndShow = (task: PlanningTask = state) => {
    if (view === "Your plan") setView("Plan");
    update({ isEdited: false });
    solve(task);
  };
  const edit = (change: Partial<typeof state>) => {
    update(change);
    validating.clear();
  };
  const pick = (task: PlanningTask) => {
    edit(task);
    solveAndShow(task);
  };
  const validate = () => validating.run((signal) => calls.follow(state, ownPlan, signal));
  const submit = () =>
    submitting.run(async (signal) => {
      const request = {
        ...(await calls.sendableTask(state, signal)),
        ...calls.choicesOf(settings),
      };
      return (await submitJob(SolveRequestSchema, request, { title: state.problem.name })).id;
    });
  useEffectOf([], () => !solving.result && state.domain.path && state.problem.path && solve(state));

  return (
    <>
      <Form onSubmit={solveAndShow}>
        <ExampleSelect
          examples={EXAMPLES}
          isShown={(it) =>
            it.domain.text === state.domain.text && it.problem.text === state.problem.text
          }
          onPick={pick}
        />
        <AlgorithmChoice
          label="Planner"
          kind="planner"
          value={settings.planner}
          options={settings.options}
          onChange={(planner, options) =>
            adjust({ planner, options, ...(planner !== settings.planner && { heuristic: "" }) })
          }
        />
        <AlgorithmSelect
          label="Heuristic"
          algorithms={heuristics}
          value={settings.heuristic ?? ""}
          onChange={(heuristic) => adjust({ heuristic })}
        />
        <TextField
          label="Seconds"
          help="The most CPU time"
          placeholder="default"
          value={settings.seconds ?? ""}
          onChange={(text) => adjust({ seconds: text.replace(",", ".").match(/^\d+\.?\d*/)?.[0] })}
        />
        <Checkbox
          label="Cheapest plan"
          value={settings.optimal}
          onChange={(optimal) => adjust({ optimal })}
        />
        <Checkbox
          label="Time steps"
          value={settings.includeTimes ?? false}
          onChange={(includeTimes) => adjust({ includeTimes })}
        />
        <span class="spacer" />
        <Button onClick={submit} disabled={submitting.isRunning}>
          Run as a job
        </Button>
        <Button type="submit" kind="primary" icon="play" title="Ctrl-Enter">
          Solve
        </Button>
      </Form>
      <Status task={submitting} doing="Submitting" />
      {submitting.result !== undefined && (
        <Notice tone="good">
          It is job {String(submitting.result)}, and goes on if you leave.{" "}
          <a href="#/jobs">See your jobs</a>
        </Notice>
      )}
      <div class="columns result-first">
        <div class="stack">
          <TaskEditors
            task={state}
            onChange={(change) => edit({ ...change, isEdited: true })}
            onRun={solveAndShow}
          />
        </div>
        <div class="stack">
          <Card title={<Switch label="View" choices={VIEWS} value={view} onChange={setView} />}>
            <Status task={solving} doing="Planning" />
            {view !== "Your plan" && solving.result && state.isEdited && (
              <Notice tone="warn">The task has changed since this was found.</Notice>
            )}
            {view === "Your plan" ? (
              <>
                <div class="short">
                  <Editor
                    label="Steps"
                    input={ownPlan}
                    language={pddlLanguage}
                    onChange={(ownPlan) => edit({ ownPlan })}
                    onRun={validate}
                  />
                </div>
                <div class="row">
                  <Button kind="primary" icon="check" onClick={validate}>
                    Validate
                  </Button>
                </div>
                <Status task={validating} doing="Validating" />
                {validating.result && <VerdictView {...validating.result} />}
              </>
            ) : !solving.result ? (
              <Empty>Solve the task to see its plan.</Empty>
            ) : view === "Plan" ? (
              <SolutionView {...solving.result} />
            ) : (
              <TraceViewer trace={solving.result.reply.trace} />
            )}
          </Card>
          <SameCall
            call={
              view === "Your plan"
                ? calls.validateCall(state, ownPlan)
                : calls.solveCall(state, settings)
            }
          />
        </div>
      </div>
    </>
  );
}
