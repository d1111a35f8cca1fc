#include "services/learning/neural/trials.h"

#include <cmath>

#include "services/learning/neural/calibration.h"

namespace lyceum::learning {
namespace {

constexpr size_t kEpochRatio = 4;

// Enough rows to tell two runs apart, in as few runs as possible.
std::vector<Split> TrialSplits(const Dataset& data, uint64_t seed) {
  constexpr size_t kFolds = 5;
  constexpr size_t kRowsWanted = 800;
  if (data.size() >= kFolds * kRowsWanted) return {HoldOut(data, 0.1, seed)};
  const std::vector<uint32_t> folds = StratifiedFolds(data, kFolds, seed);
  std::vector<Split> splits;
  for (size_t fold = 0; fold < kFolds && fold * data.size() < kFolds * kRowsWanted; ++fold)
    splits.push_back(SplitAt(folds, fold));
  return splits;
}

// Ascending. A run of very few steps says nothing about longer ones.
std::vector<size_t> EpochsToTry(size_t rows, const TrainingSettings& settings) {
  constexpr size_t kLeastSteps = 40;
  std::vector<size_t> ladder = {settings.epochs};
  while (ladder[0] >= kEpochRatio &&
         ladder[0] / kEpochRatio * rows >= kLeastSteps * settings.step.batch)
    ladder.insert(ladder.begin(), ladder[0] / kEpochRatio);
  return ladder;
}

}  // namespace

absl::StatusOr<Trials> RunTrials(const Dataset& data, const Examples& examples,
                                 const NetworkPlan& plan, Context& context) {
  constexpr double kLeastGain = 0.99;  // A smaller one is as likely to be chance.
  // After so large a gain the full length is safe, and its trial would double the time.
  constexpr double kClearGain = 0.6;
  const std::vector<size_t> ladder = EpochsToTry(data.size(), plan.training);
  Trials best{.epochs = ladder.back()};
  if (ladder.size() == 1) return best;
  const std::vector<Split> splits = TrialSplits(data, SeedOf(context));
  TrainingSettings settings = plan.training;
  settings.phase = "trial";
  double best_loss = 0;
  for (const size_t epochs : ladder) {
    settings.epochs = epochs;
    Trials trial{.epochs = epochs};
    Calibration held_out;
    for (const Split& split : splits) {
      Network& network = trial.network.emplace(plan.shape, settings.step.seed);
      const TrainingResult result = Train(network, examples, split.kept, {}, settings, context);
      if (result.diverged) return Diverged();
      trial.training_loss = result.loss;
      held_out.Observe(network, examples, split.held_out, context);
      if (!context.stopped()) continue;
      return best.network.has_value() || std::isinf(result.loss) ? best : trial;
    }
    const bool is_first = epochs == ladder.front();
    if (!is_first && held_out.loss() >= kLeastGain * best_loss) break;
    const bool gained_clearly = !is_first && held_out.loss() < kClearGain * best_loss;
    best = std::move(trial);
    best.sharpness = held_out.sharpness();
    if (best.network.has_value()) Sharpen(*best.network, held_out.sharpness());
    best_loss = held_out.loss();
    if (gained_clearly && epochs == ladder.back() / kEpochRatio) {
      best.epochs = ladder.back();
      break;
    }
  }
  return best;
}

}  // namespace lyceum::learning
