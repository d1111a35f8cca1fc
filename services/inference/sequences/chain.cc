#include "services/inference/sequences/chain.h"

#include <cfloat>
#include <cmath>
#include <numeric>

#include "services/core/components.h"
#include "services/inference/sequences/scaled_passes.h"

namespace lyceum::sequences {
namespace {

bool FitsMatrices(size_t count, size_t states, Context& context) {
  return context.FitsInMemory(count * states * states * sizeof(double));
}

// Takes the states from the last down to `kept` out of a chain, and reroutes what went through
// them. Returns the probability that each had of leaving for an earlier state. This elimination,
// by Grassmann, Taksar and Heyman, never subtracts, so even tiny probabilities keep their digits.
std::vector<double> Eliminate(Matrix& chain, size_t kept, Context& context) {
  std::vector<double> leaving(chain.rows(), 1);
  for (size_t last = chain.rows() - 1; last >= kept && !context.ShouldStop(last * last); --last) {
    auto exits = chain.row(last).head(last);
    leaving[last] = std::max(exits.sum(), DBL_MIN);
    exits /= leaving[last];
    for (size_t from = 0; from < last; ++from) {
      if (chain(from, last) > 0) chain.row(from).head(last) += chain(from, last) * exits;
    }
  }
  return leaving;
}

std::vector<double> Stationary(Matrix chain, Context& context) {
  const std::vector<double> leaving = Eliminate(chain, 1, context);
  // The weights of a long chain can span far more than the range of a double.
  std::vector<long double> weights = {1};
  for (size_t state = 1; state < leaving.size(); ++state) {
    long double entering = 0;
    for (size_t from = 0; from < state; ++from) entering += weights[from] * chain(from, state);
    const long double total = 1 + weights.emplace_back(entering / leaving[state]);
    for (long double& weight : weights) weight /= total;
  }
  return {weights.begin(), weights.end()};
}

uint32_t Period(const JaggedArray<uint32_t>& successors, uint32_t root) {
  std::vector<int> depth(successors.size(), -1);
  std::vector<uint32_t> queue = {root};
  depth[root] = 0;
  int period = 0;
  for (size_t i = 0; i < queue.size(); ++i) {
    for (const uint32_t next : successors[queue[i]]) {
      if (depth[next] < 0) {
        depth[next] = depth[queue[i]] + 1;
        queue.push_back(next);
      }
      if (period != 1) period = std::gcd(period, depth[queue[i]] + 1 - depth[next]);
    }
  }
  return period;
}

// Eliminates the transient states from a chain of the classes, the start, and those states.
void SetProbabilities(const Model& chain, std::vector<ClosedClass>& classes, Context& context) {
  const size_t start = classes.size();
  std::vector<size_t> place(chain.size(), start);
  for (size_t i = 0; i < classes.size(); ++i) {
    for (const uint32_t state : classes[i].states) place[state] = i;
  }
  size_t places = start + 1;
  for (size_t& each : place) each = each == start ? places++ : each;
  Matrix merged = Matrix::Zero(places, places);
  for (size_t from = 0; from < chain.size(); ++from) {
    merged(start, place[from]) += chain.start[from];
    for (size_t to = 0; to < chain.size(); ++to)
      merged(place[from], place[to]) += chain.transitions(from, to);
  }
  Eliminate(merged, start + 1, context);
  for (size_t i = 0; i < classes.size(); ++i)
    classes[i].probability = classes.size() == 1 ? 1 : merged(start, i);
}

// Each row is rescaled to add up to 1, since repeated squaring would blow up its rounding.
Matrix Product(const Matrix& left, const Matrix& right, Context& context) {
  Matrix product = Matrix::Zero(left.rows(), right.cols());
  for (Eigen::Index row = 0; row < left.rows() && !context.ShouldStop(right.size()); ++row) {
    for (Eigen::Index via = 0; via < right.rows(); ++via) {
      if (left(row, via) > 0) product.row(row) += left(row, via) * right.row(via);
    }
    product.row(row) /= product.row(row).sum();
  }
  return product;
}

// One step at a time, over the transitions that are possible.
std::vector<double> StepSparsely(const Model& chain, uint64_t steps, Context& context) {
  struct Transition {
    uint32_t from;
    uint32_t to;
    double probability;
  };
  std::vector<Transition> transitions;
  for (uint32_t from = 0; from < chain.size(); ++from) {
    for (uint32_t to = 0; to < chain.size(); ++to) {
      if (chain.transitions(from, to) > 0)
        transitions.push_back({from, to, chain.transitions(from, to)});
    }
  }
  std::vector<double> now = chain.start;
  std::vector<double> next(now.size());
  for (; steps > 0 && !context.ShouldStop(transitions.size()); --steps) {
    std::ranges::fill(next, 0);
    for (const auto& [from, to, probability] : transitions) next[to] += now[from] * probability;
    now.swap(next);
  }
  const double total = std::accumulate(now.begin(), now.end(), 0.0);
  for (double& probability : now) probability /= total;
  return now;
}

bool IsQuickerSparsely(const Model& chain, double steps) {
  constexpr double kCostOfSparseEntry = 4;
  const auto states = static_cast<double>(chain.size());
  const double step =
      kCostOfSparseEntry * static_cast<double>((chain.transitions.array() > 0).count());
  const double squarings = std::log2(std::max(steps / states, 2.0));
  return step < states * states && steps * step < squarings * states * states * states;
}

}  // namespace

std::vector<ClosedClass> ClosedClasses(const Model& chain, Context& context) {
  if (!FitsMatrices(3, chain.size(), context)) return {};
  JaggedArray<uint32_t> successors;
  for (size_t from = 0; from < chain.size(); ++from) {
    for (uint32_t to = 0; to < chain.size(); ++to) {
      if (chain.transitions(from, to) > 0) successors.Append(to);
    }
    successors.EndRow();
  }
  const std::vector<uint32_t> component = StrongComponents(successors);
  std::vector<std::vector<uint32_t>> members(chain.size());
  std::vector<bool> leaks(chain.size());
  for (uint32_t from = 0; from < chain.size(); ++from) {
    members[component[from]].push_back(from);
    for (const uint32_t to : successors[from]) {
      if (component[to] != component[from]) leaks[component[from]] = true;
    }
  }
  std::vector<ClosedClass> classes;
  for (uint32_t first = 0; first < chain.size(); ++first) {
    const std::vector<uint32_t>& states = members[component[first]];
    if (leaks[component[first]] || states[0] != first) continue;
    classes.push_back({states, Stationary(chain.transitions(states, states), context),
                       Period(successors, first)});
  }
  SetProbabilities(chain, classes, context);
  return classes;
}

std::vector<double> DistributionAfter(const Model& chain, uint64_t steps, Context& context) {
  const bool is_sparse = IsQuickerSparsely(chain, static_cast<double>(steps));
  if (!FitsMatrices(is_sparse ? 2 : 3, chain.size(), context)) return {};
  const FlushToZero flushing;
  if (is_sparse) return StepSparsely(chain, steps, context);
  Matrix distribution = Eigen::Map<const Matrix>(chain.start.data(), 1, chain.size());
  Matrix power = chain.transitions;
  while (steps > 0 && !context.stopped()) {
    // Squaring costs as much as a step for each state, and halves the steps that are left.
    if (steps % 2 == 0 && steps / 2 > chain.size()) {
      power = Product(power, power, context);
      steps /= 2;
    } else {
      distribution = Product(distribution, power, context);
      --steps;
    }
  }
  return {distribution.data(), distribution.data() + chain.size()};
}

FittedChain FitChain(const Names& states, const Observations& observations, double pseudocount,
                     Context& context) {
  FittedChain fitted;
  // The model's text is the larger part.
  if (!FitsMatrices(8, states.size(), context)) return fitted;
  Model& chain = fitted.chain;
  chain.states = states;
  chain.start.assign(states.size(), pseudocount);
  chain.transitions.setConstant(states.size(), states.size(), pseudocount);
  for (const Steps sequence : observations.sequences) {
    ++chain.start[observations.symbols[sequence.first]];
    for (size_t step = sequence.first + 1; step < sequence.end; ++step)
      ++chain.transitions(observations.symbols[step - 1], observations.symbols[step]);
  }
  const double starts = std::accumulate(chain.start.begin(), chain.start.end(), 0.0);
  for (uint32_t state = 0; state < states.size(); ++state) {
    chain.start[state] /= starts;
    if (chain.transitions.row(state).sum() == 0) {
      chain.transitions(state, state) = 1;
      fitted.never_left.push_back(state);
    }
    chain.transitions.row(state) /= chain.transitions.row(state).sum();
  }
  return fitted;
}

}  // namespace lyceum::sequences
