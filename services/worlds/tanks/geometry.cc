#include "services/worlds/tanks/geometry.h"

#include <algorithm>
#include <array>
#include <numbers>

namespace lyceum::tanks {
namespace {

constexpr double kRadiansInDegree = std::numbers::pi / 180;

// The first terms of a Taylor series in x squared. Within the ranges below, the rest is under
// 1e-15.
using Series = std::array<double, 8>;

constexpr Series WithAlternatingSigns(auto divisor) {
  Series terms;
  for (int k = 0; k < std::ssize(terms); ++k) terms[k] = (k % 2 == 0 ? 1 : -1) / divisor(k);
  return terms;
}

constexpr double Factorial(int n) { return n < 2 ? 1 : n * Factorial(n - 1); }

constexpr Series kSine = WithAlternatingSigns([](int k) { return Factorial(2 * k + 1); });
constexpr Series kCosine = WithAlternatingSigns([](int k) { return Factorial(2 * k); });
constexpr Series kArcTangent = WithAlternatingSigns([](int k) { return 2.0 * k + 1; });

// Estrin's scheme, whose products do not wait for each other.
double Sum(const Series& c, double x) {
  const double x2 = x * x;
  const double x4 = x2 * x2;
  return (c[0] + c[1] * x2 + x4 * (c[2] + c[3] * x2)) +
         x4 * x4 * (c[4] + c[5] * x2 + x4 * (c[6] + c[7] * x2));
}

// atan(k / 8) in degrees.
constexpr std::array<double, 9> kEighths = {0.0,
                                            7.125016348901798,
                                            14.036243467926479,
                                            20.556045219583467,
                                            26.56505117707799,
                                            32.005383208083494,
                                            36.86989764584402,
                                            41.18592516570965,
                                            45.0};

}  // namespace

Vector Toward(double angle) {
  static constexpr std::array<Vector, 5> kAxes = {{{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {0, 1}}};
  angle = Compass(angle);
  const int quarter = static_cast<int>((angle + 45) * (1.0 / 90));
  const double rest = (angle - 90 * quarter) * kRadiansInDegree;
  const Vector axis = kAxes[quarter];
  return Sum(kCosine, rest) * axis + rest * Sum(kSine, rest) * Vector{axis.y, -axis.x};
}

double DirectionOf(Vector way) {
  const double low = std::min(std::abs(way.x), std::abs(way.y));
  const double high = std::max(std::abs(way.x), std::abs(way.y));
  if (high == 0) return 0;
  const int eighths = static_cast<int>(16 * low / high + 1) / 2;
  const double rest = (8 * low - eighths * high) / (8 * high + eighths * low);
  double angle = kEighths[eighths] + rest * Sum(kArcTangent, rest) * (1 / kRadiansInDegree);
  if (std::abs(way.x) > std::abs(way.y)) angle = 90 - angle;
  if (way.y < 0) angle = 180 - angle;
  return way.x < 0 ? Compass(-angle) : angle;
}

}  // namespace lyceum::tanks
