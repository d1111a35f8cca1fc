// Times one position at a time on a network of TD-Gammon's size: 198 inputs, about 25 of them 1.
#include <fmt/core.h>

#include <string_view>
#include <vector>

#include "services/core/context.h"
#include "services/core/random.h"
#include "services/learning/neural/evaluator.h"

namespace lyceum::learning {
namespace {

constexpr size_t kInputs = 198;
constexpr size_t kPositions = 4096;
constexpr size_t kCalls = 1'000'000;

template <typename Call>
void Time(std::string_view what, Call call) {
  const Clock::time_point start = Clock::now();
  for (size_t i = 0; i < kCalls; ++i) call(i % kPositions);
  fmt::print("{:5.0f} ns  {}\n", 1e9 * SecondsSince(start) / kCalls, what);
}

void TimeEvaluator() {
  Network network({{kInputs, 80, 5}, Activation::kSigmoid, Activation::kSigmoid}, 1);
  Random random(1);
  std::vector<std::vector<uint32_t>> ones(kPositions);
  std::vector inputs(kPositions, std::vector<float>(kInputs));
  for (size_t position = 0; position < kPositions; ++position) {
    for (uint32_t input = 0; input < kInputs; ++input) {
      if (random.Below(8) != 0) continue;
      ones[position].push_back(input);
      inputs[position][input] = 1;
    }
  }
  Evaluator evaluator(network);
  Time("Evaluate", [&](size_t position) { evaluator.Evaluate(inputs[position]); });
  Time("EvaluateSparse", [&](size_t position) { evaluator.EvaluateSparse(ones[position]); });
  Time("EvaluateSparse and AddGradient", [&](size_t position) {
    const float error = 0.5F - evaluator.EvaluateSparse(ones[position])[0];
    evaluator.AddGradient(0, 0.01F * error, network.parameters());
  });
}

}  // namespace
}  // namespace lyceum::learning

int main() { lyceum::learning::TimeEvaluator(); }
