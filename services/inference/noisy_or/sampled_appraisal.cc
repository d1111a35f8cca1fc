#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "services/inference/noisy_or/appraisal.h"
#include "services/inference/noisy_or/past_chain.h"

namespace lyceum::inference {
namespace {

// A bit for each world of a batch. Each batch has a chain of its own.
using Worlds = std::array<uint64_t, 8>;
constexpr size_t kWorldsPerBatch = 8 * sizeof(Worlds);
constexpr size_t kWorldsPerSweep = 4;
constexpr size_t kBurnIn = 64;
constexpr size_t kLeastBatches = 4;
constexpr size_t kMostBatches = 16;
// Links that are followed, over all actions and batches. It takes about a third of a second.
constexpr size_t kBudget = 100'000'000;

// Compares a random fraction for each world with `chance`, digit by binary digit.
Worlds Draw(double chance, Random& random) {
  Worlds drawn{};
  for (uint64_t& word : drawn) {
    uint64_t undecided = ~uint64_t{0};
    double rest = chance;
    if (chance >= 1) word = std::exchange(undecided, 0);
    while (undecided != 0 && rest > 0) {
      const uint64_t decided = undecided & random.Next();
      rest *= 2;
      if (rest >= 1) {
        word |= decided;
        rest -= 1;
      }
      undecided &= ~decided;
    }
  }
  return drawn;
}

int CountOf(const Worlds& worlds) {
  int count = 0;
  for (const uint64_t word : worlds) count += std::popcount(word);
  return count;
}

class Batch {
 public:
  Batch(const NoisyOrModel& model, Random& random, Context& context)
      : model_(model), on_(model.nodes.size()), leaks_(on_.size()), fires_(model.links.size()) {
    DrawPast(random, context);
    for (size_t node = model.past; node < on_.size() && !context.stopped(); ++node) {
      leaks_[node] = Draw(model.nodes[node].leak, random);
      for (const uint32_t link : model.LinksOf(node))
        fires_[link] = Draw(model.links[link].strength, random);
      context.ShouldStop(100 * model.LinksOf(node).size());
    }
  }

  // In which worlds each node is on, after the action.
  const std::vector<Worlds>& After(const NoisyOrModel::Action& action) {
    saved_.clear();
    for (const uint32_t link : action.cuts) saved_.push_back(std::exchange(fires_[link], {}));
    for (size_t node = model_.past; node < on_.size(); ++node) {
      Worlds on = leaks_[node];
      for (const uint32_t link : model_.LinksOf(node)) {
        const Worlds& parent = on_[model_.links[link].parent];
        for (size_t i = 0; i < on.size(); ++i) on[i] |= parent[i] & fires_[link][i];
      }
      on_[node] = on;
    }
    for (size_t i = saved_.size(); i-- > 0;) fires_[action.cuts[i]] = saved_[i];
    return on_;
  }

 private:
  void DrawPast(Random& random, Context& context) {
    PastChain chain(model_, random.Next());
    for (size_t i = 0; i < kBurnIn && !context.stopped(); ++i) chain.Sweep(context);
    for (size_t first = 0; first < kWorldsPerBatch && !context.stopped();
         first += kWorldsPerSweep) {
      chain.Sweep(context);
      for (uint32_t node = 0; node < model_.past; ++node) {
        const double chance = chain.ChanceOf(node);
        for (size_t world = first; world < first + kWorldsPerSweep && chance > 0; ++world)
          on_[node][world / 64] |= uint64_t{random.Fraction() < chance} << (world % 64);
      }
    }
  }

  const NoisyOrModel& model_;
  std::vector<Worlds> on_;
  std::vector<Worlds> leaks_;
  std::vector<Worlds> fires_;
  std::vector<Worlds> saved_;
};

// Of the mean of the differences between two lists.
double StandardError(const std::vector<double>& values, const std::vector<double>& less) {
  const auto count = static_cast<double>(values.size());
  double mean = 0;
  double squares = 0;
  for (size_t i = 0; i < values.size(); ++i) mean += (values[i] - less[i]) / count;
  for (size_t i = 0; i < values.size(); ++i) squares += std::pow(values[i] - less[i] - mean, 2);
  return std::sqrt(squares / (count - 1) / count);
}

}  // namespace

Appraisal AppraiseBySampling(const NoisyOrModel& model, uint64_t seed, Context& context) {
  const size_t actions = model.actions.size();
  if (!context.FitsInMemory(actions * model.watched.size() * sizeof(double) +
                            2 * (model.links.size() + model.nodes.size()) * sizeof(Worlds)))
    return {};
  const size_t batches =
      std::clamp(kBudget / (actions * model.links.size() + 1), kLeastBatches, kMostBatches);
  Appraisal appraisal = {.samples = batches * kWorldsPerBatch};
  appraisal.prospects.assign(actions, {.chances = std::vector<double>(model.watched.size())});
  std::vector<std::vector<double>> utilities(actions);  // In each batch.
  Random random(seed);
  for (size_t done = 0; done < batches; ++done) {
    Batch batch(model, random, context);
    for (size_t action = 0; action < actions; ++action) {
      if (context.ShouldStop(4 * model.links.size())) return {};
      const std::vector<Worlds>& on = batch.After(model.actions[action]);
      Appraisal::Prospect& prospect = appraisal.prospects[action];
      double utility = -model.actions[action].cost;
      for (size_t i = 0; i < model.watched.size(); ++i) {
        const double share = CountOf(on[model.watched[i]]) / double{kWorldsPerBatch};
        prospect.chances[i] += share / static_cast<double>(batches);
        utility -= share * model.nodes[model.watched[i]].loss;
      }
      utilities[action].push_back(utility);
      prospect.utility += utility / static_cast<double>(batches);
    }
  }
  std::vector<Appraisal::Prospect>& prospects = appraisal.prospects;
  const size_t best =
      std::ranges::max_element(prospects, {}, &Appraisal::Prospect::utility) - prospects.begin();
  for (size_t action = 0; action < actions; ++action) {
    prospects[action].error = StandardError(utilities[action], std::vector<double>(batches));
    prospects[action].margin_error = StandardError(utilities[action], utilities[best]);
  }
  return appraisal;
}

}  // namespace lyceum::inference
