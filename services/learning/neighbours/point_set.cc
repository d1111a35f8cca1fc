#include "services/learning/neighbours/point_set.h"

#include <algorithm>

#include "services/core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "services/learning/neighbours/point_set.cc"
#include <hwy/foreach_target.h>  // Must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lyceum::learning::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, PointSet::kPanelPoints / 2> kFloats;
using Floats = hn::Vec<decltype(kFloats)>;
constexpr size_t kLanes = hn::MaxLanes(kFloats);

// With two vectors of points, their sums fill the 16 registers of AVX2.
constexpr size_t kQueriesAtOnce = 6;

// `heap` has the farthest of the nearest points so far on top.
HWY_NOINLINE void Offer(Floats distances, size_t first_point, size_t point_count,
                        std::span<Neighbour> heap) {
  std::array<float, kLanes> lanes;
  hn::StoreU(distances, kFloats, lanes.data());
  for (size_t lane = 0; lane < kLanes && first_point + lane < point_count; ++lane) {
    if (lanes[lane] >= heap.front().squared_distance) continue;
    std::ranges::pop_heap(heap);
    heap.back() = {lanes[lane], static_cast<uint32_t>(first_point + lane)};
    std::ranges::push_heap(heap);
  }
}

// Two vectors of points, from `first_point` on, against `kQueries` queries.
template <size_t kQueries>
HWY_INLINE void MeasureTile(const PointSet& points, size_t first_point, const float* queries,
                            Neighbour* heaps, size_t k) {
  const size_t dimensions = points.dimensions();
  const PointSet::PanelRow* const panel = points.panel_from(first_point);
  std::array<Floats, 2 * kQueries> sums;
#pragma GCC unroll 12
  for (size_t i = 0; i < 2 * kQueries; ++i) sums[i] = hn::Zero(kFloats);
  for (size_t dimension = 0; dimension < dimensions; ++dimension) {
    const float* const row = panel[dimension].values.data() + first_point % PointSet::kPanelPoints;
#pragma GCC unroll 12
    for (size_t i = 0; i < 2 * kQueries; ++i) {
      const Floats difference = hn::Sub(hn::Load(kFloats, row + i % 2 * kLanes),
                                        hn::Set(kFloats, queries[i / 2 * dimensions + dimension]));
      sums[i] = hn::MulAdd(difference, difference, sums[i]);
    }
  }
#pragma GCC unroll 12
  for (size_t i = 0; i < 2 * kQueries; ++i) {
    const std::span heap(heaps + i / 2 * k, k);
    const auto is_nearer = hn::Lt(sums[i], hn::Set(kFloats, heap.front().squared_distance));
    if (HWY_UNLIKELY(!hn::AllFalse(kFloats, is_nearer)))
      Offer(sums[i], first_point + i % 2 * kLanes, points.size(), heap);
  }
}

// The points are the outer loop, so that they are read from memory once for all the queries.
void MeasureAll(const PointSet& points, const float* queries, size_t query_count, Neighbour* heaps,
                size_t k) {
  const size_t dimensions = points.dimensions();
  for (size_t point = 0; point < points.size(); point += 2 * kLanes) {
    size_t query = 0;
    for (; query + kQueriesAtOnce <= query_count; query += kQueriesAtOnce)
      MeasureTile<kQueriesAtOnce>(points, point, queries + query * dimensions, heaps + query * k,
                                  k);
    for (; query < query_count; ++query)
      MeasureTile<1>(points, point, queries + query * dimensions, heaps + query * k, k);
  }
}

}  // namespace
}  // namespace lyceum::learning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lyceum::learning {

PointSet::PointSet(size_t size, size_t dimensions)
    : size_(size),
      dimensions_(dimensions),
      rows_((size + kPanelPoints - 1) / kPanelPoints * dimensions) {}

void PointSet::Set(size_t point, std::span<const float> coordinates) {
  for (size_t i = 0; i < dimensions_; ++i)
    rows_[point / kPanelPoints * dimensions_ + i].values[point % kPanelPoints] = coordinates[i];
}

void PointSet::Get(size_t point, std::span<float> coordinates) const {
  for (size_t i = 0; i < dimensions_; ++i)
    coordinates[i] = panel_from(point)[i].values[point % kPanelPoints];
}

std::vector<Neighbour> PointSet::Nearest(const float* queries, size_t query_count, size_t k) const {
  std::vector<Neighbour> nearest(query_count * k);
  LYCEUM_SIMD(MeasureAll)(*this, queries, query_count, nearest.data(), k);
  for (size_t query = 0; query < query_count; ++query)
    std::ranges::sort_heap(std::span(nearest).subspan(query * k, k));
  return nearest;
}

}  // namespace lyceum::learning
#endif
