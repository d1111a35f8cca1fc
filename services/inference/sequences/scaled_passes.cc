#include "services/inference/sequences/scaled_passes.h"

#include <cfenv>
#include <cmath>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace lyceum::sequences {
namespace {

// The C library's functions also reset the x87 unit, which takes as long as a short sequence.
#ifdef __x86_64__
bool HasUnderflowed() { return (_mm_getcsr() & _MM_EXCEPT_UNDERFLOW) != 0; }
void ForgetUnderflow() { _mm_setcsr(_mm_getcsr() & ~_MM_EXCEPT_UNDERFLOW); }
#else
bool HasUnderflowed() { return std::fetestexcept(FE_UNDERFLOW) != 0; }
void ForgetUnderflow() { std::feclearexcept(FE_UNDERFLOW); }
#endif

// Nothing if any of them is not safely above zero.
std::optional<double> LogOfProduct(std::span<const double> factors) {
  double logarithm = 0;
  double product = 1;
  for (const double factor : factors) {
    if (!(factor >= kSafeProbability)) return std::nullopt;
    product *= factor;
    if (product < kSafeProbability) logarithm += std::log(std::exchange(product, 1));
  }
  return logarithm + std::log(product);
}

}  // namespace

#ifdef __x86_64__
FlushToZero::FlushToZero() : saved_(_mm_getcsr()) { _mm_setcsr(saved_ | _MM_FLUSH_ZERO_ON); }
FlushToZero::~FlushToZero() { _mm_setcsr(saved_); }
#else
FlushToZero::FlushToZero() = default;
FlushToZero::~FlushToZero() = default;
#endif

ScaledPasses::ScaledPasses(const Model& model, const Observations& observations, Context& context)
    : model_(model),
      context_(context),
      emissions_(model, observations, Emissions::Scale::kLinear),
      transitions_(model.size(), model.size()),
      transposed_(model.size(), model.size()),
      products_(model.size(), model.size()),
      predicted_(1, model.size()),
      filtered_(kBlockSteps, model.size()),
      smoothed_(kBlockSteps, model.size()),
      weights_(kBlockSteps + 1, model.size()) {
  transitions_.CopyIn(model.size(), model.transitions.data());
  transposed_.CopyIn(model.size(), Matrix(model.transitions.transpose()).data());
}

std::optional<double> ScaledPasses::Forward(Steps sequence, double* rows) {
  const FlushToZero flushing;
  const size_t states = model_.size();
  totals_.resize(rows != nullptr ? sequence.size() : kBlockSteps);
  std::fill_n(predicted_[0], predicted_.width(), 0);
  predicted_.CopyIn(1, model_.start.data());
  double log_likelihood = 0;
  for (size_t index = 0; index < BlockCount(sequence); ++index) {
    const Steps block = BlockOf(sequence, index);
    if (context_.ShouldStop(block.size() * states * states)) break;
    const size_t done = block.first - sequence.first;
    double* const totals = totals_.data() + (rows != nullptr ? done : 0);
    Extremes extremes;
    if (HasUnderflowed()) ForgetUnderflow();
    ForwardBlock(transitions_, emissions_.Rows(block), predicted_[0], filtered_, totals, extremes);
    // A prediction of zero is safe only if it is exact.
    if (extremes.least_positive < kSafeProbability || (extremes.least == 0 && HasUnderflowed()))
      return std::nullopt;
    const std::optional<double> logarithm = LogOfProduct({totals, block.size()});
    if (!logarithm) return std::nullopt;
    log_likelihood += *logarithm + emissions_.log_offset();
    if (rows != nullptr) filtered_.CopyOut(block.size(), rows + done * states);
  }
  return log_likelihood;
}

void ScaledPasses::Backward(Steps sequence, double* rows, bool counts_transitions) {
  const FlushToZero flushing;
  const size_t states = model_.size();
  // Nothing follows the last step, which favours no state.
  std::fill_n(weights_[0], states, 1);
  for (size_t index = BlockCount(sequence); index-- > 0;) {
    const Steps block = BlockOf(sequence, index);
    if (context_.ShouldStop(block.size() * states * states)) return;
    const size_t done = block.first - sequence.first;
    std::copy_n(weights_[0], states, weights_[block.size()]);
    filtered_.CopyIn(block.size(), rows + done * states);
    BackwardBlock(transposed_, emissions_.Rows(block), totals_.data() + done, filtered_, weights_,
                  smoothed_);
    smoothed_.CopyOut(block.size(), rows + done * states);
    const size_t transitions = block.size() - (block.end == sequence.end ? 1 : 0);
    if (counts_transitions) AddOuterProducts(filtered_, weights_, transitions, products_);
  }
}

void ScaledPasses::AddTransitionCounts(Matrix& counts) const {
  Matrix products(model_.size(), model_.size());
  products_.CopyOut(model_.size(), products.data());
  counts += products.cwiseProduct(model_.transitions);
}

}  // namespace lyceum::sequences
