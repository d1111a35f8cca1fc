#include "services/applications/handwriting/mark.h"

#include <array>
#include <bitset>
#include <cmath>
#include <functional>

namespace lyceum::handwriting {
namespace {

constexpr std::array<Spot, 4> kWays = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

void Measure(const Page& page, float least_ink, Mark& mark) {
  const int beyond = std::max(2, std::max(page.width, page.height) / 60);
  float compared = 0;
  float edges = 0;
  for (const Spot spot : mark.spots) {
    const size_t here = page.IndexOf(spot);
    const float least_step = (page.paper[here] - page.tone[here]) / 4;
    mark.bounds.Add(spot);
    mark.peak = std::max(mark.peak, page.ink[here]);
    mark.paper += page.paper[here] / mark.spots.size();
    for (const Spot way : kWays) {
      const Spot next{spot.x + way.x, spot.y + way.y};
      if (!page.Has(next)) {
        ++mark.contact;
      } else if (page.ink[page.IndexOf(next)] < least_ink) {
        ++mark.outline;
        const Spot far{spot.x + beyond * way.x, spot.y + beyond * way.y};
        if (!page.Has(far) || page.ink[page.IndexOf(far)] >= least_ink) continue;
        ++compared;
        if (page.tone[page.IndexOf(far)] > page.tone[here] + least_step) ++edges;
      }
    }
  }
  mark.sharpness = compared > 0 ? edges / compared : 1;
}

// Clockwise, the spots that lie farthest towards each corner of the image.
std::array<Spot, 4> CornersOf(const Mark& mark) {
  const auto farthest = [&](int x, int y) {
    return std::ranges::max(mark.spots, {}, [&](Spot spot) { return x * spot.x + y * spot.y; });
  };
  return {farthest(-1, -1), farthest(1, -1), farthest(1, 1), farthest(-1, 1)};
}

}  // namespace

std::vector<Mark> MarksOn(const Page& page, float least_ink) {
  std::vector<Mark> marks;
  std::vector<bool> is_taken(page.ink.size());
  const auto take = [&](Spot spot) {
    if (!page.Has(spot)) return false;
    const size_t index = page.IndexOf(spot);
    if (page.ink[index] < least_ink || is_taken[index]) return false;
    is_taken[index] = true;
    return true;
  };
  for (Spot first{0, 0}; first.y < page.height; ++first.y) {
    for (first.x = 0; first.x < page.width; ++first.x) {
      if (!take(first)) continue;
      Mark& mark = marks.emplace_back(Mark{.spots = {first}});
      for (size_t done = 0; done < mark.spots.size(); ++done) {
        for (int i = 0; i < 9; ++i) {
          const Spot next{mark.spots[done].x + i % 3 - 1, mark.spots[done].y + i / 3 - 1};
          if (take(next)) mark.spots.push_back(next);
        }
      }
      Measure(page, least_ink, mark);
    }
  }
  std::ranges::stable_sort(marks, std::greater(), &Mark::outline);
  return marks;
}

bool Surrounds(const Mark& outer, const Mark& inner) {
  const Bounds& within = inner.bounds;
  const Spot centre = within.centre();
  std::bitset<4> sides;
  for (const Spot spot : outer.spots) {
    if (spot.y == centre.y && spot.x < within.least.x) sides.set(0);
    if (spot.y == centre.y && spot.x > within.most.x) sides.set(1);
    if (spot.x == centre.x && spot.y < within.least.y) sides.set(2);
    if (spot.x == centre.x && spot.y > within.most.y) sides.set(3);
    if (within.GapTo({spot, spot}) <= 0) return false;
  }
  return sides.all();
}

std::vector<Spot> BoxOf(const Mark& mark) {
  constexpr int kLeastSideInLines = 14;
  constexpr size_t kSteps = 16;
  const float line = 2.0F * mark.spots.size() / (mark.outline + mark.contact);
  const float slack = 1 + mark.bounds.side() / 70.0F;
  const std::array<Spot, 4> corners = CornersOf(mark);
  std::vector<Spot> sides;
  for (size_t i = 0; i < corners.size(); ++i) {
    const Spot from = corners[i];
    const Spot way{corners[(i + 1) % 4].x - from.x, corners[(i + 1) % 4].y - from.y};
    const auto length = static_cast<float>(std::hypot(way.x, way.y));
    if (length < kLeastSideInLines * line) return {};
    std::bitset<kSteps> is_drawn;
    for (const Spot spot : mark.spots) {
      const float inwards = (way.x * (spot.y - from.y) - way.y * (spot.x - from.x)) / length;
      const float along = (way.x * (spot.x - from.x) + way.y * (spot.y - from.y)) / length;
      if (inwards < -slack) return {};
      if (inwards <= line + slack) sides.push_back(spot);
      if (inwards <= slack)
        is_drawn.set(static_cast<size_t>(std::clamp(along / length * kSteps, 0.0F, kSteps - 1.0F)));
    }
    if (!is_drawn.all()) return {};
  }
  return sides;
}

}  // namespace lyceum::handwriting
