#include "services/learning/neural/td_lambda.h"

#include <gtest/gtest.h>

#include <cmath>

#include "services/core/random.h"

namespace lyceum::learning {
namespace {

double Sigmoid(double sum) { return 1 / (1 + std::exp(-sum)); }

// One sigmoid unit on two inputs, whose gradient is V (1 - V) times the inputs and, for the
// bias, 1.
TEST(TdLambda, TwoStepsFollowTheFormula) {
  constexpr double kLambda = 0.5;
  constexpr double kDiscount = 0.9;
  constexpr double kRate = 2;
  Network network({.sizes = {2, 1}, .output = Activation::kSigmoid});
  TdLambda learner(network, {kLambda, kDiscount});
  const std::array<float, 2> first = {1, 0};
  const std::array<float, 2> second = {0, 1};
  const auto weight = [&](size_t row) { return network.WeightsOf(network.layers()[0])[row][0]; };

  learner.Step({first, std::array{0.25F}, learner.Predict(second)}, kRate);
  const double moved = kRate * (0.25 + kDiscount * 0.5 - 0.5) * 0.25;
  EXPECT_NEAR(weight(0), moved, 1e-6);
  EXPECT_EQ(weight(1), 0);

  learner.Step({second, std::array{1.0F}}, kRate);
  const double value = Sigmoid(moved);
  const double faded = kDiscount * kLambda * 0.25;
  const double slope = value * (1 - value);
  EXPECT_NEAR(weight(0), moved + kRate * (1 - value) * faded, 1e-6);
  EXPECT_NEAR(weight(1), kRate * (1 - value) * slope, 1e-6);
  EXPECT_NEAR(weight(2), moved + kRate * (1 - value) * (faded + slope), 1e-6);

  const float before = weight(0);
  learner.ClearTraces();
  learner.Step({second, std::array{1.0F}}, kRate);
  EXPECT_EQ(weight(0), before);
}

// Sutton's walk starts in the middle, and pays 1 for leaving on the right: from state i, i / 6.
TEST(TdLambda, ItLearnsTheFiveStateRandomWalk) {
  constexpr int kEpisodes = 3000;
  const auto inputs_of = [](int state) {
    std::array<float, 5> inputs{};
    inputs.at(state - 1) = 1;
    return inputs;
  };
  for (const float lambda : {0.0F, 0.7F, 1.0F}) {
    Network network({.sizes = {5, 1}, .output = Activation::kSigmoid});
    TdLambda learner(network, {lambda});
    Random random(1);
    for (int left = kEpisodes; left > 0; --left) {
      for (int state = 3; state % 6 != 0;) {
        const int next = state + (random.Below(2) == 0 ? 1 : -1);
        learner.Step({inputs_of(state), std::array{next == 6 ? 1.0F : 0.0F},
                      next % 6 == 0 ? std::span<const float>() : learner.Predict(inputs_of(next))},
                     0.1F * static_cast<float>(left) / kEpisodes);
        state = next;
      }
      learner.ClearTraces();
    }
    for (int state = 1; state <= 5; ++state)
      EXPECT_NEAR(learner.Predict(inputs_of(state))[0], state / 6.0, 0.04) << lambda;
  }
}

}  // namespace
}  // namespace lyceum::learning
