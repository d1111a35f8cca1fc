#include "services/inference/decisions/elimination.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "services/inference/networks/domains.h"

namespace lyceum::inference {
namespace {

// Over the variables that have a choice.
Factor Restricted(const Network& network, const Factor& table, const Domains& domains) {
  std::vector<VariableId> free = table.variables;
  std::erase_if(free, [&](VariableId each) { return domains.sizes()[each] == 1; });
  Factor part = network.FactorOver(std::move(free));
  part.values.resize(static_cast<size_t>(network.CellsOver(part.variables)));
  std::vector<Axis> axes;
  const size_t start =
      domains.Slice(table, axes, [&](VariableId each) { return part.StrideOf(each); });
  ForEachCell(axes, start, 0,
              [&](size_t from, size_t to) { part.values[to] = table.values[from]; });
  return part;
}

// Turns logarithms of weights into the probabilities of the variable's states given the others, or
// into zeros where there are none. Returns the logarithms of their sums.
Factor Normalise(Factor& weights, VariableId variable) {
  Factor totals = MaxOut(weights, variable);
  const size_t stride = weights.StrideOf(variable);
  const size_t states = weights.values.size() / totals.values.size();
  for (size_t cell = 0; cell < totals.values.size(); ++cell) {
    double* const row = &weights.values[cell / stride * stride * states + cell % stride];
    const double largest = totals.values[cell] == kLogZero ? 0 : totals.values[cell];
    double sum = 0;
    for (size_t i = 0; i < states; ++i)
      sum += row[i * stride] = std::exp(row[i * stride] - largest);
    for (size_t i = 0; i < states && sum > 0; ++i) row[i * stride] /= sum;
    totals.values[cell] = largest + std::log(sum);
  }
  return totals;
}

class Eliminator {
 public:
  Eliminator(const DecisionProblem& problem, const EliminationPlan& plan, Context& context)
      : problem_(problem),
        network_(problem.network),
        order_(plan.order),
        context_(context),
        step_of_(network_.size()),
        buckets_(order_.size() + 1) {
    for (size_t step = 0; step < order_.size(); ++step) step_of_[order_[step]] = step;
  }

  Eliminated Run() && {
    Domains domains(network_);
    domains.Observe(problem_.evidence);
    for (const VariableId variable : problem_.Relevant()) {
      if (problem_.kinds[variable] == NodeKind::kDecision) continue;
      Factor part = Restricted(network_, network_.tables[variable], domains);
      const bool is_utility = problem_.kinds[variable] == NodeKind::kUtility;
      for (double& value : part.values) value = is_utility ? value : std::log(value);
      File(std::move(part), is_utility ? &Bucket::utilities : &Bucket::probabilities);
    }
    for (size_t step = 0; step < order_.size() && !context_.stopped(); ++step) {
      const bool is_decision = problem_.kinds[order_[step]] == NodeKind::kDecision;
      is_decision ? Decide(step) : Average(step);
      buckets_[step] = {};
    }
    result_.is_possible = Total(buckets_.back().probabilities).values[0] != kLogZero;
    result_.expected_utility = Total(buckets_.back().utilities).values[0];
    std::ranges::reverse(result_.action_values);
    return std::move(result_);
  }

 private:
  // The tables whose first variable to go is that of one step. Constants are in a last one.
  struct Bucket {
    std::vector<Factor> probabilities;
    std::vector<Factor> utilities;
  };

  void File(Factor table, std::vector<Factor> Bucket::* list) {
    size_t step = order_.size();
    for (const VariableId variable : table.variables) step = std::min(step, step_of_[variable]);
    (buckets_[step].*list).push_back(std::move(table));
  }

  Factor Total(const std::vector<Factor>& tables, Factor total = {.values = {0}}) {
    for (const Factor& table : tables) {
      if (context_.ShouldStop(4 * total.values.size())) break;
      total = Sum(total, table);
    }
    return total;
  }

  Factor Zeros(VariableId variable) const {
    const uint32_t states = network_.StateCount(variable);
    return {{variable}, {states}, std::vector<double>(states)};
  }

  void Average(size_t step) {
    const VariableId variable = order_[step];
    Factor chances = Total(buckets_[step].probabilities, Zeros(variable));
    File(Normalise(chances, variable), &Bucket::probabilities);
    if (context_.ShouldStop(10 * chances.values.size())) return;
    if (buckets_[step].utilities.empty()) return Record("sum-out", variable, chances);
    const Factor weighted = Product(chances, Total(buckets_[step].utilities));
    Record("sum-out", variable, weighted);
    File(SumOut(weighted, variable), &Bucket::utilities);
  }

  void Decide(size_t step) {
    const VariableId decision = order_[step];
    // The past does not depend on the decision, so any of its states would do.
    File(MaxOut(Total(buckets_[step].probabilities, Zeros(decision)), decision),
         &Bucket::probabilities);
    Factor values = Total(buckets_[step].utilities, Zeros(decision));
    Factor best = MaxOut(values, decision);
    Record("max-out", decision, values);
    const bool is_first = decision == problem_.stages.front().decision;
    for (size_t later = step + 1; is_first && later < buckets_.size(); ++later)
      values = Total(buckets_[later].utilities, std::move(values));
    File(std::move(best), &Bucket::utilities);
    std::vector<VariableId> family = values.variables;
    std::erase(family, decision);
    SortUnique(family);
    family.push_back(decision);
    result_.action_values.push_back(Reordered(values, family));
  }

  void Record(const char* kind, VariableId variable, const Factor& table) {
    context_.RecordStep([&] {
      std::vector<std::string_view> names;
      names.reserve(table.variables.size());
      for (const VariableId each : table.variables)
        names.emplace_back(network_.variables[each].name);
      return TraceStep{kind, 0, network_.variables[variable].name,
                       fmt::format("of a table over {}", fmt::join(names, ", "))};
    });
  }

  const DecisionProblem& problem_;
  const Network& network_;
  const std::vector<VariableId>& order_;
  Context& context_;
  std::vector<size_t> step_of_;
  std::vector<Bucket> buckets_;
  Eliminated result_;
};

}  // namespace

Eliminated Eliminate(const DecisionProblem& problem, const EliminationPlan& plan,
                     Context& context) {
  return Eliminator(problem, plan, context).Run();
}

}  // namespace lyceum::inference
