#include "services/inference/sequences/sampling.h"

#include <cmath>
#include <numeric>

#include "services/core/normal.h"

namespace lyceum::sequences {
namespace {

// Draws from the rows of a matrix in logarithmic time.
class RowSampler {
 public:
  explicit RowSampler(Matrix rows) : sums_(std::move(rows)) {
    for (Eigen::Index row = 0; row < sums_.rows(); ++row) {
      const std::span<double> sums = RowOf(sums_, row);
      std::partial_sum(sums.begin(), sums.end(), sums.begin());
    }
  }

  uint32_t Draw(size_t row, Random& random) const {
    const std::span<const double> sums = RowOf(sums_, row);
    const double point = random.Fraction() * sums.back();
    return std::ranges::upper_bound(sums.first(sums.size() - 1), point) - sums.begin();
  }

 private:
  Matrix sums_;
};

// The start is the row after the last state's.
RowSampler MovesOf(const Model& model) {
  Matrix rows(model.size() + 1, model.size());
  rows.topRows(model.size()) = model.transitions;
  std::ranges::copy(model.start, RowOf(rows, model.size()).begin());
  return RowSampler(std::move(rows));
}

// Particles in the same state are alike, so only their numbers are kept.
class Particles {
 public:
  Particles(const Model& model, size_t count, Random& random)
      : moves_(MovesOf(model)), count_(count), random_(random), counts_(model.size() + 1) {}

  void Restart() {
    std::ranges::fill(counts_, 0);
    counts_.back() = count_;
  }

  void Move() {
    moved_.assign(counts_.size(), 0);
    for (size_t state = 0; state < counts_.size(); ++state) {
      for (size_t i = 0; i < counts_[state]; ++i) ++moved_[moves_.Draw(state, random_)];
    }
    counts_.swap(moved_);
  }

  // Returns the logarithm of the mean weight.
  double Weigh(const double* log_emission, std::span<double> belief) const {
    double most = kLogZero;
    for (size_t state = 0; state < belief.size(); ++state) {
      if (counts_[state] > 0) most = std::max(most, log_emission[state]);
    }
    if (most == kLogZero) return most;
    double total = 0;
    for (size_t state = 0; state < belief.size(); ++state) {
      const auto count = static_cast<double>(counts_[state]);
      total += belief[state] = count > 0 ? count * Power(log_emission[state] - most) : 0;
    }
    for (double& each : belief) each /= total;
    return most + std::log(total / static_cast<double>(count_));
  }

  void Resample(std::span<const double> belief) {
    double reach = random_.Fraction();
    size_t placed = 0;
    size_t last = 0;
    for (size_t state = 0; state < belief.size(); ++state) {
      reach += belief[state] * static_cast<double>(count_);
      placed += counts_[state] = std::min(static_cast<size_t>(reach), count_) - placed;
      if (belief[state] > 0) last = state;
    }
    counts_[last] += count_ - placed;
  }

 private:
  RowSampler moves_;
  size_t count_;
  Random& random_;
  std::vector<size_t> counts_;
  std::vector<size_t> moved_;
};

}  // namespace

Sample Draw(const Model& model, size_t sequences, size_t steps, Random& random, Context& context) {
  Sample sample;
  const size_t bytes_a_step = 16 * (2 + model.dimensions());
  if (!context.FitsInMemory(WorkingBytes(model) + sequences * steps * bytes_a_step)) return sample;
  const RowSampler moves = MovesOf(model);
  const RowSampler symbols(model.emissions);
  Observations& seen = sample.observations;
  seen.dimensions = model.dimensions();
  for (size_t sequence = 0; sequence < sequences; ++sequence) {
    seen.sequences.push_back({sequence * steps, (sequence + 1) * steps});
    uint32_t state = model.size();
    for (size_t step = 0; step < steps; ++step) {
      if (context.ShouldStop(bytes_a_step)) return sample;
      sample.states.push_back(state = moves.Draw(state, random));
      if (model.symbols.size() > 0) seen.symbols.push_back(symbols.Draw(state, random));
      for (size_t d = 0; d < model.dimensions(); ++d) {
        seen.numbers.push_back(model.means(state, d) +
                               std::sqrt(model.variances(state, d)) * DrawNormal(random));
      }
    }
  }
  return sample;
}

Inference FilterParticles(const Model& model, const Observations& observations, size_t particles,
                          Random& random, Context& context) {
  Inference result;
  if (!FitsTrellis(model, observations.steps(), context)) return result;
  result.probabilities.resize(observations.steps(), model.size());
  Emissions emissions(model, observations, Emissions::Scale::kLogarithmic);
  Particles cloud(model, particles, random);
  for (const Steps sequence : observations.sequences) {
    cloud.Restart();
    double& log_likelihood = result.log_likelihoods.emplace_back();
    for (size_t step = sequence.first; step < sequence.end; ++step) {
      if (context.ShouldStop(10 * (particles + model.size()))) return result;
      cloud.Move();
      const std::span<double> belief = RowOf(result.probabilities, step);
      const double log_weight = cloud.Weigh(emissions.Rows({step, step + 1}).rows[0], belief);
      if (log_weight == kLogZero) {
        result.impossible_step = step;
        return result;
      }
      log_likelihood += log_weight + emissions.log_offset();
      cloud.Resample(belief);
    }
  }
  return result;
}

}  // namespace lyceum::sequences
