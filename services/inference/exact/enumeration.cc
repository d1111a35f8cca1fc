#include <fmt/core.h>

#include <cmath>

#include "services/inference/exact/exact.h"
#include "services/inference/networks/graph.h"
#include "services/inference/networks/tally.h"

namespace lyceum::inference {
namespace {

constexpr double kMostCombinations = 1e10;

class Enumerator {
 public:
  Enumerator(const Network& network, const Query& query, Context& context)
      : network_(network), query_(query), context_(context), states_(query.evidence) {
    std::vector<VariableId> roots = ObservedIn(query.evidence);
    roots.insert(roots.end(), query.targets.begin(), query.targets.end());
    std::vector<bool> is_needed = WithAncestors(network, roots);
    if (query.kind == Query::Kind::kExplanation) is_needed.assign(network.size(), true);
    std::vector<size_t> depth_of(network.size());
    for (const VariableId variable : network.ids()) {
      if (states_[variable] != kUnobserved) continue;
      states_[variable] = 0;
      if (!is_needed[variable] || network.StateCount(variable) == 1) continue;
      free_.push_back(variable);
      depth_of[variable] = free_.size();
    }
    tables_at_.resize(free_.size() + 1);
    for (size_t i = 0; i < network.tables.size(); ++i) {
      if (!network.is_markov && !is_needed[i]) continue;
      size_t depth = 0;
      for (const VariableId each : network.tables[i].variables)
        depth = std::max(depth, depth_of[each]);
      tables_at_[depth].push_back(&network.tables[i]);
    }
  }

  Answer Run() && {
    const double combinations = network_.CellsOver(free_);
    if (combinations > kMostCombinations) {
      return {.outcome = Outcome::kGaveUp,
              .remark = fmt::format("enumeration would go through {:.3g} combinations of states; "
                                    "use the algorithm junction-tree",
                                    combinations)};
    }
    if (!context_.FitsInMemory(Tally::MemoryBytes(network_, query_))) {
      return {.outcome = Outcome::kOutOfMemory};
    }
    Tally tally(network_, query_);
    Visit(0, 0, tally);
    if (context_.stopped()) return {.outcome = context_.stop_reason()};
    if (log_best_ == kLogZero) return ImpossibleEvidence();
    Answer answer{.posteriors = tally.Posteriors(), .cells = combinations};
    if (query_.kind == Query::Kind::kEvidence) answer.log_probability = tally.LogTotal();
    if (query_.kind == Query::Kind::kExplanation) {
      answer.log_probability = log_best_;
      answer.explanation = best_;
    }
    return answer;
  }

 private:
  void Visit(size_t depth, double log_weight, Tally& tally) {
    for (const Factor* table : tables_at_[depth]) log_weight += std::log(table->At(states_));
    if (context_.ShouldStop(8 * (tables_at_[depth].size() + 1)) || log_weight == kLogZero) return;
    if (depth == free_.size()) {
      context_.RecordStep([&] { return Describe(log_weight); });
      tally.Add(states_, log_weight);
      if (log_weight > log_best_) best_ = states_;
      log_best_ = std::max(log_best_, log_weight);
      return;
    }
    for (uint32_t state = 0; state < network_.StateCount(free_[depth]); ++state) {
      states_[free_[depth]] = state;
      Visit(depth + 1, log_weight, tally);
    }
  }

  TraceStep Describe(double log_weight) const {
    return {"add", 0, network_.Spell(free_, states_), fmt::format("{:.6g}", std::exp(log_weight))};
  }

  const Network& network_;
  const Query& query_;
  Context& context_;
  std::vector<uint32_t> states_;
  std::vector<VariableId> free_;
  // The tables whose variables all have a state once so many of the free ones do.
  std::vector<std::vector<const Factor*>> tables_at_;
  std::vector<uint32_t> best_;
  double log_best_ = kLogZero;
};

}  // namespace

Answer AnswerByEnumeration(const Network& network, const Query& query, Context& context) {
  return Enumerator(network, query, context).Run();
}

}  // namespace lyceum::inference
