// The learners that move an estimate towards each step's reward and the estimate after it.
#include <cmath>

#include "services/inference/reading/numbers.h"
#include "services/inference/reinforcement/agent.h"

namespace lyceum::mdp {
namespace {

// The step size is `rate` at first, and half that after `decay` updates.
struct ScheduleOptions {
  constexpr ScheduleOptions(std::string_view default_rate, uint64_t default_decay)
      : rate{.name = "rate",
             .help = "The first step size",
             .form = OptionSpec::Form::kReal,
             .default_text = default_rate},
        decay{.name = "decay",
              .help = "Updates of an action in a state that halve its step size; 0 keeps it fixed",
              .default_value = default_decay,
              .max = 1'000'000'000} {}

  OptionSpec rate;
  OptionSpec decay;
};

constexpr ScheduleOptions kTableSchedule("1", 10);
constexpr ScheduleOptions kLinearSchedule("0.1", 100);
constexpr OptionSpec kSpacing = {.name = "spacing",
                                 .help = "In a grid, the cells from one feature's peak to the next",
                                 .default_value = 2,
                                 .max = 1'000'000,
                                 .min = 1};

class TemporalDifference : public Agent {
 public:
  TemporalDifference(const Setting& setting, const ScheduleOptions& schedule,
                     const OptionValues& options, bool is_on_policy)
      : Agent(setting),
        rate_(options.GetReal(schedule.rate)),
        decay_(static_cast<double>(options.Get(schedule.decay))),
        is_on_policy_(is_on_policy),
        table_(model_.choice_count()) {}

  double Value(Move move) const override { return table_[move.choice]; }

 protected:
  virtual void Adjust(Move move, double change) { table_[move.choice] += change; }

 private:
  void Learn(const Experience& step) final {
    double target = step.reward;
    if (step.next)
      target += model_.discount * (is_on_policy_ ? Hope(*step.next) : BestHope(step.next->state));
    const auto earlier = static_cast<double>(tries_[step.move.choice] - 1);
    const double size = decay_ > 0 ? rate_ * decay_ / (decay_ + earlier) : rate_;
    Adjust(step.move, size * (target - Value(step.move)));
  }

  double rate_;
  double decay_;
  bool is_on_policy_;
  std::vector<double> table_;
};

// Tents on a lattice: between its points, a value is interpolated in both directions.
JaggedArray<Feature> GridFeatures(const Grid& grid, size_t spacing) {
  const size_t lattice_columns = grid.columns / spacing + 2;
  JaggedArray<Feature> features;
  for (size_t place = 0; place < grid.cells.size(); ++place) {
    if (grid.cells[place] == Grid::kWall) continue;
    const size_t row = place / grid.columns;
    const size_t column = place % grid.columns;
    const auto share = [&](size_t position, size_t side) {
      const double past = static_cast<double>(position % spacing) / static_cast<double>(spacing);
      return side == 1 ? past : 1 - past;
    };
    for (size_t corner = 0; corner < 4; ++corner) {
      const size_t index =
          (row / spacing + corner / 2) * lattice_columns + column / spacing + corner % 2;
      const double value = share(row, corner / 2) * share(column, corner % 2);
      if (value > 0) features.Append({static_cast<uint32_t>(index), value});
    }
    features.EndRow();
  }
  return features;
}

// Each action has a weight for each feature. The reward of a state where episodes end says nothing
// about its neighbours', so those stay in the table.
class Linear final : public TemporalDifference {
 public:
  Linear(const Setting& setting, const OptionValues& options)
      : TemporalDifference(setting, kLinearSchedule, options, /*is_on_policy=*/true),
        features_(model_.grid.cells.empty() ? model_.features
                                            : GridFeatures(model_.grid, options.Get(kSpacing))) {
    for (const Feature& each : features_.values())
      width_ = std::max<size_t>(width_, each.index + 1);
    weights_.resize(width_ * model_.action_names.size());
  }

  double Value(Move move) const override {
    if (IsExit(move)) return TemporalDifference::Value(move);
    double value = 0;
    for (const Feature& each : features_[move.state])
      value += weights_[PlaceOf(move, each)] * each.value;
    return value;
  }

 private:
  bool IsExit(Move move) const {
    return model_.Choices(move.state).size() == 1 && model_.Ends(move.choice);
  }
  size_t PlaceOf(Move move, const Feature& feature) const {
    return model_.actions[move.choice] * width_ + feature.index;
  }

  // Dividing by the features' squared length makes the step size independent of their scale.
  void Adjust(Move move, double change) override {
    if (IsExit(move)) {
      TemporalDifference::Adjust(move, change);
      return;
    }
    double squares = 1e-100;
    for (const Feature& each : features_[move.state]) squares += each.value * each.value;
    for (const Feature& each : features_[move.state]) {
      double& weight = weights_[PlaceOf(move, each)];
      weight = std::clamp(weight + change * each.value / squares, -reading::kLargestNumber,
                          reading::kLargestNumber);
    }
  }

  JaggedArray<Feature> features_;
  size_t width_ = 0;
  std::vector<double> weights_;
};

template <bool IsOnPolicy>
absl::StatusOr<std::unique_ptr<Agent>> MakeTable(const Agent::Setting& setting,
                                                 const OptionValues& options) {
  return std::make_unique<TemporalDifference>(setting, kTableSchedule, options, IsOnPolicy);
}

absl::StatusOr<std::unique_ptr<Agent>> MakeLinear(const Agent::Setting& setting,
                                                  const OptionValues& options) {
  if (setting.model.grid.cells.empty() && setting.model.features.size() == 0)
    return BadInput("NO_FEATURES", R"(this learner needs a grid, or a JSON model with "features")");
  return std::make_unique<Linear>(setting, options);
}

}  // namespace

LearnerEntry QLearningEntry() {
  return {{"q-learning",
           "Learns the values of acting best, however it explores",
           {kTableSchedule.rate, kTableSchedule.decay}},
          MakeTable<false>};
}

LearnerEntry SarsaEntry() {
  return {{"sarsa",
           "Learns the values of acting as it does, exploration included",
           {kTableSchedule.rate, kTableSchedule.decay}},
          MakeTable<true>};
}

LearnerEntry LinearEntry() {
  return {{"linear",
           "SARSA with each action's value linear in the state's features",
           {kLinearSchedule.rate, kLinearSchedule.decay, kSpacing}},
          MakeLinear};
}

}  // namespace lyceum::mdp
