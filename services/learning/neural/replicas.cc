#include "services/learning/neural/replicas.h"

#include <Eigen/Core>
#include <algorithm>
#include <atomic>

namespace lyceum::learning {

size_t Replicas::CountFor(const NetworkShape& shape, const StepSettings& settings, size_t threads) {
  // Of a step, for each thread.
  constexpr size_t kLeastRows = 32;
  constexpr size_t kLeastTerms = 1'000'000;
  const auto useful =
      std::min<size_t>({threads, std::thread::hardware_concurrency(), settings.batch / kLeastRows,
                        settings.batch * shape.WeightCount() / kLeastTerms});
  return std::max<size_t>(useful, 1);
}

Replicas::Replicas(Network& network, const StepSettings& settings, size_t threads)
    : team_(CountFor(network.shape(), settings, threads)) {
  // For each thread. Fewer rows spend more time on averaging, and more let the copies drift apart.
  constexpr size_t kRowsPerRound = 2048;
  StepSettings own = settings;
  own.batch = (settings.batch + team_.size() - 1) / team_.size();
  if (team_.size() > 1) steps_per_round_ = std::max<size_t>(kRowsPerRound / own.batch, 1);
  for (size_t share = 0; share < team_.size(); ++share, ++own.seed) {
    Network& replica = share == 0 ? network : copies_.emplace_back(network);
    parameters_.push_back(replica.parameters());
    trainers_.emplace_back(replica, own);
  }
}

std::span<const Verdict> Replicas::Take(std::span<const Step> round, const Examples& examples,
                                        Context& context) {
  if (team_.size() == 1) return trainers_[0].Step(examples, round[0].batch, round[0].rate, context);
  size_t rows = 0;
  for (const Step& step : round) rows += step.batch.size();
  verdicts_.resize(rows);
  std::atomic<bool> has_stopped = false;
  team_.Run([&](size_t share) {
    if (share == 0) {
      TakeShare(share, round, examples, context);
      has_stopped = context.stopped();
    } else {
      Context follower({.cancelled = &has_stopped});
      TakeShare(share, round, examples, follower);
    }
  });
  team_.Run([&](size_t share) { AverageShare(share); });
  return context.stopped() ? std::span<const Verdict>() : verdicts_;
}

void Replicas::TakeShare(size_t share, std::span<const Step> round, const Examples& examples,
                         Context& context) {
  trainers_[share].RereadWeights();
  size_t done = 0;
  for (const auto& [batch, rate] : round) {
    const size_t first = batch.size() * share / team_.size();
    const auto part = batch.first(batch.size() * (share + 1) / team_.size()).subspan(first);
    std::ranges::copy(trainers_[share].Step(examples, part, rate, context),
                      verdicts_.data() + done + first);
    done += batch.size();
  }
}

void Replicas::AverageShare(size_t share) {
  using Line = Eigen::Array<float, kFloatsPerLine, 1>;
  const size_t lines = parameters_[0].size() / kFloatsPerLine;
  const float weight = 1 / static_cast<float>(team_.size());
  for (size_t i = lines * share / team_.size(); i < lines * (share + 1) / team_.size(); ++i) {
    Line mean = Line::Zero();
    for (const std::span<float> replica : parameters_)
      mean += weight * Line::Map(&replica[i * kFloatsPerLine]);
    for (const std::span<float> replica : parameters_)
      Line::Map(&replica[i * kFloatsPerLine]) = mean;
  }
}

}  // namespace lyceum::learning
