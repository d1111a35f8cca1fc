#include <fmt/core.h>

#include <algorithm>

#include "services/inference/networks/tally.h"
#include "services/inference/sampling/estimates.h"
#include "services/inference/sampling/gibbs_chain.h"
#include "services/inference/sampling/samplers.h"

namespace lyceum::inference {
namespace {

// With fewer jumps than this in a chain, its start still decides where it spends its time.
constexpr uint64_t kFewestJumps = 10;
// The same holds with fewer effective samples than this.
constexpr double kFewestPerChain = 3;

// The mean of the chains' estimates, and its variance.
class Spread {
 public:
  void Add(std::vector<Factor> estimates) {
    if (++count_ == 1) {
      means_ = std::move(estimates);
      for (const Factor& mean : means_) squares_.emplace_back(mean.values.size());
      return;
    }
    for (size_t i = 0; i < means_.size(); ++i) {
      for (size_t cell = 0; cell < squares_[i].size(); ++cell) {
        const double gap = estimates[i].values[cell] - means_[i].values[cell];
        means_[i].values[cell] += gap / count_;
        squares_[i][cell] += gap * gap * (count_ - 1) / count_;
      }
    }
  }

  double count() const { return count_; }

  // The effective samples are those of the number that mixes worst.
  void MoveInto(const Query& query, Answer& answer) {
    answer.effective_samples = static_cast<double>(answer.samples);
    for (size_t i = 0; i < means_.size(); ++i) {
      for (size_t cell = 0; cell < squares_[i].size(); ++cell) {
        const double variance = squares_[i][cell] /= count_ * (count_ - 1);
        const double p = means_[i].values[cell];
        if (variance == 0) continue;
        answer.effective_samples =
            std::clamp(p * (1 - p) / variance, 1.0, answer.effective_samples);
      }
    }
    answer.posteriors = std::move(means_);
    SetErrors(query, std::move(squares_), answer);
  }

 private:
  double count_ = 0;
  std::vector<Factor> means_;
  std::vector<std::vector<double>> squares_;
};

// Without the estimates, which may be off by far more than their errors.
Answer GiveUp(std::string_view why, const Context& context) {
  return {.outcome = context.stopped() ? context.stop_reason() : Outcome::kGaveUp,
          .remark = fmt::format("{}; draw more samples, or use another algorithm", why)};
}

}  // namespace

Answer AnswerByGibbs(const Network& network, const Query& query, const SamplerOptions& options,
                     Context& context) {
  Domains domains(network);
  if (std::optional<Answer> answer = Prepare(network, query, domains, context)) return *answer;
  if (!context.FitsInMemory(3 * network.MemoryBytes())) return {.outcome = Outcome::kOutOfMemory};
  GibbsChain chain(network, query, domains, options.seed);
  if (chain.may_be_trapped() && network.is_markov) {
    return {.outcome = Outcome::kGaveUp,
            .remark = "zeros in the tables may trap a Gibbs chain; use an exact algorithm"};
  }
  const uint64_t length =
      std::max<uint64_t>(1, std::min(options.samples, context.work_left()) / options.chains);
  Answer answer;
  Spread spread;
  uint64_t jumps = 0;
  for (uint64_t i = 0; i < options.chains; ++i) {
    if (!chain.Restart(options.samples, context)) {
      if (context.stopped()) break;
      return GiveUp("too few samples met the evidence to start the chains", context);
    }
    Tally tally(network, query);
    for (uint64_t step = 0; step < options.burn_in + length; ++step) {
      if (context.ShouldStop(chain.effort_of_sweep())) break;
      jumps += chain.may_be_trapped() && chain.TryJump();
      chain.Sweep();
      if (step < options.burn_in || !context.SpendWork()) continue;
      context.RecordStep([&] { return DescribeSample(network, query, chain.states(), 0); });
      tally.Add(chain.states(), 0);
    }
    if (context.stopped()) break;
    spread.Add(tally.Posteriors());
    answer.samples += length;
  }
  if (context.stopped()) answer.outcome = context.stop_reason();
  if (spread.count() < 2) return {.outcome = answer.outcome};
  spread.MoveInto(query, answer);
  if (chain.may_be_trapped() && static_cast<double>(jumps) < kFewestJumps * spread.count()) {
    return GiveUp(
        fmt::format("zeros in the tables may trap a chain, and the chains jumped only {} times",
                    jumps),
        context);
  }
  if (answer.effective_samples < kFewestPerChain * spread.count()) {
    return GiveUp("the chains disagree, each staying near its start", context);
  }
  return answer;
}

}  // namespace lyceum::inference
