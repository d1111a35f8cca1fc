#include "services/games/operations/operations.h"

#include "services/core/input_limits.h"
#include "services/games/algorithms.h"
#include "services/games/operations/hidden_information.h"
#include "services/games/registry.h"
#include "services/games/training/plan.h"

namespace lyceum::games {
namespace {

// Someone is waiting to see the board.
template <typename Request>
Cost Prompt(const Request& /*request*/, uint64_t /*source_bytes*/) {
  return {.lane = Cost::Lane::kInteractive, .patience_seconds = 0.1};
}

// Uploading or listing a usual model must not wait for a worker that is training another.
Cost CostOfDescribing(const v1::DescribeGameModelRequest& /*request*/, uint64_t source_bytes) {
  return {source_bytes <= 4 * kMebibyte ? Cost::Lane::kInteractive : Cost::Lane::kHeavy};
}

}  // namespace

void Register(Registry& registry) {
  registry.Add(ChooseMoveOperation, CostOfChoosing);
  registry.Add(DescribeOperation, Prompt<v1::DescribeRequest>);
  registry.Add(ApplyOperation, Prompt<v1::ApplyRequest>);
  registry.Add(ListGamesOperation, Prompt<v1::ListGamesRequest>);
  registry.Add(ReplayOperation, InteractiveIfSmall<v1::ReplayRequest>);
  registry.Add(PerftOperation, AlwaysHeavy<v1::PerftRequest>);
  registry.Add(SolveOperation, AlwaysHeavy<v1::SolveGameRequest>);
  registry.Add(ReviewOperation, AlwaysHeavy<v1::ReviewRequest>);
  registry.Add(MatchOperation, AlwaysHeavy<v1::PlayMatchRequest>);
  registry.Add(TrainOperation, AlwaysHeavy<v1::TrainGameRequest>);
  registry.Add(DescribeModelOperation, CostOfDescribing);
  registry.Offer("game-trainer", TrainerDescription());
  RegisterHiddenInformation(registry);
  for (const GameEntry& entry : Games()) registry.Offer("game", entry.description);
  for (const AlgorithmEntry& entry : Algorithms())
    registry.Offer("game-algorithm", entry.description);
}

}  // namespace lyceum::games
