// Exact nearest neighbours, by measuring the distance to every point. Differences are squared
// directly: the shortcut through dot products loses the digits that tell close points apart.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace lyceum::learning {

struct Neighbour {
  float squared_distance = std::numeric_limits<float>::infinity();
  uint32_t point = 0;

  auto operator<=>(const Neighbour&) const = default;
};

class PointSet {
 public:
  // Points are stored in panels of this many, coordinate by coordinate.
  static constexpr size_t kPanelPoints = 32;
  struct alignas(64) PanelRow {
    std::array<float, kPanelPoints> values;
  };

  // Every point is to be `Set`.
  PointSet(size_t size, size_t dimensions);

  void Set(size_t point, std::span<const float> coordinates);
  void Get(size_t point, std::span<float> coordinates) const;
  size_t size() const { return size_; }
  size_t dimensions() const { return dimensions_; }
  const PanelRow* panel_from(size_t first_point) const {
    return rows_.data() + first_point / kPanelPoints * dimensions_;
  }

  // For each of `query_count` rows of coordinates, its `k` nearest points, the nearest first. Of
  // equally distant points the earlier is nearer. `k` is from 1 to `size()`.
  std::vector<Neighbour> Nearest(const float* queries, size_t query_count, size_t k) const;

 private:
  size_t size_;
  size_t dimensions_;
  std::vector<PanelRow> rows_;
};

}  // namespace lyceum::learning
