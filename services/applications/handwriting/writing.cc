#include "services/applications/handwriting/writing.h"

#include <bitset>
#include <cmath>
#include <queue>
#include <span>

namespace lyceum::handwriting {
namespace {

constexpr float kLeastContrast = 0.1F;
// Of the strongest ink. What is fainter, such as ruled lines, is paper.
constexpr float kLeastShare = 0.4F;
constexpr float kLeastSharpness = 0.88F;

int SideOf(const Page& page) { return std::max(page.width, page.height); }

// From 0 in the middle to 1 at the border.
float Offset(int position, int size) { return std::abs(2.0F * position + 1 - size) / size; }

int BordersTouched(const Bounds& bounds, const Page& page) {
  return (bounds.least.x == 0 ? 1 : 0) + (bounds.most.x == page.width - 1 ? 1 : 0) +
         (bounds.least.y == 0 ? 1 : 0) + (bounds.most.y == page.height - 1 ? 1 : 0);
}

bool IsDust(const Mark& mark, const Page& page) { return mark.bounds.side() < SideOf(page) / 40; }

// The desk, a border, a shadow or a line across the page.
bool IsScenery(const Mark& mark, const Page& page) {
  return mark.sharpness < kLeastSharpness || 3 * mark.contact > mark.outline ||
         BordersTouched(mark.bounds, page) > 1;
}

// Whether the image was cut to the character, whose strokes then lie along its borders.
bool IsCutToInk(std::span<const Mark> marks, const Page& page) {
  constexpr float kStrongInk = 0.5F;
  constexpr float kMiddle = 0.3F;
  Bounds bounds;
  int contact = 0;
  std::bitset<4> corners;
  std::bitset<3> crossed;  // The middle column, the middle row, and the centre.
  for (const Mark& mark : marks) {
    if (mark.peak < kStrongInk || mark.sharpness < kLeastSharpness) continue;
    bounds.Add(mark.bounds);
    contact += mark.contact;
    for (const auto [x, y] : mark.spots) {
      const float across = Offset(x, page.width);
      const float down = Offset(y, page.height);
      if (across < kMiddle) crossed.set(0);
      if (down < kMiddle) crossed.set(1);
      if (std::max(across, down) < kMiddle) crossed.set(2);
      if (x % std::max(1, page.width - 1) == 0 && y % std::max(1, page.height - 1) == 0)
        corners.set((x > 0 ? 1 : 0) + (y > 0 ? 2 : 0));
    }
  }
  const bool spans = (bounds.least.x == 0 && bounds.most.x == page.width - 1) ||
                     (bounds.least.y == 0 && bounds.most.y == page.height - 1);
  const bool is_desk = contact > 1.8 * (page.width + page.height) || (corners.all() && !crossed[2]);
  return spans && crossed[0] && crossed[1] && !is_desk;
}

// With the fainter ink that slopes away from them, which would be left as a ring.
void Erase(std::span<const Spot> spots, float least_ink, Page& page) {
  constexpr float kRipple = 0.01F;
  std::queue<std::pair<Spot, float>> slope;
  const auto erase = [&](Spot spot, float ceiling) {
    slope.emplace(spot, ceiling);
    page.ink[page.IndexOf(spot)] = 0;
  };
  for (const Spot spot : spots) erase(spot, least_ink);
  for (; !slope.empty(); slope.pop()) {
    const auto [spot, ceiling] = slope.front();
    for (int i = 0; i < 9; ++i) {
      const Spot next{spot.x + i % 3 - 1, spot.y + i / 3 - 1};
      const float ink = page.Has(next) ? page.ink[page.IndexOf(next)] : 0;
      if (ink > kLeastShare * kLeastContrast && ink < ceiling)
        erase(next, std::min(ceiling, ink + kRipple));
    }
  }
}

// What cannot be the character.
std::vector<Spot> ClutterOf(std::span<const Mark> marks, const Page& page) {
  constexpr size_t kMostCompared = 8;
  constexpr int kLargestFrame = 7;  // In sides of what it holds.
  const auto largest = marks.first(std::min(marks.size(), kMostCompared));
  const bool is_all_dust =
      std::ranges::all_of(marks, [&](const Mark& mark) { return IsDust(mark, page); });
  std::vector<Spot> clutter;
  for (const Mark& mark : marks) {
    const auto is_framed = [&](const Mark& inner) {
      const bool is_dot = inner.outline < 5 * std::sqrt(inner.spots.size());
      return !is_dot && kLargestFrame * inner.bounds.side() > mark.bounds.side() &&
             Surrounds(mark, inner);
    };
    const std::vector<Spot> box = BoxOf(mark);
    if (!box.empty()) {
      clutter.insert(clutter.end(), box.begin(), box.end());
    } else if (is_all_dust || IsScenery(mark, page) || std::ranges::any_of(largest, is_framed)) {
      clutter.insert(clutter.end(), mark.spots.begin(), mark.spots.end());
    }
  }
  return clutter;
}

float Centrality(const Bounds& bounds, const Page& page) {
  const Spot centre = bounds.centre();
  return 1.2F - std::max(Offset(centre.x, page.width), Offset(centre.y, page.height));
}

// The likeliest mark, and the others near it on the same paper.
std::vector<Mark> OneCharacter(std::vector<Mark> marks, const Page& page) {
  constexpr int kRounds = 4;
  std::iter_swap(marks.begin(), std::ranges::max_element(marks, {}, [&](const Mark& mark) {
                   return mark.outline * mark.peak * mark.paper * Centrality(mark.bounds, page);
                 }));
  Bounds bounds = marks[0].bounds;
  auto end = marks.begin() + 1;
  for (int round = 0; round < kRounds; ++round) {
    for (auto other = end; other != marks.end(); ++other) {
      if (2 * other->paper < marks[0].paper ||
          2 * bounds.GapTo(other->bounds) > std::min(bounds.side(), 4 * other->bounds.side()))
        continue;
      bounds.Add(other->bounds);
      std::iter_swap(end++, other);
    }
  }
  marks.erase(end, marks.end());
  return marks;
}

Writing WritingOf(std::span<const Mark> marks, const Page& page) {
  Writing writing{.ink = std::vector<float>(page.ink.size())};
  const float peak = std::ranges::max_element(marks, {}, &Mark::peak)->peak;
  Bounds bounds;
  float area = 0;
  float outline = 0;
  for (const Mark& mark : marks) {
    bounds.Add(mark.bounds);
    area += mark.spots.size();
    outline += mark.outline;
    for (const Spot spot : mark.spots) {
      const size_t index = page.IndexOf(spot);
      writing.ink[index] = std::min(1.0F, 2 * page.ink[index] / peak - 0.5F);
    }
  }
  writing.likeness = outline / std::sqrt(area) * std::sqrt(peak) * Centrality(bounds, page);
  return writing;
}

}  // namespace

// Clutter may be stronger than the character, so each round erases some and then looks for fainter
// marks.
Writing WritingOn(Page page) {
  constexpr int kMostRounds = 6;
  Writing cut_to_ink;
  for (int round = 0; round <= kMostRounds; ++round) {
    const float peak = std::ranges::max(page.ink);
    if (peak < kLeastContrast) break;
    std::vector<Mark> marks = MarksOn(page, kLeastShare * peak);
    if (round == 0 && IsCutToInk(marks, page)) cut_to_ink = WritingOf(marks, page);
    const std::vector<Spot> clutter = ClutterOf(marks, page);
    if (!clutter.empty()) {
      Erase(clutter, kLeastShare * peak, page);
      continue;
    }
    marks = OneCharacter(std::move(marks), page);
    const bool stands_free = marks[0].contact == 0 && marks[0].bounds.side() > SideOf(page) / 8;
    if (!cut_to_ink.ink.empty() && !stands_free) break;
    return WritingOf(marks, page);
  }
  return cut_to_ink;
}

}  // namespace lyceum::handwriting
