import ten from "@examples/constraints/order10.pls";
import { example } from "@/api/input";
import { AlgorithmChoice } from "@/ui/catalog";
import { Button, TextField } from "@/ui/controls";
import { FileWorkbench } from "@/ui/file_workbench";
import { isRefuted, isSolved, outcomeText } from "@/ui/format";
import { Card } from "@/ui/layout";
import { Failure, Status } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useQuery, useTask } from "@/ui/task";
import { TraceCard } from "@/ui/trace_viewer";
import { constraints, Effort, solveCall, solving } from "./solving";
import { SquareDrawing } from "./square_drawing";

const EXAMPLES = { "Order 10": example("constraints/order10.pls", ten) };

/** Whether each cell of a square's file has a symbol. */
const givensIn = (text: string) =>
  text
    .replace(/#.*/g, "")
    .split(/[\s,;:="]+/)
    .filter(Boolean)
    .slice(2)
    .map((word) => /^\d/.test(word));

export default function QuasigroupPage() {
  const [{ file, order, share, solver, options }, update] = useStored("search/quasigroup", {
    file: EXAMPLES["Order 10"],
    order: "20",
    share: "42",
    solver: "",
    options: {} as Record<string, string>,
  });
  const task = useQuery(
    async (signal, report) => ({
      reply: await solving(file, { solver, options })(signal, report),
      givens: givensIn(file.text),
    }),
    [file, solver, options],
    300,
  );
  const generation = useTask<void>();
  const generate = () =>
    generation.run(async (signal) => {
      const holes = Math.round((Number(order) ** 2 * Number(share)) / 100);
      const request = { order: Number(order), holes };
      const { square } = await constraints.generateQuasigroup(request, { signal });
      update({ file: { name: "square.pls", text: square } });
    });
  const { reply, givens } = task.result ?? {};

  const controls = (
    <>
      <AlgorithmChoice
        label="Solver"
        kind="quasigroup-solver"
        value={solver}
        options={options}
        onChange={(solver, options) => update({ solver, options })}
      />
      <TextField label="Order" value={order} onChange={(order) => update({ order })} />
      <TextField label="Holes, %" value={share} onChange={(share) => update({ share })} />
      <Button onClick={generate}>New square</Button>
    </>
  );
  return (
    <FileWorkbench
      controls={controls}
      label="Square"
      file={file}
      examples={EXAMPLES}
      onChange={(file) => update({ file })}
      call={solveCall(file, { solver, options })}
    >
      <Failure task={generation} />
      <Status task={task} doing="Completing" />
      {reply && (
        <Card
          title={
            isSolved(reply.outcome)
              ? "Completed"
              : isRefuted(reply.outcome)
                ? "It cannot be completed"
                : outcomeText(reply.outcome)
          }
        >
          {reply.isSquare && reply.solutions[0] && (
            <SquareDrawing
              label="The completed square"
              cells={reply.solutions[0].values.map(String)}
              isGiven={(cell) => givens?.[cell] ?? false}
            />
          )}
          <Effort reply={reply} />
        </Card>
      )}
      <TraceCard trace={reply?.trace} />
    </FileWorkbench>
  );
}
