#include "services/applications/handwriting/photo.h"

#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <string>

#include "services/core/random.h"

namespace lyceum::handwriting {
namespace {

using Colour = std::array<float, 3>;
// Of a point from -1 to 1, both ways.
using Field = std::function<float(float, float)>;

struct Scene {
  Colour ink = {30, 30, 50};
  Colour paper = {235, 232, 225};
  Colour other = {70, 50, 35};
  Field is_other = [](float, float) { return 0; };  // The desk, or a frame.
  Field light = [](float, float) { return 1; };
};

float DistanceTo(const Stroke& stroke, Point at) {
  float least = HUGE_VALF;
  for (size_t i = 1; i < stroke.size(); ++i) {
    const Point way = stroke[i] - stroke[i - 1];
    const Point from = at - stroke[i - 1];
    const float along = (from.x * way.x + from.y * way.y) / (way.x * way.x + way.y * way.y);
    const Point rest = from - way * std::clamp(along, 0.0F, 1.0F);
    least = std::min(least, std::hypot(rest.x, rest.y));
  }
  return least;
}

Photo Shoot(const Scene& scene, const Strokes& strokes) {
  constexpr int kWidth = 160;
  Photo photo{.width = kWidth};
  Random random(1);
  for (int i = 0; i < kWidth * kWidth; ++i) {
    const int row = i / kWidth;
    const Point at = Point{i % kWidth + 0.5F, row + 0.5F} * (2.0F / kWidth) - Point{1, 1};
    const bool is_ink = std::ranges::any_of(
        strokes, [&](const Stroke& stroke) { return DistanceTo(stroke, at) < 0.025; });
    const Colour& behind = scene.is_other(at.x, at.y) > 0 ? scene.other : scene.paper;
    for (size_t j = 0; j < 3; ++j) {
      const float tone = (is_ink ? scene.ink : behind)[j] * scene.light(at.x, at.y);
      photo.colours[j].push_back(static_cast<uint8_t>(tone + random.Below(13)));
    }
  }
  return photo;
}

float Square(float x, float y) { return std::max(std::abs(x), std::abs(y)); }

std::map<std::string, Scene> Scenes() {
  const Field tilted = [](float x, float y) { return Square(x + y / 6, y - x / 6) - 0.8F; };
  const Field shadow = [](float x, float y) { return x + y / 2 > 0.1 ? 0.5F : 1; };
  return {
      {"desk", {.is_other = [](float x, float y) { return Square(x, y) - 0.6F; }}},
      {"rim of desk", {.is_other = [](float x, float y) { return Square(x, y) - 0.93F; }}},
      {"tilted paper in shadow", {.is_other = tilted, .light = shadow}},
      {"pencil", {.ink = {160, 160, 160}, .is_other = tilted}},
      {"frame",
       {.is_other = [](float x, float y) { return 0.02F - std::abs(Square(x, y) - 0.7F); }}},
      {"hard shadow", {.light = shadow}},
      {"lamp", {.light = [](float x, float y) { return 1 - 0.3F * (x * x + y * y); }}},
      {"window", {.light = [](float x, float y) { return 0.7F + 0.15F * (x + y); }}},
      {"soft shadow", {.light = [](float x, float) { return 1 - 0.4F * std::exp(-20 * x * x); }}},
      {"yellow ink", {.ink = {240, 225, 40}}},
      {"yellow paper", {.paper = {240, 225, 90}, .is_other = tilted}},
      {"chalk", {.ink = {230, 230, 230}, .paper = {40, 70, 50}, .light = shadow}}};
}

// The mean difference of its pixels from those of the strokes.
float Error(const std::optional<Picture>& found, const Strokes& strokes) {
  const Picture picture = found.value_or(Picture());
  return std::transform_reduce(picture.begin(), picture.end(), Draw(strokes).begin(), 0.0F,
                               std::plus(), [](float a, float b) { return std::abs(a - b); }) /
         picture.size();
}

Strokes Four() { return {{{0.1, -0.4}, {-0.3, 0.15}, {0.3, 0.15}}, {{0.1, -0.4}, {0.1, 0.4}}}; }

TEST(Photo, ShowsTheCharacterAloneInAnyScene) {
  const Strokes loose_t = {{{-0.3, -0.4}, {0.3, -0.4}}, {{0, -0.28}, {0, 0.4}}};
  for (const auto& [name, scene] : Scenes()) {
    for (const Strokes& strokes : {Four(), loose_t})
      EXPECT_LT(Error(FindCharacter(Shoot(scene, strokes)), strokes), 0.05) << name;
  }
}

TEST(Photo, OfAnEmptySceneIsBlank) {
  for (const auto& [name, scene] : Scenes())
    EXPECT_FALSE(FindCharacter(Shoot(scene, {})).has_value()) << name;
}

TEST(Photo, LosesARingAroundTheCharacter) {
  const Scene ring{
      .is_other = [](float x, float y) { return 0.02F - std::abs(std::hypot(x, y) - 0.8F); }};
  EXPECT_LT(Error(FindCharacter(Shoot(ring, Four())), Four()), 0.05);
}

TEST(Photo, MayBeCutToTheCharacter) {
  for (const Strokes& strokes :
       {Strokes{{{-1, -1}, {1, -1}}, {{0, -0.9}, {0, 1}}}, Strokes{{{-1, -1}, {-1, 1}, {1, 1}}},
        Strokes{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}}})
    EXPECT_LT(Error(FindCharacter(Shoot({}, strokes)), strokes), 0.05);
}

}  // namespace
}  // namespace lyceum::handwriting
