#include "services/applications/handwriting/distortion.h"

#include <algorithm>
#include <cmath>

#include "services/applications/handwriting/shapes.h"

namespace lyceum::handwriting {
namespace {

class Dice {
 public:
  Dice(float strength, Random& random) : strength_(strength), random_(random) {}

  // Nearly normal, but bounded, with this deviation at full strength.
  float Around(float deviation) {
    return static_cast<float>(random_.Fraction() + random_.Fraction() + random_.Fraction() - 1.5) *
           2 * deviation * strength_;
  }
  Point Offset(float deviation) { return {Around(deviation), Around(deviation)}; }
  bool Happens(float chance) { return random_.Fraction() < chance * strength_; }

 private:
  float strength_;
  Random& random_;
};

// A smooth map of the square from -1/2 to 1/2: slant, turn and width, and terms of the second and
// third degree, which bend lines and shift a character's waist.
class Warp {
 public:
  explicit Warp(Dice& dice) {
    const float turn = dice.Around(0.07F);
    by_x_ = {std::exp(dice.Around(0.2F)), turn + dice.Around(0.06F)};
    by_y_ = {dice.Around(0.17F) - turn, 1};
    for (Point& term : bends_) term = dice.Offset(0.13F);
  }

  Point operator()(Point at) const {
    const auto [x, y] = at;
    return by_x_ * x + by_y_ * y + bends_[0] * (x * x) + bends_[1] * (y * y) +
           bends_[2] * (1.5F * x * y) + bends_[3] * (2 * x * y * y) + bends_[4] * (2 * y * x * x);
  }

 private:
  Point by_x_;
  Point by_y_;
  std::array<Point, 5> bends_;
};

// What a hand does to a shape that it has in mind.
void WriteFreely(Strokes& sketch, Dice& dice) {
  for (Stroke& stroke : sketch) {
    // A straight line gets a middle, so that it can bend.
    if (stroke.size() == 2) stroke.insert(stroke.begin() + 1, (stroke[0] + stroke[1]) * 0.5F);
    Point previous{HUGE_VALF, HUGE_VALF};
    Point offset;
    for (Point& point : stroke) {
      if (point != previous) offset = offset * 0.5F + dice.Offset(0.03F);
      previous = point;
      point = point + offset;
    }
    if (dice.Happens(0.15F)) stroke.erase(std::ranges::unique(stroke).begin(), stroke.end());
    stroke = CurveThrough(stroke);
    for (int end = 0; end < 2; ++end) {
      std::ranges::reverse(stroke);
      if (stroke.size() > 5 && dice.Happens(0.2F)) stroke.resize(stroke.size() - 2);
      if (dice.Happens(0.15F)) stroke.push_back(stroke.back() + dice.Offset(0.08F));
    }
  }
  // The pen may stay on the paper between two strokes.
  for (size_t i = 1; i < sketch.size(); ++i) {
    if (dice.Happens(0.04F)) sketch[i - 1].push_back(sketch[i].front());
  }
}

Picture Rewritten(const Character& character, Dice& dice) {
  constexpr float kLeastSide = 1e-20F;
  constexpr float kSlant = 0.08F;  // Most people lean to the right.
  const Box box(character.strokes);
  Strokes strokes = character.strokes;
  for (Stroke& stroke : strokes) {
    const Point shift = dice.Offset(character.is_sketch ? 0.03F : 0.015F);
    for (Point& point : stroke) {
      point = (point - box.centre) * (1 / std::max(box.side, kLeastSide)) + shift;
      if (character.is_sketch) point.x -= kSlant * point.y;
    }
  }
  if (character.is_sketch) WriteFreely(strokes, dice);
  const Warp warp(dice);
  for (Stroke& stroke : strokes) std::ranges::transform(stroke, stroke.begin(), warp);
  const float pen = kUsualPen + (dice.Happens(0.08F) ? 4 + dice.Around(2) : dice.Around(0.9F));
  return Draw(strokes, std::clamp(static_cast<int>(std::lround(pen)), 3, kWidestPen));
}

Picture Warped(const Picture& picture, Dice& dice) {
  constexpr int kRoom = 24;
  const auto pixel = [&](int x, int y) {
    return x >= 0 && x < kSide && y >= 0 && y < kSide ? picture[y * kSide + x] : 0;
  };
  const Warp warp(dice);
  std::array<float, size_t{kRoom} * kRoom> ink;
  for (size_t i = 0; i < ink.size(); ++i) {
    const size_t row = i / kRoom;
    const Point at =
        Point{i % kRoom - (kRoom - 1) / 2.0F, row - (kRoom - 1) / 2.0F} * (1.0F / kSide);
    const Point from = warp(at) * kSide + Point{kSide - 1, kSide - 1} * 0.5F;
    const int x = static_cast<int>(from.x + kRoom) - kRoom;
    const int y = static_cast<int>(from.y + kRoom) - kRoom;
    const float right = from.x - x;
    const float down = from.y - y;
    ink[i] = (1 - down) * ((1 - right) * pixel(x, y) + right * pixel(x + 1, y)) +
             down * ((1 - right) * pixel(x, y + 1) + right * pixel(x + 1, y + 1));
  }
  return Frame(ink, kRoom);
}

// Some collections make every character fill one upright box, even a 1.
Picture Stretched(const Picture& picture) {
  constexpr int kMargin = 2;
  int first = kSide / 2;
  for (size_t i = 0; i < picture.size(); ++i) {
    if (picture[i] > 0.5F) first = std::min<int>(first, i % kSide);
  }
  Picture stretched{};
  for (int x = kMargin; x < kSide - kMargin; ++x) {
    const int from = first + (2 * (x - kMargin) + 1) * (kSide / 2 - first) / (kSide - 2 * kMargin);
    for (size_t y = 0; y < kSide; ++y) stretched[y * kSide + x] = picture[y * kSide + from];
  }
  return stretched;
}

}  // namespace

Picture Distorted(const Character& character, float strength, Random& random) {
  constexpr float kSketchStrength = 1.45F;  // One sketch stands for many hands.
  Dice dice(character.is_sketch ? kSketchStrength * strength : strength, random);
  Picture picture =
      character.strokes.empty() ? Warped(character.picture, dice) : Rewritten(character, dice);
  if (dice.Happens(0.04F)) picture = Stretched(picture);
  if (random.Below(3) == 0) return picture;
  // Many scans have no greys.
  const float threshold = 0.45F + dice.Around(0.05F);
  for (float& pixel : picture) pixel = pixel >= threshold ? 1 : 0;
  return Frame(picture, kSide);
}

}  // namespace lyceum::handwriting
