// What the pages for constraints and for quasigroups share.
import { ConstraintService, type SolveConstraintsResponse } from "@proto/constraints_pb";
import { clientOf, resultOf } from "@/api/client";
import { callOf, option, pairs } from "@/api/commands";
import { sendable, sourceOf, type TextInput } from "@/api/input";
import { number, seconds } from "@/ui/format";
import { Figures } from "@/ui/layout";
import type { Work } from "@/ui/task";

export const constraints = clientOf(ConstraintService);

interface Choices {
  solver: string;
  options: Record<string, string>;
  maxSolutions?: bigint;
}

export const solving =
  (file: TextInput, choices: Choices): Work<SolveConstraintsResponse> =>
  async (signal, report) => {
    const request = { ...choices, model: await sendable(file, signal), run: { trace: true } };
    return resultOf(constraints.streamSolveConstraints(request, { signal }), report);
  };

export const solveCall = (file: TextInput, choices: Choices) =>
  callOf(ConstraintService.method.solveConstraints, { ...choices, model: sourceOf(file) }, [
    "csp",
    file,
    ...option("solver", choices.solver),
    ...pairs("option", choices.options),
    ...(choices.maxSolutions ? ["-n", String(choices.maxSolutions)] : []),
  ]);

export const Effort = ({ reply }: { reply: SolveConstraintsResponse }) => (
  <Figures
    figures={{
      Nodes: number(reply.nodes),
      Failures: number(reply.failures),
      Restarts: number(reply.restarts),
      Time: seconds(reply.usage?.cpuSeconds),
    }}
  />
);
