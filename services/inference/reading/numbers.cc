#include "services/inference/reading/numbers.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <cmath>

#include "services/inference/reading/names.h"

namespace lyceum::reading {

std::optional<double> ParseReal(std::string_view text, char decimal_mark) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const char* const end = text.data() + text.size();
  const auto result = fast_float::from_chars_advanced(
      end - text.size(), end, number,
      fast_float::parse_options(fast_float::chars_format::general, decimal_mark));
  if (result.ec == std::errc() && result.ptr == end && std::abs(number) <= kLargestNumber)
    return number;
  return std::nullopt;
}

std::optional<double> ParseFraction(std::string_view text) {
  const size_t slash = text.find('/');
  if (slash == std::string_view::npos) return ParseReal(text);
  const std::optional<double> above = ParseReal(text.substr(0, slash));
  const std::optional<double> below = ParseReal(text.substr(slash + 1));
  if (!above || !below || *below < 1) return std::nullopt;
  return *above / *below;
}

absl::Status Normalise(std::span<double> probabilities) {
  double sum = 0;
  for (const double each : probabilities) {
    if (each < 0) return InvalidModel(fmt::format("the probability {} is negative", each));
    sum += each;
  }
  if (std::abs(sum - 1) > kSumTolerance)
    return InvalidModel(fmt::format("the probabilities add up to {:.6g}, not 1", sum));
  for (double& each : probabilities) each /= sum;
  return absl::OkStatus();
}

}  // namespace lyceum::reading
