// A character as the strokes of a pen and as a picture, and the way from any ink to that picture.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace lyceum::handwriting {

// A label is an index into this.
inline constexpr std::string_view kAlphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

// In any unit, with y downwards.
struct Point {
  float x = 0;
  float y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(float factor) const { return {x * factor, y * factor}; }
  bool operator==(const Point&) const = default;
};
using Stroke = std::vector<Point>;
using Strokes = std::vector<Stroke>;

// The smallest upright one around some strokes.
struct Box {
  explicit Box(const Strokes& strokes);

  Point centre;
  float side = 0;  // The longer one.
};

inline constexpr int kSide = 16;
// By rows from the top left; 0 is paper and 1 is ink.
using Picture = std::array<float, size_t{kSide} * kSide>;

// In 64ths of the picture's side.
inline constexpr int kUsualPen = 7;
inline constexpr int kWidestPen = 20;

// Both crop the ink, centre it, and scale its longer side to the picture's. No ink gives zeros.
Picture Draw(const Strokes& strokes, int pen = kUsualPen);
// `ink` has rows of `width` values from 0 to 1. In a large image, thin lines are thickened to the
// usual pen, and specks away from the character are dropped.
Picture Frame(std::span<const float> ink, size_t width);

bool HasInk(std::span<const float> values);

}  // namespace lyceum::handwriting
