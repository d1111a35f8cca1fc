#include "services/learning/linear/row_products.h"

namespace lyceum::learning {
namespace {

Term TermAt(std::span<const Term> terms, size_t i) { return terms[i]; }
Term TermAt(std::span<const float> dense, size_t i) { return {static_cast<uint32_t>(i), dense[i]}; }

// Covers `count` outputs with strips whose widths are constants, so that they stay in registers.
template <int Width = 16, typename Visit>
void ForEachStrip(size_t count, Visit visit, size_t first = 0) {
  for (; first + Width <= count; first += Width) visit(first, Eigen::Array<float, Width, 1>());
  if constexpr (Width > 1) ForEachStrip<Width / 2>(count, visit, first);
}

template <typename Strip>
Strip StripAt(const float* values) {
  return Strip::Map(values);
}

template <typename Strip>
Strip StripAt(const int8_t* values) {
  Strip strip;
  // Left as a loop, since only then does the compiler vectorise the conversion.
#pragma GCC unroll 1
  for (int i = 0; i < Strip::SizeAtCompileTime; ++i) strip.data()[i] = values[i];
  return strip;
}

template <typename Inputs, typename Weight>
void AddScoresOf(Inputs inputs, const Weight* weights, std::span<float> scores) {
  if (inputs.empty()) return;
  ForEachStrip(scores.size(), [&]<typename Strip>(size_t first, const Strip&) {
    const auto product = [&](size_t i) -> Strip {
      const Term term = TermAt(inputs, i);
      return term.value * StripAt<Strip>(weights + term.index * scores.size() + first);
    };
    Strip sum = Strip::Map(&scores[first]);
    size_t i = 0;
    // In fours, so that few additions wait for the one before.
    for (; i + 4 <= inputs.size(); i += 4)
      sum += (product(i) + product(i + 1)) + (product(i + 2) + product(i + 3));
    for (; i < inputs.size(); ++i) sum += product(i);
    Strip::Map(&scores[first]) = sum;
  });
}

template <typename Inputs>
void AddStepsOf(Inputs inputs, std::span<const float> steps, float* weights) {
  if (inputs.empty()) return;
  ForEachStrip(steps.size(), [&]<typename Strip>(size_t first, const Strip&) {
    const Strip step = Strip::Map(&steps[first]);
    if ((step == 0).all()) return;
    const Inputs own = inputs;  // Copies, since a vector store could change any captured variable.
    float* const strips = weights + first;
    const size_t stride = steps.size();
    for (size_t i = 0; i < own.size(); ++i) {
      const Term term = TermAt(own, i);
      Strip::Map(strips + term.index * stride) += term.value * step;
    }
  });
}

}  // namespace

void AddScores(std::span<const float> dense, const float* weights, std::span<float> scores) {
  AddScoresOf(dense, weights, scores);
}

void AddScores(std::span<const Term> terms, const float* weights, std::span<float> scores) {
  AddScoresOf(terms, weights, scores);
}

void AddScores(std::span<const Term> terms, const int8_t* weights, std::span<float> scores) {
  AddScoresOf(terms, weights, scores);
}

void AddSteps(std::span<const Term> terms, std::span<const float> steps, float* weights) {
  AddStepsOf(terms, steps, weights);
}

void Score(std::span<const float> dense, std::span<const Term> terms, const Matrix& weights,
           std::span<float> scores) {
  std::ranges::fill(scores, 0);
  AddScores(dense, weights.data(), scores);
  AddScores(terms, RowOf(weights, dense.size()).data(), scores);
}

void Step(const InputRows& examples, size_t row, std::span<const float> steps, Matrix& weights) {
  AddStepsOf(RowOf(examples.dense, row), steps, weights.data());
  AddSteps(examples.terms[row], steps, RowOf(weights, examples.dense_count()).data());
}

}  // namespace lyceum::learning
