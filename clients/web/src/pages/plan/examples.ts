import blocksDomain from "@examples/blocks/domain.pddl";
import blocksPlan from "@examples/blocks/plan.txt";
import blocksProblem from "@examples/blocks/problem.pddl";
import logisticsDomain from "@examples/logistics/domain.pddl";
import logisticsProblem from "@examples/logistics/problem.pddl";
import sokobanDomain from "@examples/sokoban/domain.pddl";
import sokobanProblem from "@examples/sokoban/problem.pddl";
import { example, type TextInput } from "@/api/input";

export interface PlanningTask {
  domain: TextInput;
  problem: TextInput;
}

const task = (folder: string, domain: string, problem: string): PlanningTask => ({
  domain: example(`${folder}/domain.pddl`, domain),
  problem: example(`${folder}/problem.pddl`, problem),
});

export const EXAMPLES = {
  Blocks: task("blocks", blocksDomain, blocksProblem),
  Sokoban: task("sokoban", sokobanDomain, sokobanProblem),
  Logistics: task("logistics", logisticsDomain, logisticsProblem),
};

export const BLOCKS_PLAN = example("blocks/plan.txt", blocksPlan);
