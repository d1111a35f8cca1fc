#include "services/learning/mixtures/em.h"

#include <cmath>
#include <numeric>

namespace lyceum::learning {
namespace {

// Keeps a component that wins no row defined.
constexpr double kLeastShare = 1e-80;

// A component like `start` around one row. It is likelier to have that row's categories.
Component Around(const Block& block, size_t row, Component start) {
  const auto gap = std::ranges::find(block.gaps, row, &Block::Gap::row);
  for (uint32_t i = 0; i < block.numbers.size(); ++i) {
    if (gap == block.gaps.end() || !std::ranges::binary_search(gap->missing, i))
      start.network.means[i] = block.numbers[i][row];
  }
  for (size_t i = 0; i < start.category_shares.size(); ++i) {
    const float category = block.categories(row, i);
    if (std::isnan(category)) continue;
    for (double& share : start.category_shares[i]) share /= 2;
    start.category_shares[i][static_cast<size_t>(category)] += 0.5;
  }
  return start;
}

// Each next row is the best of a few that are drawn by their distance from those chosen so far.
Mixture FarApart(const std::vector<Block>& blocks, size_t rows, const Component& start,
                 size_t count, Random& random, Context& context) {
  constexpr int kCandidates = 3;
  Mixture chosen;
  Eigen::ArrayXd distances = Eigen::ArrayXd::Constant(rows, 1e300 / static_cast<double>(rows));
  std::vector<BlockColumn> scratch;
  BlockColumn log_joint;
  while (chosen.size() < count && !context.stopped()) {
    const Eigen::ArrayXd odds = distances / distances.sum();
    Eigen::ArrayXd least = Eigen::ArrayXd::Constant(rows, HUGE_VAL);
    chosen.emplace_back();
    for (int i = 0; i < (chosen.size() == 1 ? 1 : kCandidates); ++i) {
      const size_t row = random.Pick({odds.data(), rows});
      Component candidate = Around(blocks[row / kBlockRows], row % kBlockRows, start);
      Eigen::ArrayXd own(rows);
      for (size_t first = 0; first < rows; first += kBlockRows) {
        const Block& block = blocks[first / kBlockRows];
        if (context.ShouldStop(block.size * block.numbers.size())) return {};
        candidate.LogJoint(block, scratch, log_joint);
        own.segment(first, block.size) = Eigen::ArrayXd::Map(log_joint.data(), block.size);
      }
      own = (own[row] - own).max(kLeastShare).min(distances);
      if (own.sum() >= least.sum()) continue;
      least = std::move(own);
      chosen.back() = std::move(candidate);
    }
    distances = std::move(least);
  }
  return chosen;
}

void GiveEachRowToOne(std::vector<BlockColumn>& shares, size_t rows) {
  for (size_t row = 0; row < rows; ++row) {
    BlockColumn& winner = *std::ranges::max_element(
        shares, {}, [&](const BlockColumn& column) { return column[row]; });
    for (BlockColumn& column : shares) column[row] = kLeastShare;
    winner[row] = 1;
  }
}

}  // namespace

Spread Spread::Of(const std::vector<Block>& blocks) {
  const size_t count = blocks.front().numbers.size();
  Eigen::ArrayXd rows = Eigen::ArrayXd::Zero(count);
  Eigen::ArrayXd sums = rows;
  Eigen::ArrayXd squares = rows;
  for (const Block& block : blocks) {
    rows += static_cast<double>(block.size);
    for (const Block::Gap& gap : block.gaps) rows(gap.missing) -= 1;
    for (size_t i = 0; i < count; ++i) {
      const auto column = Eigen::ArrayXd::Map(block.numbers[i].data(), kBlockRows);
      sums[i] += column.sum();
      squares[i] += column.square().sum();
    }
  }
  // The values were floats, so this difference loses only what is below its bound.
  const Eigen::ArrayXd means = sums / rows.max(1);
  return {means, (squares / rows.max(1) - means.square()).max(1e-15 * means.square())};
}

EmRun::EmRun(const std::vector<Block>& blocks, const ComponentRules& rules, const Component& start,
             size_t component_count, Random& random, Context& context)
    : blocks_(blocks), rules_(rules) {
  constexpr int kRoundsOfKMeans = 5;
  for (const Block& block : blocks) rows_ += block.size;
  next_ = FarApart(blocks, rows_, start, std::min(component_count, rows_), random, context);
  const ComponentRules means_alone{
      .shape = {.most_parents = 0}, .ridge = rules.ridge, .category_prior = 1};
  for (int round = 0; round < kRoundsOfKMeans && next_.size() > 1; ++round) {
    Improve(Assignment::kToLikeliest, means_alone, context);
    for (Component& component : next_) {
      component.weight = 1;
      component.network.nodes = start.network.nodes;
    }
  }
  Improve(Assignment::kToLikeliest, rules, context);
}

void EmRun::Step(double tolerance, Context& context) {
  Mixture measured = next_;
  const double log_likelihood = Improve(Assignment::kByShares, rules_, context);
  if (context.stopped()) return;
  const double gain =
      log_likelihoods_.empty() ? HUGE_VAL : log_likelihood - log_likelihoods_.back();
  has_converged_ = !(gain > tolerance * static_cast<double>(rows_));
  // The ridge and the priors pull away from the likeliest mixture, so the last step may lose.
  if (!(gain >= 0)) return;
  best_ = std::move(measured);
  log_likelihoods_.push_back(log_likelihood);
}

double EmRun::Improve(Assignment assignment, const ComponentRules& rules, Context& context) {
  if (context.stopped()) return 0;
  std::vector<Moments> moments;
  for (const Component& component : next_) moments.emplace_back(component, rules);
  std::vector<BlockColumn> shares(next_.size());
  std::vector<BlockColumn> scratch;
  BlockColumn log_densities;
  double log_likelihood = 0;
  for (const Block& block : blocks_) {
    const size_t effort = block.size * (block.numbers.size() + block.categories.cols());
    for (size_t k = 0; k < next_.size() && !context.ShouldStop(effort); ++k)
      next_[k].LogJoint(block, scratch, shares[k]);
    if (assignment == Assignment::kByShares) {
      ToShares(shares, block.size, log_densities);
      log_likelihood += std::reduce(log_densities.begin(), log_densities.begin() + block.size);
    } else {
      GiveEachRowToOne(shares, block.size);
    }
    for (size_t k = 0; k < next_.size() && !context.ShouldStop(effort); ++k) {
      std::fill(shares[k].begin() + block.size, shares[k].end(), 0);
      moments[k].Add(block, shares[k], scratch);
    }
    if (context.stopped()) return 0;
  }
  Mixture improved;
  for (const Moments& each : moments) {
    if (context.ShouldStop(rules.ridge.size() * rules.ridge.size())) return 0;
    improved.push_back(each.Maximise(rows_));
  }
  next_ = std::move(improved);
  return log_likelihood;
}

}  // namespace lyceum::learning
