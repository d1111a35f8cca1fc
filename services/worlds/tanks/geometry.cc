#include "services/worlds/tanks/geometry.h"

#include <array>
#include <numbers>

namespace lyceum::tanks {
namespace {

constexpr double kRadiansInDegree = std::numbers::pi / 180;

// By the Taylor series of sine and cosine, and quarter turns.
constexpr std::array<Vector, 360> kWholeDegrees = [] {
  std::array<Vector, 360> table;
  for (int degree = 0; degree < 90; ++degree) {
    const double angle = degree * kRadiansInDegree;
    Vector way = {1, 1};
    for (int k = 24; k > 0; k -= 2)
      way = {1 - way.x * angle * angle / (k * (k + 1)), 1 - way.y * angle * angle / (k * (k - 1))};
    table[degree] = {angle * way.x, way.y};
  }
  for (int degree = 90; degree < 360; ++degree)
    table[degree] = {table[degree - 90].y, -table[degree - 90].x};
  return table;
}();

// Eight terms of its Taylor series, grouped so that the products do not wait for each other.
double ArcTangent(double x) {
  const double x2 = x * x;
  const double x4 = x2 * x2;
  const auto pair = [&](double k) { return 1 / k - x2 * (1 / (k + 2)); };
  return x * (pair(1) + x4 * pair(5) + x4 * x4 * (pair(9) + x4 * pair(13)));
}

}  // namespace

Vector Toward(double angle) {
  angle = Compass(angle);
  const int degree = static_cast<int>(angle);
  const double rest = (angle - degree) * kRadiansInDegree;
  const double square = rest * rest;
  const double sine = rest + rest * square * (square * (1.0 / 120) - 1.0 / 6);
  const double cosine = 1 - square / 2 + square * square * (1.0 / 24 - square * (1.0 / 720));
  const Vector way = kWholeDegrees[degree];
  return cosine * way + sine * Vector{way.y, -way.x};
}

double DirectionOf(Vector way) {
  constexpr double kTangentOfSixteenth = std::numbers::sqrt2 - 1;
  const double x = std::abs(way.x);
  const double y = std::abs(way.y);
  if (x + y == 0) return 0;
  // Measured from the nearest of north, north-east and east, where the series is short.
  const auto from = [](double angle, double tangent) {
    return angle + ArcTangent(tangent) * (1 / kRadiansInDegree);
  };
  double angle = 0;
  if (x < kTangentOfSixteenth * y) {
    angle = from(0, x / y);
  } else {
    angle = y < kTangentOfSixteenth * x ? from(90, -y / x) : from(45, (x - y) / (x + y));
  }
  if (way.y < 0) angle = 180 - angle;
  return way.x < 0 ? Compass(360 - angle) : angle;
}

}  // namespace lyceum::tanks
