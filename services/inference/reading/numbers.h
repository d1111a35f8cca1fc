// Numbers and probabilities in model files.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "services/core/errors.h"

namespace lyceum::reading {

// It keeps squares and long sums finite.
inline constexpr double kLargestNumber = 1e50;
// Thirds that are typed as 0.333 pass.
inline constexpr double kSumTolerance = 0.0025;

// All of `text`, up to `kLargestNumber` in size.
std::optional<double> ParseReal(std::string_view text, char decimal_mark = '.');
// Also "1/6".
std::optional<double> ParseFraction(std::string_view text);

// Divides probabilities by their sum. Refuses a negative one, and a sum that is not nearly 1.
absl::Status Normalise(std::span<double> probabilities);

}  // namespace lyceum::reading
