#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace lyceum {

// Every bit of the result depends on every bit of the input, and no two inputs share a result.
constexpr uint64_t Scramble(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// SplitMix64. Unlike the standard distributions, it draws the same numbers on every platform.
class Random {
 public:
  constexpr explicit Random(uint64_t seed) : state_(Scramble(seed)) {}

  constexpr uint64_t Next() { return Scramble(state_ += 0x9e3779b97f4a7c15); }
  // For a `count` of up to 2^32.
  constexpr size_t Below(size_t count) { return ((Next() >> 32) * count) >> 32; }
  // From 0 up to but not including 1.
  constexpr double Fraction() { return static_cast<double>(Next() >> 11) * 0x1p-53; }

  // An index, drawn by probabilities that add up to 1.
  size_t Pick(std::span<const double> probabilities) {
    double left = Fraction();
    size_t picked = 0;
    for (size_t i = 0; i < probabilities.size() && left >= 0; ++i) {
      if (probabilities[i] > 0) picked = i;
      left -= probabilities[i];
    }
    return picked;
  }

  template <typename Items>
  void Shuffle(Items&& items) {
    for (size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[Below(i)]);
  }

 private:
  uint64_t state_;
};

}  // namespace lyceum
