#include "services/learning/neural/learners.h"

#include <cmath>
#include <numeric>

#include "services/learning/neural/calibration.h"
#include "services/learning/neural/ensemble.h"
#include "services/learning/neural/plan.h"
#include "services/learning/neural/replicas.h"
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

// Without rows that were held out, a sample of the others still shows what smoothing did.
float SharpnessOf(const Network& network, const Examples& examples, const Split& split,
                  const NetworkPlan& plan, Context& context) {
  constexpr size_t kSampleRows = 1024;
  // Rows that it has learned by heart would ask for any sharpness. This one undoes usual smoothing.
  constexpr float kMostSharpness = 1.45F;
  if (plan.training.step.smoothing == 0 || plan.shape.output != Activation::kSoftmax) return 1;
  const std::vector<uint32_t>& rows = split.held_out.empty() ? split.kept : split.held_out;
  std::vector<uint32_t> sample(std::min(rows.size(), kSampleRows));
  for (size_t i = 0; i < sample.size(); ++i) sample[i] = rows[i * rows.size() / sample.size()];
  Calibration calibration;
  calibration.Observe(network, examples, sample, context);
  return split.held_out.empty() ? std::min(calibration.sharpness(), kMostSharpness)
                                : calibration.sharpness();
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
    Sharpen(network, trials.sharpness.has_value()
                         ? *trials.sharpness
                         : SharpnessOf(network, examples, split, plan, context));
    members.push_back(std::move(network));
  }
  if (members.empty() && trials.network.has_value()) members.push_back(*std::move(trials.network));
  return members;
}

absl::StatusOr<Trained> TrainNetworks(const Dataset& data, const OptionValues& options,
                                      Context& context) {
  Scaling scaling = Scaling::Fit(data, ScalingMethodOf(options), Scaling::Dates::kWithinTraining);
  const DataShape shape{.rows = data.size(),
                        .columns = data.schema->features.size(),
                        .inputs = scaling.input_count(),
                        .classes = data.schema->class_count()};
  LYCEUM_ASSIGN_OR_RETURN(const NetworkPlan plan, PlanNetwork(shape, options));
  const size_t replicas = Replicas::CountFor(plan.shape, plan.training.step, context.threads());
  const size_t kept_bytes = (plan.members + 1) * plan.shape.WeightCount() * sizeof(float);
  if (!context.FitsInMemory(replicas * Trainer::Bytes(plan.shape) + kept_bytes)) return Trained();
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
