// Counts where each choice has led, and plans in the model that those counts estimate.
#include <cmath>

#include "services/inference/reinforcement/agent.h"

namespace lyceum::mdp {
namespace {

constexpr OptionSpec kPlanning = {.name = "planning",
                                  .help = "Updates of earlier moves after each step",
                                  .default_value = 10,
                                  .max = 10'000};

class ModelBased final : public Agent {
 public:
  ModelBased(const Setting& setting, size_t planning)
      : Agent(setting), planning_(planning), estimates_(model_.choice_count()) {}

  double Value(Move move) const override { return estimates_[move.choice].value; }

  void Reflect(Context& context) override {
    constexpr int kMostSweeps = 1000;
    optimism_.tries = 0;
    double change = 1;
    for (int sweep = 0; sweep < kMostSweeps && change > 1e-9; ++sweep) {
      if (context.ShouldStop(20 * known_.size())) return;
      change = 0;
      for (const uint32_t choice : known_) change = std::max(change, Update(choice));
    }
  }

 private:
  struct Estimate {
    double value = 0;
    double total_reward = 0;
    std::vector<std::pair<uint32_t, uint64_t>> arrivals;  // States, with how often.
  };

  void Learn(const Experience& step) override {
    Estimate& estimate = estimates_[step.move.choice];
    if (tries_[step.move.choice] == 1) known_.push_back(step.move.choice);
    estimate.total_reward += step.reward;
    if (step.next) {
      const uint32_t next = step.next->state;
      auto found = std::ranges::find_if(estimate.arrivals, [&](auto a) { return a.first == next; });
      if (found == estimate.arrivals.end()) found = estimate.arrivals.emplace(found, next, 0);
      ++found->second;
    }
    Update(step.move.choice);
    for (size_t i = 0; i < planning_; ++i) Update(known_[random_.Below(known_.size())]);
  }

  // Returns the size of the change.
  double Update(uint32_t choice) {
    Estimate& estimate = estimates_[choice];
    double total = estimate.total_reward;
    for (const auto& [state, count] : estimate.arrivals)
      total += model_.discount * static_cast<double>(count) * BestHope(state);
    const double value = total / static_cast<double>(tries_[choice]);
    return std::abs(std::exchange(estimate.value, value) - value);
  }

  size_t planning_;
  std::vector<Estimate> estimates_;
  std::vector<uint32_t> known_;  // The choices that have been made.
};

absl::StatusOr<std::unique_ptr<Agent>> Make(const Agent::Setting& setting,
                                            const OptionValues& options) {
  return std::make_unique<ModelBased>(setting, options.Get(kPlanning));
}

}  // namespace

LearnerEntry ModelBasedEntry() {
  return {{"model-based", "Estimates the model from its steps, and plans in that", {kPlanning}},
          Make};
}

}  // namespace lyceum::mdp
