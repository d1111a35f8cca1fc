// Proving that a horizon is just too short is the hard part, and a plan does not need that proof.
// So several horizons take turns, each with a fraction of the time of the one below (Rintanen
// 2004).
#include <fmt/core.h>

#include <cmath>
#include <deque>

#include "services/planning/parallel/planners.h"
#include "services/planning/parallel/sat_encoding.h"

namespace lyceum::planning {
namespace {

constexpr auto kRuleNames = std::to_array<std::string_view>({"exists", "forall"});
constexpr OptionSpec kRule{"steps",
                           "in which orders a step's actions must work; with forall, horizons are "
                           "tried one by one, for the fewest time steps",
                           0, kRuleNames.size() - 1, kRuleNames};
constexpr OptionSpec kSolver{"solver", "the SAT solver", 0, sat::kSolverNames.size() - 1,
                             sat::kSolverNames};

constexpr int kConflictsPerTurn = 500;
constexpr double kShareOfNextHorizon = 0.7;
constexpr size_t kMostHorizons = 12;
constexpr uint64_t kBytesPerLiteral = 80;

class Horizons {
 public:
  Horizons(AnalysedTask& task, const SearchRequest& request)
      : request_(request),
        context_(task.context()),
        rule_(static_cast<StepRule>(request.options.Get(kRule))),
        encoding_(task, rule_) {}

  SearchResult Run() {
    while (!context_.stopped() && context_.SpendWork()) {
      const size_t index = ChooseTurn();
      Attempt& attempt = attempts_[index];
      if (context_.stopped()) break;
      ++attempt.turns;
      const sat::Answer answer = attempt.solver->Solve(kConflictsPerTurn, context_);
      context_.ReportProgress(
          [&] { return Progress{"solving", {{"shortest horizon", attempts_.front().horizon}}}; });
      if (answer == sat::Answer::kUnknown) continue;
      const bool has_plan = answer == sat::Answer::kSatisfiable;
      context_.RecordStep([&] {
        return TraceStep{"horizon", 0, std::to_string(attempt.horizon),
                         has_plan ? "has a plan" : "is too short"};
      });
      if (has_plan) return {Outcome::kSolved, encoding_.ReadPlan(attempt.horizon, *attempt.solver)};
      attempts_.erase(attempts_.begin(), attempts_.begin() + static_cast<ptrdiff_t>(index) + 1);
    }
    return SearchResult::WithoutPlan(context_);
  }

 private:
  struct Attempt {
    int horizon;
    std::unique_ptr<sat::Solver> solver;
    uint64_t turns = 0;
  };

  bool HasRoomForAnother() const {
    uint64_t steps = next_horizon_;
    for (const Attempt& attempt : attempts_) steps += attempt.horizon;
    return rule_ == StepRule::kExists && attempts_.size() < kMostHorizons &&
           steps * encoding_.step_size() * kBytesPerLiteral < context_.memory_bytes() / 2;
  }

  // The one that is furthest behind its share.
  size_t ChooseTurn() {
    const auto load = [&](size_t index) {
      const uint64_t turns = index < attempts_.size() ? attempts_[index].turns : 0;
      return static_cast<double>(turns + 1) / std::pow(kShareOfNextHorizon, index);
    };
    size_t chosen = 0;
    for (size_t i = 1; i < attempts_.size() + (HasRoomForAnother() ? 1 : 0); ++i) {
      if (load(i) < load(chosen)) chosen = i;
    }
    if (chosen < attempts_.size()) return chosen;
    attempts_.push_back({next_horizon_, sat::NewSolver(request_.options.Get(kSolver))});
    encoding_.Write(next_horizon_, *attempts_.back().solver);
    next_horizon_ += rule_ == StepRule::kForall ? 1 : 2 + next_horizon_ / 4;
    return chosen;
  }

  const SearchRequest& request_;
  Context& context_;
  StepRule rule_;
  SatEncoding encoding_;
  std::deque<Attempt> attempts_;
  int next_horizon_ = 0;
};

}  // namespace

PlannerEntry SatPlanner() {
  return {.description = {"sat",
                          "Asks a SAT solver for plans of more and more time steps (Kautz and "
                          "Selman 1996). On most unsolvable tasks it runs until its limit.",
                          {kRule, kSolver}},
          .is_complete = false,
          .needs_strips = true,
          .is_parallel = true,
          .search = [](const SearchRequest& request) {
            return SearchWithMutexes(
                request, [&](AnalysedTask& task) { return Horizons(task, request).Run(); });
          }};
}

}  // namespace lyceum::planning
