// The network, its trainer and its evaluator against the textbook's formulas in double precision.
#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "services/learning/neural/evaluator.h"
#include "services/learning/neural/trainer.h"
#include "tests/services/learning/neural/every_width.h"

namespace lyceum::learning {
namespace {

using Numbers = std::vector<double>;
using Objective = std::function<double(const Numbers& parameters)>;

using GradientTest = AtEveryWidth;
INSTANTIATE_TEST_SUITE_P(Widths, GradientTest, AtEveryWidth::Widths());

double Activated(Activation activation, double sum) {
  if (activation == Activation::kRelu) return std::max(sum, 0.0);
  if (activation == Activation::kSigmoid) return 1 / (1 + std::exp(-sum));
  return activation == Activation::kTanh ? std::tanh(sum) : std::exp(sum);
}

Numbers PlainOutputs(const Network& network, const Numbers& parameters, Numbers values) {
  for (const Layer& layer : network.layers()) {
    values.push_back(1);
    Numbers units(layer.units);
    for (size_t unit = 0; unit < layer.units; ++unit) {
      for (size_t input = 0; input < values.size(); ++input)
        units[unit] += values[input] * parameters[layer.offset + input * layer.stride + unit];
      units[unit] = Activated(layer.activation, units[unit]);
    }
    values = units;
  }
  const double total = std::reduce(values.begin(), values.end());
  for (double& value : values) value /= network.shape().output == Activation::kSoftmax ? total : 1;
  return values;
}

double PlainLoss(Activation output, const Numbers& outputs, uint32_t label, double smoothing) {
  const size_t classes = std::max<size_t>(outputs.size(), 2);
  double loss = 0;
  for (size_t i = 0; i < outputs.size(); ++i) {
    const bool is_wanted = label == (outputs.size() == 1 ? 1 : i);
    const double target =
        (is_wanted ? 1 - smoothing : 0) + smoothing / static_cast<double>(classes);
    loss += output == Activation::kSoftmax ? -target * std::log(outputs[i])
                                           : std::pow(outputs[i] - target, 2) / 2;
  }
  return loss;
}

Numbers ParametersOf(const Network& network) {
  return {network.parameters().begin(), network.parameters().end()};
}

// By central differences; zero for the padding.
Numbers SlopesOf(const Network& network, const Objective& objective) {
  constexpr double kStep = 1e-6;
  Numbers parameters = ParametersOf(network);
  Numbers slopes(parameters.size());
  for (const Layer& layer : network.layers()) {
    for (size_t i = 0; i < (layer.inputs + 1) * layer.units; ++i) {
      const size_t index = layer.offset + i / layer.units * layer.stride + i % layer.units;
      parameters[index] += kStep;
      const double above = objective(parameters);
      parameters[index] -= 2 * kStep;
      slopes[index] = (above - objective(parameters)) / (2 * kStep);
      parameters[index] += kStep;
    }
  }
  return slopes;
}

std::vector<Network> NetworksOfEveryKind() {
  std::vector<Network> networks;
  for (const Activation hidden : {Activation::kRelu, Activation::kSigmoid, Activation::kTanh}) {
    networks.emplace_back(NetworkShape{{3, 6, 5, 3}, hidden, Activation::kSoftmax}, 1);
    networks.emplace_back(NetworkShape{{3, 6, 5, 3}, hidden, Activation::kSigmoid}, 2);
    networks.emplace_back(NetworkShape{{3, 17, 1}, hidden, Activation::kSigmoid}, 3);
  }
  networks.emplace_back(NetworkShape{{3, 18}}, 4);
  return networks;
}

auto AreNear(const Numbers& expected) {
  return testing::Pointwise(testing::DoubleNear(2e-6), expected);
}

// Three inputs each. A batch may hold each of them many times.
class ThreeExamples {
 public:
  double MeanLoss(const Network& network, const Numbers& parameters, double smoothing) const {
    double sum = 0;
    for (size_t i = 0; i < 3; ++i) {
      sum += PlainLoss(network.shape().output, PlainOutputs(network, parameters, inputs_[i]),
                       labels_[i], smoothing);
    }
    return sum / 3;
  }

  Numbers LossSlopes(const Network& network, double smoothing = 0) const {
    return SlopesOf(network, [&](const Numbers& at) { return MeanLoss(network, at, smoothing); });
  }

  Score Step(Trainer& trainer, size_t rows, float rate) const {
    const auto write = [&](std::span<const uint32_t> chosen, Rows out) {
      for (size_t i = 0; i < chosen.size(); ++i) std::ranges::copy(inputs_[chosen[i]], out[i]);
    };
    std::vector<uint32_t> batch(rows);
    for (size_t i = 0; i < rows; ++i) batch[i] = i % 3;
    Context context;
    Score score;
    for (const Verdict verdict : trainer.Step({write, labels_}, batch, rate, context))
      score.Add(verdict);
    return score;
  }

  void CheckOnePlainStep(Network network, size_t rows, float smoothing) const {
    Numbers expected = ParametersOf(network);
    const double loss = MeanLoss(network, expected, 0);
    std::ranges::transform(expected, LossSlopes(network, smoothing), expected.begin(),
                           std::minus());
    Trainer trainer(network, {.batch = rows, .optimiser = Optimiser::kSgd, .smoothing = smoothing});
    EXPECT_NEAR(Step(trainer, rows, 1).loss(), loss, 1e-5);
    EXPECT_THAT(ParametersOf(network), AreNear(expected));
  }

 private:
  std::vector<Numbers> inputs_ = {{0.5, -1.25, 2}, {0, 1, -0.75}, {-1.5, 0.25, 0}};
  std::vector<uint32_t> labels_ = {1, 0, 1};
};

TEST_P(GradientTest, BackpropagationMatchesFiniteDifferences) {
  for (const Network& network : NetworksOfEveryKind()) {
    ThreeExamples().CheckOnePlainStep(network, 3, 0);
    ThreeExamples().CheckOnePlainStep(network, 9, 0.2F);
  }
}

TEST_P(GradientTest, ABatchOfSeveralChunksTakesOneStep) {
  ThreeExamples().CheckOnePlainStep(Network({{3, 4, 2}, Activation::kTanh}, 1), 270, 0);
}

// Algorithm 2 of Loshchilov and Hutter (2019), and momentum as Polyak has it.
TEST_P(GradientTest, OptimisersFollowTheirPublishedRules) {
  constexpr float kRate = 0.05F;
  const ThreeExamples examples;
  for (const Optimiser optimiser : {Optimiser::kAdamW, Optimiser::kSgd}) {
    Network network({{3, 4, 2}, Activation::kTanh}, 1);
    Trainer trainer(network, {.batch = 3, .optimiser = optimiser, .momentum = 0.8F, .decay = 0.5F});
    Numbers sums(network.parameters().size());
    Numbers squares = sums;
    for (int step = 1; step <= 3; ++step) {
      Numbers expected = ParametersOf(network);
      const Numbers slopes = examples.LossSlopes(network);
      for (const Layer& layer : network.layers()) {
        for (size_t i = 0; i < layer.inputs * layer.stride; ++i)
          expected[layer.offset + i] *= 1 - kRate * 0.5;
      }
      for (size_t i = 0; i < slopes.size(); ++i) {
        sums[i] = 0.8 * sums[i] + slopes[i];
        squares[i] = 0.99 * squares[i] + 0.01 * slopes[i] * slopes[i];
        const double adam = 0.2 * sums[i] / (1 - std::pow(0.8, step)) /
                            (std::sqrt(squares[i] / (1 - std::pow(0.99, step))) + 1e-8);
        expected[i] -= kRate * (optimiser == Optimiser::kSgd ? sums[i] : adam);
      }
      examples.Step(trainer, 3, kRate);
      EXPECT_THAT(ParametersOf(network), AreNear(expected)) << "step " << step;
    }
  }
}

TEST_P(GradientTest, AnEvaluatorGivesOutputsAndTheirGradientsForDenseAndSparseInputs) {
  for (const Network& network : NetworksOfEveryKind()) {
    Evaluator evaluator(network);
    const size_t last = network.output_count() - 1;
    const auto check = [&](std::span<const float> outputs, const Numbers& inputs) {
      EXPECT_THAT(Numbers(outputs.begin(), outputs.end()),
                  AreNear(PlainOutputs(network, ParametersOf(network), inputs)));
      const Numbers expected = SlopesOf(
          network, [&](const Numbers& at) { return -2 * PlainOutputs(network, at, inputs)[last]; });
      std::vector<float> gradient(expected.size());
      evaluator.AddGradient(last, -2, gradient);
      EXPECT_THAT(Numbers(gradient.begin(), gradient.end()), AreNear(expected));
    };
    check(evaluator.EvaluateSparse(std::array{2U, 0U}), {1, 0, 1});
    check(evaluator.Evaluate(std::array{0.5F, -2.0F, 0.0F}), {0.5, -2, 0});
    check(evaluator.EvaluateSparse({}), {0, 0, 0});
  }
}

}  // namespace
}  // namespace lyceum::learning
