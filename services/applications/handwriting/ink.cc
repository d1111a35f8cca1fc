#include "services/applications/handwriting/ink.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

namespace lyceum::handwriting {
namespace {

constexpr int kBlock = 4;
constexpr int kCanvasSide = kBlock * kSide;
constexpr float kLeastInk = 0.3F;

// A bit for each pixel, and a word for each row.
class Canvas {
 public:
  explicit Canvas(int pen) : pen_(pen) {
    const float radius = static_cast<float>(pen) / 2;
    for (int y = 0; y < pen; ++y) {
      for (int x = 0; x < pen; ++x) {
        const float dx = x + 0.5F - radius;
        const float dy = y + 0.5F - radius;
        if (dx * dx + dy * dy <= radius * radius) nib_[y] |= uint64_t{1} << x;
      }
    }
  }

  // How far the pen can move and stay on the canvas.
  int reach() const { return kCanvasSide - pen_; }

  // `at` is measured from the centre.
  void Dot(Point at) {
    const float middle = static_cast<float>(reach() + 1) / 2;
    const int x = std::clamp(static_cast<int>(at.x + middle), 0, reach());
    const int y = std::clamp(static_cast<int>(at.y + middle), 0, reach());
    for (int row = 0; row < pen_; ++row) rows_[y + row] |= nib_[row] << x;
  }

  void Line(Point from, Point to) {
    const Point way = to - from;
    const int steps = 1 + static_cast<int>(std::max(std::abs(way.x), std::abs(way.y)));
    for (int step = 1; step <= steps; ++step) Dot(from + way * (static_cast<float>(step) / steps));
  }

  Picture Shrunk() const {
    constexpr uint64_t kPairs = 0x5555555555555555;
    constexpr uint64_t kQuads = 0x3333333333333333;
    Picture picture{};
    for (int y = 0; y < kCanvasSide; ++y) {
      const uint64_t pairs = rows_[y] - ((rows_[y] >> 1) & kPairs);
      uint64_t counts = (pairs & kQuads) + ((pairs >> 2) & kQuads);  // Of each four bits.
      for (float* pixel = &picture[y / kBlock * size_t{kSide}]; counts != 0; counts >>= kBlock)
        *pixel++ += static_cast<float>(counts & 0xF) / (kBlock * kBlock);
    }
    return picture;
  }

 private:
  int pen_;
  std::array<uint64_t, kWidestPen> nib_{};
  std::array<uint64_t, kCanvasSide> rows_{};
};

struct Extent {
  int first;
  int size;
};

// From the number of inked pixels in each row or column. What lies beyond a gap and has less than
// `speck` of them is left out.
Extent ExtentOf(const std::vector<int>& counts, int speck) {
  const auto margin = [&](const auto& begin) {
    auto at = begin;
    for (int seen = *at; seen <= speck;) seen += *++at;
    while (at != begin && at[-1] > 0) --at;
    return static_cast<int>(at - begin);
  };
  const int first = margin(counts.begin());
  return {first, static_cast<int>(counts.size()) - first - margin(counts.rbegin())};
}

struct Crop {
  float At(int x, int y) const { return ink[(rows.first + y) * width + columns.first + x]; }
  bool IsInk(int x, int y) const { return x >= 0 && y >= 0 && At(x, y) >= kLeastInk; }
  int side() const { return std::max(columns.size, rows.size); }

  std::span<const float> ink;
  size_t width;
  Extent columns;
  Extent rows;
};

// Calls `add(source, target, share)` for each of `size` pixels and each pixel of the picture that
// it covers a share of.
template <typename Add>
void ForEachOverlap(int size, float scale, Add add) {
  const float start = (kSide - size * scale) / 2;
  for (int source = 0; source < size; ++source) {
    const float from = start + source * scale;
    for (int target = std::max(0, static_cast<int>(from)); target < from + scale && target < kSide;
         ++target) {
      add(source, target,
          std::min<float>(target + 1, from + scale) - std::max<float>(target, from));
    }
  }
}

constexpr int kLargestResampled = 24;

Picture Resampled(const Crop& crop) {
  const float scale = static_cast<float>(kSide) / crop.side();
  std::array<std::array<float, kSide>, kLargestResampled> lines{};
  ForEachOverlap(crop.columns.size, scale, [&](int source, int target, float share) {
    for (int y = 0; y < crop.rows.size; ++y) lines[y][target] += share * crop.At(source, y);
  });
  Picture picture{};
  ForEachOverlap(crop.rows.size, scale, [&](int source, int target, float share) {
    for (int x = 0; x < kSide; ++x) picture[target * kSide + x] += share * lines[source][x];
  });
  return picture;
}

// In pixels: the ink's area over half its outline, which is longer by 4/pi along a grid.
float LineWidth(const Crop& crop) {
  float area = 0;
  float half_outline = 0;
  for (int y = 0; y < crop.rows.size; ++y) {
    int inked = 0;
    int edges = 0;
    for (int x = 0; x < crop.columns.size; ++x) {
      if (!crop.IsInk(x, y)) continue;
      ++inked;
      edges += (crop.IsInk(x - 1, y) ? 0 : 1) + (crop.IsInk(x, y - 1) ? 0 : 1);
    }
    area += inked;
    half_outline += edges;
  }
  return area / std::max(half_outline, 1.0F) * 4 / std::numbers::pi_v<float>;
}

Picture Redrawn(const Crop& crop) {
  const float pixel = static_cast<float>(kCanvasSide) / crop.side();
  const float lacking = std::max(0.0F, kUsualPen - LineWidth(crop) * pixel);
  Canvas canvas(static_cast<int>(std::ceil(lacking + pixel)));
  const float scale = static_cast<float>(canvas.reach()) / (crop.side() - 1);
  const Point centre = Point{crop.columns.size - 1.0F, crop.rows.size - 1.0F} * 0.5F;
  for (int y = 0; y < crop.rows.size; ++y) {
    for (int x = 0; x < crop.columns.size; ++x) {
      if (crop.IsInk(x, y))
        canvas.Dot((Point{static_cast<float>(x), static_cast<float>(y)} - centre) * scale);
    }
  }
  return canvas.Shrunk();
}

}  // namespace

Box::Box(const Strokes& strokes) {
  Point least{HUGE_VALF, HUGE_VALF};
  Point most = least * -1;
  for (const Stroke& stroke : strokes) {
    for (const Point point : stroke) {
      least = {std::min(least.x, point.x), std::min(least.y, point.y)};
      most = {std::max(most.x, point.x), std::max(most.y, point.y)};
    }
  }
  if (least.x > most.x) return;
  centre = (least + most) * 0.5F;
  side = std::max(most.x - least.x, most.y - least.y);
}

Picture Draw(const Strokes& strokes, int pen) {
  constexpr float kLeastSide = 1e-20F;
  const Box box(strokes);
  Canvas canvas(pen);
  const float scale = static_cast<float>(canvas.reach()) / std::max(box.side, kLeastSide);
  for (const Stroke& stroke : strokes) {
    for (size_t i = 0; i < stroke.size(); ++i)
      canvas.Line((stroke[i == 0 ? 0 : i - 1] - box.centre) * scale,
                  (stroke[i] - box.centre) * scale);
  }
  return canvas.Shrunk();
}

Picture Frame(std::span<const float> ink, size_t width) {
  constexpr int kPixelsPerSpeck = 100;
  constexpr size_t kLargestWithoutSpecks = 32;
  std::vector<int> in_column(width);
  std::vector<int> in_row(ink.size() / width);
  for (size_t y = 0; y < in_row.size(); ++y) {
    int count = 0;
    for (size_t x = 0; x < width; ++x) {
      const int is_ink = ink[y * width + x] >= kLeastInk ? 1 : 0;
      in_column[x] += is_ink;
      count += is_ink;
    }
    in_row[y] = count;
  }
  const int total = std::reduce(in_row.begin(), in_row.end());
  if (total == 0) return {};
  const int speck = width > kLargestWithoutSpecks ? total / kPixelsPerSpeck : 0;
  const Crop crop{ink, width, ExtentOf(in_column, speck), ExtentOf(in_row, speck)};
  return crop.side() <= kLargestResampled ? Resampled(crop) : Redrawn(crop);
}

bool HasInk(std::span<const float> values) {
  return std::ranges::any_of(values, [](float value) { return value > 0; });
}

}  // namespace lyceum::handwriting
