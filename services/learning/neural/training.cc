#include "services/learning/neural/training.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "services/learning/neural/replicas.h"

namespace lyceum::learning {
namespace {

bool HasWildWeights(const Network& network) {
  // No network that is learning comes near this, and one that has blown up soon passes it.
  constexpr float kLargestWeight = 1e6;
  uint32_t wild = 0;
  for (const float weight : network.parameters()) wild |= std::abs(weight) < kLargestWeight ? 0 : 1;
  return wild != 0;
}

// Units that died in a blow-up can leave tame weights, but a loss far above that of guessing.
bool IsRuinous(const NetworkShape& shape, double loss) {
  return loss > 3 * std::log(shape.sizes.back() + 1);
}

class Run {
 public:
  Run(Network& network, const Examples& examples, std::span<const uint32_t> training,
      const TrainingSettings& settings, Context& context)
      : network_(network),
        examples_(examples),
        settings_(settings),
        context_(context),
        order_(training.begin(), training.end()),
        random_(Scramble(settings.step.seed)),
        replicas_(network, settings.step, context.threads()) {}

  // The score is that of the examples as they came up.
  Score Epoch(size_t epoch) {
    Score score;
    std::vector<uint32_t> mistakes;
    random_.Shuffle(order_);
    const auto rate_after = [&](double examples) {
      const double done = (epoch + examples / order_.size()) / settings_.epochs;
      return static_cast<float>(settings_.rate * RateShare(settings_.schedule, done));
    };
    Pass(order_, rate_after, [&](std::span<const Verdict> verdicts) {
      for (const Verdict verdict : verdicts) {
        if (settings_.repeats_mistakes && !verdict.is_right)
          mistakes.push_back(order_[score.count]);
        score.Add(verdict);
      }
      context_.ReportProgress([&] { return ProgressOf(epoch, score); });
    });
    Pass(mistakes, [&](double) { return rate_after(order_.size() - 0.5); }, [](auto) {});
    return score;
  }

  Score Validate(std::span<const uint32_t> validation) {
    validated_ = {};
    ForEachOutput(network_, examples_, validation, context_, [&](size_t i, const float* outputs) {
      validated_.Add(Judge(network_.shape(), outputs, examples_.labels[validation[i]]));
    });
    return validated_;
  }

 private:
  // The batches are of nearly one size, because a short last one would be a noisy step.
  template <typename RateAfter, typename Visit>
  void Pass(std::span<const uint32_t> examples, RateAfter rate_after, Visit visit) {
    size_t batches = (examples.size() + settings_.step.batch - 1) / settings_.step.batch;
    std::vector<Step> round;
    for (size_t done = 0; batches > 0 && !context_.stopped(); --batches) {
      const size_t size = (examples.size() - done) / batches;
      round.push_back({examples.subspan(done, size), rate_after(done + size / 2.0)});
      done += size;
      if (round.size() < replicas_.steps_per_round() && batches > 1) continue;
      const std::span<const Verdict> verdicts = replicas_.Take(round, examples_, context_);
      if (!verdicts.empty()) visit(verdicts);
      round.clear();
    }
  }

  Progress ProgressOf(size_t epoch, const Score& score) const {
    Progress progress{
        std::string(settings_.phase),
        {{"epoch", epoch + 1}, {"loss", score.loss()}, {"accuracy", score.accuracy()}}};
    if (validated_.count > 0) {
      progress.figures.emplace_back("validation loss", validated_.loss());
      progress.figures.emplace_back("validation accuracy", validated_.accuracy());
    }
    return progress;
  }

  Network& network_;
  const Examples& examples_;
  const TrainingSettings& settings_;
  Context& context_;
  std::vector<uint32_t> order_;
  Random random_;
  Replicas replicas_;
  Score validated_;
};

}  // namespace

double RateShare(Schedule schedule, double done) {
  constexpr double kWarmUp = 0.2;
  if (schedule == Schedule::kConstant) return 1;
  if (schedule == Schedule::kCosine) return (1 + std::cos(std::numbers::pi * done)) / 2;
  return std::min(done / kWarmUp, (1 - done) / (1 - kWarmUp));
}

TrainingResult Train(Network& network, const Examples& examples, std::span<const uint32_t> training,
                     std::span<const uint32_t> validation, const TrainingSettings& settings,
                     Context& context) {
  Run run(network, examples, training, settings, context);
  TrainingResult result;
  std::vector<float> best;
  size_t epochs_at_best = 0;
  double kept_training_loss = 0;
  while (result.epochs < settings.epochs && context.SpendWork()) {
    const Score trained = run.Epoch(result.epochs);
    if (HasWildWeights(network)) return {.diverged = true};
    const Score score = validation.empty() ? trained : run.Validate(validation);
    if (context.stopped()) {
      if (best.empty() && trained.count > 0) result.loss = trained.loss();
      break;
    }
    ++result.epochs;
    context.RecordStep([&] {
      return TraceStep{.kind = "epoch",
                       .subject = fmt::format("{} {}", settings.phase, result.epochs),
                       .detail = fmt::format("{}loss {:.4f}, accuracy {:.4f}",
                                             validation.empty() ? "" : "validation ", score.loss(),
                                             score.accuracy())};
    });
    if (validation.empty() || score.loss() < result.loss) {
      result.loss = score.loss();
      kept_training_loss = trained.loss();
      if (!validation.empty())
        best.assign(network.parameters().begin(), network.parameters().end());
      epochs_at_best = result.epochs;
    } else if (result.epochs - epochs_at_best >= settings.patience) {
      break;
    }
  }
  // A run that was cut short at a high rate might have recovered.
  result.diverged = !context.stopped() && network.shape().output == Activation::kSoftmax &&
                    IsRuinous(network.shape(), kept_training_loss);
  std::ranges::copy(best, network.parameters().begin());
  return result;
}

void ForEachOutput(const Network& network, const Examples& examples,
                   std::span<const uint32_t> chosen, Context& context,
                   absl::FunctionRef<void(size_t, const float*)> visit) {
  const size_t block = std::min<size_t>(chosen.size(), 96);
  const size_t effort = block * network.parameters().size() / kFloatsPerLine;
  PaddedMatrix inputs(block, network.input_count());
  AlignedFloats scratch(block * network.scratch_per_row());
  for (size_t first = 0; first < chosen.size() && !context.ShouldStop(effort); first += block) {
    const size_t rows = std::min(block, chosen.size() - first);
    examples.write_inputs(chosen.subspan(first, rows), inputs.rows());
    const ConstRows outputs = network.Run(inputs.rows(), rows, scratch.data());
    for (size_t row = 0; row < rows; ++row) visit(first + row, outputs[row]);
  }
}

}  // namespace lyceum::learning
