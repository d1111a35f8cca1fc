#include "services/inference/sequences/log_passes.h"

#include <cmath>
#include <numeric>

#include "services/inference/sequences/scaled_passes.h"

namespace lyceum::sequences {

LogPasses::LogPasses(const Model& model, const Observations& observations, Context& context)
    : model_(model),
      context_(context),
      emissions_(model, observations, Emissions::Scale::kLogarithmic),
      successors_(LinksOf(model.transitions)),
      predecessors_(LinksOf(model.transitions.transpose())),
      message_(model.size()),
      sums_(model.size()),
      weighed_(model.size()),
      powers_(model.size()) {}

JaggedArray<LogPasses::Link> LogPasses::LinksOf(const Matrix& matrix) {
  JaggedArray<Link> links;
  for (uint32_t from = 0; from < matrix.rows(); ++from) {
    for (uint32_t to = 0; to < matrix.cols(); ++to) {
      if (matrix(from, to) > 0) links.Append({to, matrix(from, to), std::log(matrix(from, to))});
    }
    links.EndRow();
  }
  return links;
}

// Sets `weighed_` and `powers_`, and returns what was taken out of the logarithms.
double LogPasses::Weigh(const double* emission, const double* reachable) {
  const size_t states = model_.size();
  double best_fit = kLogZero;
  for (size_t i = 0; i < states; ++i) {
    if (reachable[i] > kLogZero) best_fit = std::max(best_fit, emission[i]);
  }
  if (best_fit == kLogZero) return kLogZero;
  double most = kLogZero;
  for (size_t i = 0; i < states; ++i) {
    weighed_[i] = reachable[i] > kLogZero ? message_[i] + (emission[i] - best_fit) : kLogZero;
    most = std::max(most, weighed_[i]);
  }
  for (size_t i = 0; i < states; ++i) powers_[i] = Power(weighed_[i] -= most);
  return best_fit + most;
}

// Sets `message_` and `sums_` from `weighed_`.
void LogPasses::Propagate(const JaggedArray<Link>& links) {
  constexpr double kNegligible = -40;
  for (size_t i = 0; i < model_.size(); ++i) {
    double sum = 0;
    for (const Link& link : links[i]) sum += link.probability * powers_[link.state];
    sums_[i] = sum;
    if (sum >= kSafeProbability) {
      message_[i] = std::log(sum);
      continue;
    }
    double most = kLogZero;
    for (const Link& link : links[i]) most = std::max(most, link.logarithm + weighed_[link.state]);
    sum = 0;
    for (const Link& link : links[i]) {
      const double below = link.logarithm + weighed_[link.state] - most;
      if (below > kNegligible) sum += below == 0 ? 1 : std::exp(below);
    }
    message_[i] = sum > 1 ? most + std::log(sum) : most;
  }
}

LogPasses::Likelihood LogPasses::Forward(Steps sequence, double* rows) {
  std::ranges::transform(model_.start, message_.begin(), [](double p) { return std::log(p); });
  const FlushToZero flushing;
  Likelihood likelihood;
  double log_total = 0;
  for (size_t index = 0; index < BlockCount(sequence); ++index) {
    const Steps block = BlockOf(sequence, index);
    const EmissionRows emissions = emissions_.Rows(block);
    double in_block = emissions_.log_offset();
    for (size_t i = 0; i < block.size(); ++i) {
      if (context_.ShouldStop(successors_.value_count())) return likelihood;
      const double taken = Weigh(emissions.rows[i], message_.data());
      if (taken == kLogZero) return {kLogZero, block.first + i};
      in_block += taken;
      log_total = std::log(std::accumulate(powers_.begin(), powers_.end(), 0.0));
      for (size_t state = 0; rows != nullptr && state < model_.size(); ++state)
        *rows++ = weighed_[state] - log_total;
      Propagate(predecessors_);
    }
    likelihood.logarithm += in_block;
  }
  likelihood.logarithm += log_total;
  return likelihood;
}

// Each state's probability is shared among its successors as they contributed to its message.
void LogPasses::CountTransitions(const double* smoothed, Matrix& counts) const {
  for (size_t from = 0; from < model_.size(); ++from) {
    if (smoothed[from] == 0) continue;
    const bool is_safe = sums_[from] >= kSafeProbability;
    const double share = is_safe ? smoothed[from] / sums_[from] : smoothed[from];
    for (const Link& link : successors_[from]) {
      counts(from, link.state) +=
          is_safe ? share * powers_[link.state] * link.probability
                  : share * Power(link.logarithm + weighed_[link.state] - message_[from]);
    }
  }
}

void LogPasses::Backward(Steps sequence, double* rows, Matrix* transition_counts) {
  const FlushToZero flushing;
  const size_t states = model_.size();
  std::vector<double> filtered(states);
  std::ranges::fill(message_, 0);
  for (size_t index = BlockCount(sequence); index-- > 0;) {
    const Steps block = BlockOf(sequence, index);
    const EmissionRows emissions = emissions_.Rows(block);
    for (size_t step = block.end; step-- > block.first;) {
      if (context_.ShouldStop(successors_.value_count())) return;
      const std::span<double> row(rows + (step - sequence.first) * states, states);
      std::ranges::copy(row, filtered.begin());
      for (size_t i = 0; i < states; ++i) row[i] += message_[i];
      const double most = std::ranges::max(row);
      double total = 0;
      for (double& each : row) total += each = Power(each - most);
      for (double& each : row) each /= total;
      if (transition_counts != nullptr && step + 1 < sequence.end)
        CountTransitions(row.data(), *transition_counts);
      Weigh(emissions.rows[step - block.first], filtered.data());
      Propagate(successors_);
    }
  }
}

}  // namespace lyceum::sequences
