#include "services/inference/reinforcement/episodes.h"

#include <fmt/core.h>

#include <array>
#include <cfloat>
#include <cmath>

#include "services/inference/mdp/solver.h"
#include "services/inference/mdp/undiscounted.h"

namespace lyceum::mdp {
namespace {

constexpr auto kExplorations = std::to_array<std::string_view>({"epsilon-greedy", "optimistic"});
constexpr auto kStartNames = std::to_array<std::string_view>({"anywhere", "model"});

constexpr OptionSpec kExploration = {
    .name = "exploration", .help = "epsilon-greedy or optimistic", .choices = kExplorations};
constexpr OptionSpec kEpsilon = {.name = "epsilon",
                                 .help = "If epsilon-greedy, the share of random actions",
                                 .form = OptionSpec::Form::kReal,
                                 .default_text = "0.1"};
constexpr OptionSpec kTries = {
    .name = "tries",
    .help =
        "If optimistic, how often an action is taken in a state before its estimate is believed",
    .default_value = 20,
    .max = 1'000'000'000,
    .min = 1};
constexpr OptionSpec kStarts = {.name = "start",
                                .help = "Where episodes start: anywhere, or as the model says",
                                .choices = kStartNames};
constexpr OptionSpec kSteps = {.name = "steps",
                               .help = "The most steps in an episode",
                               .default_value = 1000,
                               .max = 1'000'000'000,
                               .min = 1};

// No episode can earn more.
double BestCase(const Model& model, uint64_t steps) {
  double on_the_way = 0;
  double at_the_end = 0;
  for (uint32_t choice = 0; choice < model.choice_count(); ++choice) {
    double& most = model.Ends(choice) ? at_the_end : on_the_way;
    most = std::max(most, model.rewards[choice]);
  }
  const double horizon = model.discount < 1 ? 1 / (1 - model.discount) : static_cast<double>(steps);
  return at_the_end + on_the_way * horizon;
}

class Simulation {
 public:
  Simulation(const Model& model, const OptionValues& options, Random& random, Context& context)
      : model_(model),
        random_(random),
        context_(context),
        epsilon_(options.Get(kExploration) == 0 ? options.GetReal(kEpsilon) : 0),
        most_steps_(options.Get(kSteps)),
        is_over_(model.size(), true) {
    for (size_t i = 0; options.Get(kStarts) == 1 && i < model.start.size(); ++i)
      start_.push_back(model.start[i].probability);
    for (const uint32_t state : model.States()) {
      for (const uint32_t choice : model.Choices(state)) {
        if (!model.Stays(state, choice) || model.rewards[choice] != 0) is_over_[state] = false;
      }
    }
  }

  // Returns the discounted total.
  double RunEpisode(Agent& agent) {
    Move move = Act(agent, start_.empty() ? random_.Below(model_.size())
                                          : model_.start[random_.Pick(start_)].target);
    double total = 0;
    double weight = 1;
    for (uint64_t step = 0; step < most_steps_; ++step) {
      if (context_.ShouldStop(100 + model_.Branches(move.choice).size())) break;
      Experience experience = {move, model_.rewards[move.choice]};
      if (const std::optional<uint32_t> next = Follow(move)) experience.next = Act(agent, *next);
      agent.Observe(experience);
      context_.RecordStep([&] { return Describe(experience, agent); });
      ++steps_;
      total += weight * experience.reward;
      weight = weight > 1e-100 ? weight * model_.discount : 0;
      if (!experience.next) break;
      move = *experience.next;
    }
    return total;
  }

  uint64_t steps() const { return steps_; }

 private:
  Move Act(const Agent& agent, uint32_t state) {
    const Indices choices = model_.Choices(state);
    if (random_.Fraction() >= epsilon_) return {state, agent.Choose(state)};
    return {state, choices.front() + static_cast<uint32_t>(random_.Below(choices.size()))};
  }

  std::optional<uint32_t> Follow(Move move) {
    const Indices branches = model_.Branches(move.choice);
    if (branches.size() == 0 || is_over_[move.state]) return std::nullopt;
    const std::span<const double> all = model_.probabilities;
    return model_
        .targets[branches.front() + random_.Pick(all.subspan(branches.front(), branches.size()))];
  }

  TraceStep Describe(const Experience& step, const Agent& agent) const {
    return {"update", 0,
            fmt::format("{} {}", model_.state_names[step.move.state],
                        model_.action_names[model_.actions[step.move.choice]]),
            fmt::format("{} {:.4g}, to {}, value {:.4g}", model_.costs ? "cost" : "reward",
                        AsWritten(model_, step.reward),
                        step.next ? model_.state_names[step.next->state] : "the end",
                        AsWritten(model_, agent.Value(step.move)))};
  }

  const Model& model_;
  Random& random_;
  Context& context_;
  double epsilon_;
  uint64_t most_steps_;
  std::vector<bool> is_over_;  // Nothing more can happen in the state.
  std::vector<double> start_;
  uint64_t steps_ = 0;
};

// Without values if there are none, or if finding them would take too much from learning.
absl::StatusOr<Solution> Optimum(const Model& model, const Context& context) {
  constexpr uint64_t kBranchUpdates = 500'000'000;
  constexpr double kMostSeconds = 10;
  Context own({.cpu_seconds = kMostSeconds,
               .memory_bytes = context.memory_bytes(),
               .work = kBranchUpdates / (model.targets.size() + model.size())});
  return Solve(model, Solvers()[0], {}, kDefaultTolerance, own);
}

// Without a discount, a free step that leads nowhere looks as good as the one towards the exit.
Policy GreedyPolicy(const Model& model, const Agent& agent) {
  Policy policy(model.size());
  for (const uint32_t state : model.States()) policy[state] = agent.Greedy(state).choice;
  if (model.discount < 1) return policy;
  std::vector<double> shortfalls(model.choice_count(), HUGE_VAL);
  for (const uint32_t state : model.States()) {
    const double best = agent.Value({state, policy[state]});
    for (const uint32_t choice : model.Choices(state)) {
      if (!agent.HasTried(choice) && choice != policy[state]) continue;
      shortfalls[choice] =
          (best - agent.Value({state, choice})) / std::max(std::abs(best), DBL_MIN);
    }
  }
  HeadForEnds(model, shortfalls, policy);
  return policy;
}

uint64_t CountOptimalStates(const Model& model, const Policy& policy,
                            std::span<const double> optimum) {
  const double slack = 2 * kDefaultTolerance + 100 * RoundingOf(LargestSize(optimum));
  std::vector<bool> is_optimal(model.size());
  for (const uint32_t state : model.States())
    is_optimal[state] = model.Backup(policy[state], optimum.data()) >= optimum[state] - slack;
  if (model.discount == 1) {
    // A loop that is never left earns nothing, whatever each of its steps promises.
    for (const uint32_t state : StatesInLoops(model, policy)) {
      if (std::abs(optimum[state]) > slack || model.rewards[policy[state]] != 0)
        is_optimal[state] = false;
    }
  }
  return std::count(is_optimal.begin(), is_optimal.end(), true);
}

// The root mean square.
std::optional<double> ValueError(const Model& model, const Agent& agent,
                                 std::span<const double> optimum) {
  if (optimum.empty()) return std::nullopt;
  double squares = 0;
  for (const uint32_t state : model.States())
    squares += std::pow(agent.Value(agent.Greedy(state)) - optimum[state], 2);
  return std::sqrt(squares / model.size());
}

}  // namespace

const std::vector<LearnerEntry>& Learners() {
  static const std::vector<LearnerEntry> learners = [] {
    std::vector all = {QLearningEntry(), SarsaEntry(), ModelBasedEntry(), LinearEntry()};
    for (LearnerEntry& entry : all) {
      std::vector<OptionSpec>& options = entry.description.options;
      options.insert(options.end(), {kExploration, kEpsilon, kTries, kStarts, kSteps});
    }
    return all;
  }();
  return learners;
}

absl::StatusOr<Learned> Learn(const Model& model, const LearnerEntry& learner,
                              const OptionValues& options, uint64_t episodes, Context& context) {
  constexpr uint64_t kPoints = 20;
  Random random(context.seed().value_or(0));
  const Agent::Optimism optimism = {options.Get(kExploration) == 1 ? options.Get(kTries) : 0,
                                    BestCase(model, options.Get(kSteps))};
  LYCEUM_ASSIGN_OR_RETURN(const auto agent, learner.make({model, optimism, random}, options));
  LYCEUM_ASSIGN_OR_RETURN(const Solution optimum, Optimum(model, context));
  if (optimum.outcome == Outcome::kUnsolvable) return Learned{.divergence = optimum.explanation};
  Simulation simulation(model, options, random, context);
  Learned learned;
  uint64_t done = 0;
  for (uint64_t point = 1; point <= kPoints && !context.stopped(); ++point) {
    const uint64_t before = done;
    double total = 0;
    for (; done < episodes * point / kPoints && !context.stopped() && context.SpendWork(); ++done) {
      total += simulation.RunEpisode(*agent);
      context.ReportProgress([&] { return Progress{"learning", {{"episodes", done}}}; });
    }
    if (done == before) continue;
    if (done == episodes) agent->Reflect(context);
    learned.curve.push_back({done, simulation.steps(), total / static_cast<double>(done - before),
                             ValueError(model, *agent, optimum.values)});
  }
  if (learned.curve.empty()) return learned;
  learned.policy = GreedyPolicy(model, *agent);
  for (const uint32_t state : model.States())
    learned.values.push_back(agent->Value({state, learned.policy[state]}));
  if (!optimum.values.empty())
    learned.optimal_states = CountOptimalStates(model, learned.policy, optimum.values);
  return learned;
}

}  // namespace lyceum::mdp
