// Compiled without fused multiplication, which only some processors have.
#include "services/learning/neural/incremental_evaluator.h"

#include <array>
#include <bit>
#include <utility>

#include "services/core/fixed_list.h"
#include "services/core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "services/learning/neural/incremental_evaluator.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lyceum::learning::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<uint8_t> kBytes;
constexpr hn::ScalableTag<int16_t> kShorts;
constexpr hn::ScalableTag<float> kFloats;
constexpr size_t kShortLanes = hn::MaxLanes(kShorts);
constexpr size_t kLanes = hn::MaxLanes(kFloats);
using Vector = hn::Vec<hn::ScalableTag<float>>;

struct Change {
  const int16_t* added;
  const int16_t* removed;
};
using Changes = FixedList<Change, kMostFeatures>;

template <typename Tag, typename Mask>
HWY_INLINE uint64_t BitsOf(Tag tag, Mask mask) {
  uint64_t bits = 0;
  hn::StoreMaskBits(tag, mask, reinterpret_cast<uint8_t*>(&bits));
  return bits;
}

HWY_INLINE void FindChanges(const QuantisedNetwork& network, const Levels& levels, Levels& last,
                            Changes& changes) {
  const int16_t* const rows = network.rows.data();
  const size_t width = network.width;
  for (size_t first = 0; first < network.feature_count; first += hn::MaxLanes(kBytes)) {
    const auto now =
        hn::Min(hn::LoadU(kBytes, &levels[first]), hn::LoadU(kBytes, &network.highest[first]));
    uint64_t changed = BitsOf(kBytes, hn::Ne(now, hn::LoadU(kBytes, &last[first])));
    for (; changed != 0; changed &= changed - 1) {
      const size_t feature = first + std::countr_zero(changed);
      const size_t row = network.first_rows[feature];
      // The first row is zero like that of any level zero, and stays in the cache.
      const auto row_of = [&](size_t level) { return rows + (row + level) * (level > 0) * width; };
      changes.push_back(
          {row_of(HWY_MIN(levels[feature], network.highest[feature])), row_of(last[feature])});
    }
    hn::StoreU(now, kBytes, &last[first]);
  }
}

template <size_t kVectors>
HWY_INLINE void ApplyChanges(const Changes& changes, size_t unit, size_t width, int16_t* sums) {
  for (; unit + kVectors * kShortLanes <= width; unit += kVectors * kShortLanes) {
    std::array<hn::Vec<hn::ScalableTag<int16_t>>, kVectors> totals;
    for (size_t v = 0; v < kVectors; ++v)
      totals[v] = hn::Load(kShorts, sums + unit + v * kShortLanes);
    for (const Change& change : changes) {
      for (size_t v = 0; v < kVectors; ++v) {
        totals[v] += hn::Load(kShorts, change.added + unit + v * kShortLanes) -
                     hn::Load(kShorts, change.removed + unit + v * kShortLanes);
      }
    }
    for (size_t v = 0; v < kVectors; ++v)
      hn::Store(totals[v], kShorts, sums + unit + v * kShortLanes);
  }
  if constexpr (kVectors > 1) ApplyChanges<kVectors / 2>(changes, unit, width, sums);
}

HWY_INLINE uint64_t Positives(const float* block) {
  uint64_t bits = 0;
  for (size_t i = 0; i < kUnitsPerBlock; i += kLanes)
    bits |= BitsOf(kFloats, hn::Gt(hn::Load(kFloats, block + i), hn::Zero(kFloats))) << i;
  return bits;
}

// Leaving out the inputs that are not positive is their ReLU. Terms go to two sums in turn, since
// each addition waits for the one before.
template <size_t kColumns>
HWY_INLINE void Propagate(const QuantisedNetwork::LaterLayer& layer, size_t column,
                          const float* inputs, float* sums) {
  constexpr size_t kVectors = kColumns / kLanes;
  const ConstRows weights{layer.weights.data() + column, layer.width};
  std::array<Vector, kVectors> next;
  std::array<Vector, kVectors> other;
  for (size_t v = 0; v < kVectors; ++v) {
    next[v] = hn::Load(kFloats, weights[layer.inputs] + v * kLanes);
    other[v] = hn::Zero(kFloats);
  }
  for (size_t first = 0; first < layer.inputs; first += kUnitsPerBlock) {
    for (uint64_t bits = Positives(inputs + first); bits != 0; bits &= bits - 1) {
      const size_t input = first + std::countr_zero(bits);
      const Vector value = hn::Set(kFloats, inputs[input]);
      for (size_t v = 0; v < kVectors; ++v) {
        const Vector term = value * hn::Load(kFloats, weights[input] + v * kLanes);
        next[v] = std::exchange(other[v], next[v] + term);
      }
    }
  }
  for (size_t v = 0; v < kVectors; ++v)
    hn::Store(next[v] + other[v], kFloats, sums + column + v * kLanes);
}

const float* Run(const QuantisedNetwork& network, const Levels& levels,
                 IncrementalEvaluator::Memory& memory) {
  Changes changes;
  FindChanges(network, levels, memory.levels, changes);
  int16_t* const sums = memory.sums.data();
  const size_t width = network.width;
  ApplyChanges<8>(changes, 0, width, sums);
  float* values = memory.values.data();
  for (size_t unit = 0; unit < width; unit += kLanes) {
    const auto narrow = hn::Load(hn::Rebind<int16_t, hn::ScalableTag<float>>(), sums + unit);
    hn::Store(hn::ConvertTo(kFloats, hn::PromoteTo(hn::ScalableTag<int32_t>(), narrow)), kFloats,
              values + unit);
  }
  for (const QuantisedNetwork::LaterLayer& layer : network.later_layers) {
    const float* const inputs = std::exchange(values, values + layer.inputs);
    size_t column = 0;
    for (; column + 2 * kFloatsPerLine <= layer.width; column += 2 * kFloatsPerLine)
      Propagate<2 * kFloatsPerLine>(layer, column, inputs, values);
    if (column < layer.width) Propagate<kFloatsPerLine>(layer, column, inputs, values);
  }
  // A NaN becomes the lower bound.
  const Vector bound = hn::Set(kFloats, 30);
  for (size_t i = 0; i < network.output_count; i += kLanes) {
    const Vector sum = hn::Load(kFloats, values + i);
    hn::Store(hn::IfThenElse(hn::Gt(sum, hn::Neg(bound)), hn::Min(sum, bound), hn::Neg(bound)),
              kFloats, values + i);
  }
  return values;
}

}  // namespace
}  // namespace lyceum::learning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lyceum::learning {

IncrementalEvaluator::IncrementalEvaluator(const QuantisedNetwork& network)
    : network_(&network), kernel_(LYCEUM_SIMD(Run)), memory_{.sums = network.biases} {
  size_t count = network.later_layers.back().width;
  for (const QuantisedNetwork::LaterLayer& layer : network.later_layers) count += layer.inputs;
  memory_.values.resize(count);
}

}  // namespace lyceum::learning
#endif
