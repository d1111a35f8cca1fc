#include "services/inference/structure/search.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "services/inference/networks/graph.h"
#include "services/inference/structure/ordered_graph.h"

namespace lyceum::inference {
namespace {

// How a round disturbs the order, and how much worse an outcome it may go on from.
constexpr size_t kMostExchanges = 6;
constexpr double kShareOfFarExchanges = 0.2;
constexpr double kTemperature = 2;
// The search ends after so many rounds without a gain of any consequence.
constexpr double kPatience = 300;
constexpr double kPatiencePerVariable = 5;
constexpr double kGainOfConsequence = 1;

double Real(Score score) { return static_cast<double>(score) / kScoreUnit; }

absl::Status CheckOptions(const SearchOptions& options, const Network& network) {
  const auto refuse = [](const std::string& text) { return BadInput("INVALID_OPTION", text); };
  const ArcRules& rules = options.rules;
  if (rules.max_parents > kMaxLearnedParents)
    return refuse(fmt::format("the limit on parents is at most {}", kMaxLearnedParents));
  const bool is_effort_in_range = options.effort > 0 && options.effort <= 1e6;
  if (!is_effort_in_range) return refuse("the effort is above 0, and at most 1000000");
  for (const Arc arc : rules.forbidden) {
    if (Contains(network.Parents(arc.child), arc.parent))
      return refuse(fmt::format("{} is both required and forbidden", SpellArc(network, arc)));
  }
  for (const VariableId child : network.ids()) {
    if (network.Parents(child).size() > rules.max_parents ||
        network.tables[child].values.size() > kMaxLearnedCells) {
      return refuse(fmt::format("the required arcs give '{}' more than {} parents or {} cells",
                                network.variables[child].name, rules.max_parents,
                                kMaxLearnedCells));
    }
  }
  return absl::OkStatus();
}

// Moves variables until none of those near a change gains by it.
void Climb(std::vector<uint32_t> open, OrderedGraph& graph, Random& random, Context& context) {
  SortUnique(open);
  while (!open.empty() && !context.ShouldStop(4 * graph.size())) {
    std::swap(open[random.Below(open.size())], open.back());
    const uint32_t variable = open.back();
    open.pop_back();
    const Score before = graph.score();
    graph.Reinsert(variable, random);
    for (const uint32_t touched : graph.TakeTouched()) {
      if (graph.score() > before && touched != variable && !Contains(open, touched))
        open.push_back(touched);
    }
  }
}

// Reverses a few arcs along a random walk.
void Disturb(OrderedGraph& graph, Random& random) {
  uint32_t variable = random.Below(graph.size());
  for (size_t left = 1 + random.Below(kMostExchanges); left > 0; --left) {
    const std::vector<uint32_t> near = graph.Neighbours(variable);
    const bool goes_far = near.empty() || random.Fraction() < kShareOfFarExchanges;
    const uint32_t other = goes_far ? random.Below(graph.size()) : near[random.Below(near.size())];
    if (other != variable) graph.Exchange(variable, other);
    if (random.Below(2) == 0) variable = other;
  }
}

OrderedGraph Search(OrderedGraph present, double effort, Context& context) {
  Random random(context.seed().value_or(0));
  std::vector<uint32_t> all(present.size());
  std::iota(all.begin(), all.end(), 0);
  Climb(all, present, random, context);
  OrderedGraph best = present;
  OrderedGraph next = present;
  const double patience =
      effort * (kPatience + kPatiencePerVariable * static_cast<double>(present.size()));
  for (uint64_t round = 1, last_gain = 0; static_cast<double>(round - last_gain) <= patience;
       ++round) {
    if (context.ShouldStop(10 * present.size()) || !context.SpendWork()) break;
    next = present;
    Disturb(next, random);
    Climb(next.TakeTouched(), next, random, context);
    if (Real(next.score() - present.score()) >= kTemperature * std::log(1 - random.Fraction()))
      std::swap(present, next);
    if (present.score() > best.score()) {
      if (Real(present.score() - best.score()) > kGainOfConsequence) last_gain = round;
      best = present;
      context.RecordStep([&] {
        return TraceStep{"improve", 0, fmt::format("round {}", round),
                         fmt::format("score {:.4f}", Real(best.score()))};
      });
    }
    context.ReportProgress(
        [&] { return Progress{"searching", {{"round", round}, {"score", Real(best.score())}}}; });
  }
  Climb(all, best, random, context);
  return best;
}

}  // namespace

absl::StatusOr<double> SearchForArcs(const Observations& observations, const SearchOptions& options,
                                     Network& network, Context& context) {
  if (network.size() > kMaxLearnedVariables) {
    return BadInput("INVALID_DATA",
                    fmt::format("a search takes at most {} columns", kMaxLearnedVariables));
  }
  LYCEUM_RETURN_IF_ERROR(SetArcs(options.rules.required, network, context));
  LYCEUM_RETURN_IF_ERROR(CheckOptions(options, network));
  if (!context.FitsInMemory(Indicators::MemoryBytes(network, observations.size()) +
                            Families::FixedBytes(network.size()))) {
    return absl::CancelledError();
  }
  SetScores scores(network, observations, options.criterion);
  Families families(network, options.rules, scores, context);
  const OrderedGraph best =
      Search(OrderedGraph(TopologicalOrder(network), families), options.effort, context);
  for (const VariableId child : network.ids()) {
    const VariableSet& parents = best.Parents(child);
    network.SetTable(child, std::vector<VariableId>(parents.begin(), parents.end()));
  }
  return Real(best.score());
}

}  // namespace lyceum::inference
