// Points and compass angles: degrees, 0 is north (up the y axis), and they grow clockwise.
//
// A battle must replay bit for bit, but the C library picks its sine and arc tangent by processor
// and changes them between releases. These use only operations that IEEE 754 defines exactly, and
// their library is compiled without fused multiply-adds.
#pragma once

#include <cmath>

namespace lyceum::tanks {

struct Vector {
  double x = 0;
  double y = 0;

  friend Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y}; }
  friend Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y}; }
  friend Vector operator*(double factor, Vector a) { return {factor * a.x, factor * a.y}; }
};

inline double Dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y; }
// Above zero if `b` points to the left of `a`.
inline double Cross(Vector a, Vector b) { return a.x * b.y - a.y * b.x; }
inline double Length(Vector a) { return std::sqrt(Dot(a, a)); }

// From 0 up to but not including 360. For an angle that is at most a few turns outside.
inline double Compass(double angle) {
  while (angle < 0) angle += 360;
  while (angle >= 360) angle -= 360;
  return angle;
}

// The shorter way round, from -180 to 180.
inline double TurnBetween(double from, double to) { return Compass(to - from + 180) - 180; }

// Of length 1.
Vector Toward(double angle);
// To two millionths of a degree, which is enough to aim by. 0 for the zero vector.
double DirectionOf(Vector way);

}  // namespace lyceum::tanks
