#include "services/learning/linear/margins.h"

#include "services/learning/linear/minimise.h"
#include "services/learning/linear/row_products.h"

namespace lyceum::learning {

MarginTrainer::MarginTrainer(const MarginProblem& problem, uint64_t seed)
    : problem_(problem),
      random_(seed),
      weights_(Matrix::Zero(problem.examples.input_count(), problem.score_count)),
      duals_(Matrix::Zero(problem.examples.size(), problem.score_count)),
      squared_lengths_(problem.examples.size()),
      scores_(problem.score_count),
      steps_(problem.score_count),
      node_steps_(problem.hierarchy.node_count()) {
  for (uint32_t score = 0; score < problem.score_count; ++score) {
    size_t size_above = problem.score_count;
    for (const uint32_t node : problem.hierarchy.NodesOf(score)) {
      // A node above all classes tells none apart, and a chain without forks counts once.
      const size_t size = problem.hierarchy.ClassesUnder(node).size();
      if (size > 1 && size < size_above) shared_nodes_.Append(node);
      size_above = size;
    }
    shared_nodes_.EndRow();
  }
}

void MarginTrainer::Train(std::vector<uint32_t> rows, Context& context) {
  constexpr double kTolerance = 0.1;
  for (size_t epoch = 0; epoch < problem_.epochs && context.SpendWork(); ++epoch) {
    random_.Shuffle(rows);
    Tally tally;
    for (const uint32_t row : rows) {
      if (context.ShouldStop(problem_.examples.EffortOf(row) * (1 + scores_.size() / 8))) return;
      Visit(row, tally);
    }
    const double count = rows.size();
    ReportEpoch(++epoch_, {tally.loss / count, tally.right / count}, context);
    if (tally.violation <= kTolerance * kTolerance * count) return;
  }
}

float MarginTrainer::SharedStep(size_t score) const {
  float step = 0;
  for (const uint32_t node : shared_nodes_[score]) step += node_steps_[node];
  return problem_.sharing * step;
}

void MarginTrainer::Visit(uint32_t row, Tally& tally) {
  float& length = squared_lengths_[row];
  if (length == 0) length = problem_.examples.SquaredLength(row);
  Score(problem_.examples, row, weights_, scores_);
  const uint32_t label = problem_.labels[row];
  const int64_t own_score = OwnScore(label, scores_.size());
  tally.right += BestClass(scores_) == label ? 1 : 0;
  std::ranges::fill(node_steps_, 0);
  const std::span<float> duals = RowOf(duals_, row);
  for (size_t score = 0; score < scores_.size(); ++score) {
    const float sign = std::cmp_equal(score, own_score) ? 1 : -1;
    const float shortfall = 1 - sign * (scores_[score] + length * SharedStep(score));
    steps_[score] = 0;
    if (shortfall <= 0 && duals[score] == 0) continue;
    const float reach = 1 + problem_.sharing * shared_nodes_[score].size();
    const float curvature = length * reach + problem_.l2;
    const float change =
        std::max((shortfall - problem_.l2 * duals[score]) / curvature, -duals[score]);
    duals[score] += change;
    steps_[score] = sign * change;
    for (const uint32_t node : shared_nodes_[score]) node_steps_[node] += steps_[score];
    tally.loss += shortfall > 0 ? shortfall * shortfall / 2 : 0;
    tally.violation += change * change * curvature * curvature;
  }
  for (size_t score = 0; score < scores_.size(); ++score) steps_[score] += SharedStep(score);
  Step(problem_.examples, row, steps_, weights_);
}

}  // namespace lyceum::learning
