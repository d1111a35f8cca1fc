#include "services/learning/neural/training.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace lyceum::learning {
namespace {

bool HasDiverged(const Network& network) {
  // No network that is learning comes near this, and one that has blown up soon passes it.
  constexpr float kLargestWeight = 1e6;
  uint32_t wild = 0;
  for (const float weight : network.parameters()) wild |= std::abs(weight) < kLargestWeight ? 0 : 1;
  return wild != 0;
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
        trainer_(network, settings.step, context.threads()) {}

  // The score is that of the examples as they came up.
  Score Epoch(size_t epoch) {
    Score score;
    std::vector<uint32_t> mistakes;
    random_.Shuffle(order_);
    float rate = 0;
    ForEachBatch(order_, [&](std::span<const uint32_t> batch) {
      const double within = (score.count + batch.size() / 2.0) / order_.size();
      rate = settings_.rate * RateShare(settings_.schedule, (epoch + within) / settings_.epochs);
      const std::span<const Verdict> verdicts = trainer_.Step(examples_, batch, rate, context_);
      for (size_t i = 0; i < verdicts.size(); ++i) {
        score.Add(verdicts[i]);
        if (settings_.repeats_mistakes && !verdicts[i].is_right) mistakes.push_back(batch[i]);
      }
      if (!verdicts.empty()) context_.ReportProgress([&] { return ProgressOf(epoch, score); });
    });
    ForEachBatch(mistakes, [&](std::span<const uint32_t> batch) {
      trainer_.Step(examples_, batch, rate, context_);
    });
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
  template <typename Visit>
  void ForEachBatch(std::span<const uint32_t> examples, Visit visit) {
    size_t batches = (examples.size() + settings_.step.batch - 1) / settings_.step.batch;
    for (; batches > 0 && !context_.stopped(); --batches) {
      const size_t size = examples.size() / batches;
      visit(examples.first(size));
      examples = examples.subspan(size);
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
  Trainer trainer_;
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
  while (result.epochs < settings.epochs && context.SpendWork()) {
    const Score trained = run.Epoch(result.epochs);
    if (HasDiverged(network)) return {.diverged = true};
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
    if (validation.empty()) {
      result.loss = score.loss();
    } else if (score.loss() < result.loss) {
      result.loss = score.loss();
      best.assign(network.parameters().begin(), network.parameters().end());
      epochs_at_best = result.epochs;
    } else if (result.epochs - epochs_at_best >= settings.patience) {
      break;
    }
  }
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
