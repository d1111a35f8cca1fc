#include "services/inference/sequences/alphabet.h"

#include <fmt/core.h>

#include <algorithm>

#include "services/core/text.h"
#include "services/inference/reading/numbers.h"
#include "services/inference/sequences/doubts.h"
#include "services/learning/input/cells.h"

namespace lyceum::sequences {

bool Alphabet::Has(std::string_view field, char decimal_mark) const {
  if (is_numeric) return reading::ParseReal(field, decimal_mark).has_value();
  return symbols.Find(field) || IsRunOfSymbols(field);
}

bool Alphabet::Resembles(std::string_view field, char decimal_mark) const {
  if (Has(field, decimal_mark) || StartsLikeNumber(field)) return true;
  if (!field.empty() && learning::IsMissing(field)) return true;
  if (is_numeric) return EqualsIgnoringCase(field, "inf") || EqualsIgnoringCase(field, "-inf");
  Suggester suggester(field.substr(0, 100));
  for (const std::string& symbol : symbols.all()) suggester.Consider(symbol);
  return field.size() == 1 || !suggester.Hint().empty();
}

bool Alphabet::IsRunOfSymbols(std::string_view field) const {
  const auto is_symbol = [&](char c) { return symbols.Find({&c, 1}).has_value(); };
  return !field.empty() && std::ranges::all_of(field, is_symbol) &&
         std::ranges::all_of(symbols.all(), [](auto& symbol) { return symbol.size() == 1; });
}

std::optional<uint32_t> Alphabet::FindNumber(std::string_view field) const {
  const std::optional<double> number = reading::ParseReal(field);
  return number ? symbols.FindExactly(fmt::format("{}", *number)) : std::nullopt;
}

}  // namespace lyceum::sequences
