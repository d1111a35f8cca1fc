#include "services/learning/neural/learners.h"

#include <cmath>
#include <numeric>

#include "services/learning/neural/ensemble.h"
#include "services/learning/neural/plan.h"
#include "services/learning/neural/trials.h"

namespace lyceum::learning {
namespace {

// Rows are scaled as they are needed, which is faster than filling the memory with a second copy.
Examples ExamplesOf(const Dataset& data, const Scaling& scaling) {
  const auto write_inputs = [&](std::span<const uint32_t> rows, Rows inputs) {
    constexpr size_t kRowsAhead = 2;
    for (size_t i = 0; i < rows.size(); ++i) {
      const auto coming = RowOf(data.values, rows[std::min(i + kRowsAhead, rows.size() - 1)]);
      for (size_t k = 0; k < coming.size(); k += kFloatsPerLine) __builtin_prefetch(&coming[k]);
      scaling.Apply(RowOf(data.values, rows[i]), inputs[i]);
    }
  };
  return {write_inputs, data.labels};
}

Split SplitFor(const Dataset& data, double validation_share, uint64_t seed) {
  if (validation_share > 0) return HoldOut(data, validation_share, seed);
  Split all{.kept = std::vector<uint32_t>(data.size())};
  std::iota(all.kept.begin(), all.kept.end(), 0);
  return all;
}

// Empty if the context stopped before the first step.
absl::StatusOr<std::vector<Network>> TrainMembers(const Dataset& data, const Examples& examples,
                                                  NetworkPlan plan, Context& context) {
  Random seeds(SeedOf(context));
  Trials trials{.epochs = plan.training.epochs};
  if (plan.wants_trials) {
    plan.training.step.seed = seeds.Next();
    LYCEUM_ASSIGN_OR_RETURN(trials, RunTrials(data, examples, plan, context));
    plan.training.epochs = trials.epochs;
  }
  std::vector<Network> members;
  while (members.size() < plan.members && !context.stopped()) {
    const uint64_t seed = plan.training.step.seed = seeds.Next();
    const Split split = SplitFor(data, plan.validation_share, seed);
    Network network(plan.shape, seeds.Next());
    const TrainingResult result =
        Train(network, examples, split.kept, split.held_out, plan.training, context);
    if (result.diverged) return Diverged();
    const double loss_to_beat = trials.network.has_value() ? trials.training_loss : HUGE_VAL;
    if (context.stopped() && (!members.empty() || result.loss >= loss_to_beat)) break;
    Sharpen(network, trials.sharpness);
    members.push_back(std::move(network));
  }
  if (members.empty() && trials.network.has_value()) members.push_back(*std::move(trials.network));
  return members;
}

absl::StatusOr<Trained> TrainNetworks(const Dataset& data, const OptionValues& options,
                                      Context& context) {
  Scaling scaling = Scaling::Fit(data, ScalingMethodOf(options));
  LYCEUM_ASSIGN_OR_RETURN(
      const NetworkPlan plan,
      PlanNetwork({data.size(), scaling.input_count(), data.schema->class_count()}, options));
  const size_t kept_bytes = (plan.members + 1) * plan.shape.WeightCount() * sizeof(float);
  if (!context.FitsInMemory(Trainer::Bytes(plan.shape) + kept_bytes)) return Trained();
  LYCEUM_ASSIGN_OR_RETURN(std::vector<Network> members,
                          TrainMembers(data, ExamplesOf(data, scaling), plan, context));
  if (members.empty()) return Trained();
  return Trained{.predictor = MakeEnsemble(std::move(scaling), std::move(members), plan.vote)};
}

}  // namespace

LearnerEntry NetworkLearner() {
  return {.description = {"network", "A feed-forward neural network, or several that vote",
                          NetworkOptions()},
          .train = TrainNetworks,
          .load = LoadEnsemble};
}

}  // namespace lyceum::learning
