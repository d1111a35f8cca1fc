#include "services/applications/handwriting/photo.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "services/applications/handwriting/writing.h"

namespace lyceum::handwriting {
namespace {

using Plane = std::vector<uint8_t>;

constexpr int kWhite = 255;

// Each pixel is combined with the two that are `distance` away in its row, then in its column.
template <typename Combine>
void CombineNeighbours(Plane& plane, size_t width, size_t distance, Combine combine) {
  Plane old;
  for (const auto& [length, step] :
       {std::pair(width, distance), std::pair(plane.size(), distance * width)}) {
    if (step >= length) continue;
    old = plane;
    for (size_t first = 0; first < plane.size(); first += length) {
      const std::span<const uint8_t> from = std::span(old).subspan(first, length);
      const std::span<uint8_t> to = std::span(plane).subspan(first, length);
      std::transform(from.begin(), from.end() - step, from.begin() + step, to.begin(), combine);
      std::transform(to.begin() + step, to.end(), from.begin(), to.begin() + step, combine);
    }
  }
}

// The page without what is dark and narrower than twice `reach`. Unlike a blur, this closing keeps
// the edges of a desk or a shadow where they are.
Plane PaperOf(Plane plane, size_t width, size_t reach) {
  const auto spread = [&](auto combine) {
    for (size_t done = 0; done < reach; done = 2 * done + 1)
      CombineNeighbours(plane, width, std::min(done + 1, reach - done), combine);
  };
  spread([](uint8_t a, uint8_t b) { return std::max(a, b); });
  spread([](uint8_t a, uint8_t b) { return std::min(a, b); });
  return plane;
}

// Of a sample.
float MedianOf(size_t count, const auto& value_at) {
  constexpr size_t kEnough = 2000;
  std::vector<float> sample;
  for (size_t i = 0; i < count; i += count / kEnough | 1) sample.push_back(value_at(i));
  std::ranges::nth_element(sample, sample.begin() + std::ssize(sample) / 2);
  return sample[sample.size() / 2];
}

// Only as much as the camera's noise needs, since it also dims thin lines.
void Smooth(Plane& plane, size_t width) {
  constexpr int kMostRounds = 6;
  constexpr size_t kLeastWidth = 64;
  const auto step_at = [&](size_t i) { return std::abs(plane[i + 2] - plane[i]); };
  for (int round = 0; round < kMostRounds && width >= kLeastWidth; ++round) {
    if (MedianOf(plane.size() - 2, step_at) <= 2) return;
    CombineNeighbours(plane, width, 1, [](uint8_t a, uint8_t b) { return (a + b + 1) / 2; });
  }
}

// In a negative, the ink is what is lighter in the real photo.
Page DarkInkOf(const Photo& photo, bool is_negative) {
  constexpr size_t kLeastReach = 16;
  constexpr float kDimmestPaper = 96;  // Or the noise in dark places would count as much as ink.
  const size_t size = photo.colours[0].size();
  const size_t reach = std::max(kLeastReach, std::max(photo.width, size / photo.width) / 8);
  Page page{.width = static_cast<int>(photo.width),
            .height = static_cast<int>(size / photo.width),
            .ink = std::vector<float>(size),
            .paper = std::vector<float>(size),
            .tone = std::vector<float>(size)};
  for (const Plane& colour : photo.colours) {
    const Plane paper = PaperOf(colour, photo.width, reach);
    for (size_t i = 0; i < size; ++i) {
      const float brighter = is_negative ? kWhite - colour[i] : paper[i];
      const float share = (paper[i] - colour[i]) / std::max(brighter, kDimmestPaper);
      page.ink[i] += share * share / 3;
      page.paper[i] += paper[i];
      page.tone[i] += colour[i];
    }
  }
  for (float& ink : page.ink) ink = std::sqrt(ink);
  // The closing follows the peaks of the noise, so bare paper seems a little dark.
  const float bare = MedianOf(size, [&](size_t i) { return page.ink[i]; });
  constexpr float kMostNoise = 0.15F;
  for (float& ink : page.ink) ink = std::max(0.0F, ink - std::min(bare, kMostNoise));
  return page;
}

}  // namespace

std::optional<Picture> FindCharacter(Photo photo) {
  constexpr float kBiasToDarkInk = 1.3F;
  for (Plane& colour : photo.colours) Smooth(colour, photo.width);
  const Writing dark = WritingOn(DarkInkOf(photo, false));
  for (Plane& colour : photo.colours) {
    for (uint8_t& tone : colour) tone = kWhite - tone;
  }
  const Writing light = WritingOn(DarkInkOf(photo, true));
  const Writing& best = light.likeness > kBiasToDarkInk * dark.likeness ? light : dark;
  if (best.ink.empty()) return std::nullopt;
  return Frame(best.ink, photo.width);
}

}  // namespace lyceum::handwriting
