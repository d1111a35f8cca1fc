#include "services/planning/grounding/grounder.h"

#include "services/planning/grounding/action_grounder.h"
#include "services/planning/grounding/explanation.h"
#include "services/planning/grounding/reachability.h"
#include "services/planning/grounding/relevance.h"

namespace lyceum::planning {

std::variant<GroundTask, UnreachableGoal> Ground(const pddl::Task& lifted, Context& context) {
  GroundTask task{.lifted = &lifted};
  {
    Database database(lifted);
    AddReachable(database, context);
    if (context.stopped()) return {};
    ConditionGrounder conditions(database, task, context);
    Frame frame(lifted.goal_variables);
    if (!conditions.Conjoin(lifted.goal, false, frame, task.goal)) {
      return UnreachableGoal{ExplainUnreachableGoal(database)};
    }
    GroundActions(database, conditions, task, context);
    conditions.DefineDerivedFacts();
  }
  if (context.stopped()) return {};
  return PruneIrrelevant(task, context);
}

}  // namespace lyceum::planning
