// What the text of one cell may stand for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "services/core/words.h"

namespace lyceum::learning {

// Printable, in lower case and with single blanks, so that spellings of one name are equal.
std::string Folded(std::string_view name);

bool IsUtf8(std::string_view text);

size_t CountWords(std::string_view text);

// An empty cell, or "?".
inline bool IsBlank(std::string_view cell) { return cell.empty() || cell == "?"; }
// Those, and "NA", "NULL" and the like.
bool IsMissing(std::string_view cell);

enum class DecimalMark : char { kPoint = '.', kComma = ',' };

// A finite number, which may have the other mark, a blank or an apostrophe between its groups of
// three digits, and a currency sign before it or a per cent sign after it.
std::optional<double> ParseNumber(std::string_view cell, DecimalMark mark);

enum class DateOrder : uint8_t { kDayFirst, kMonthFirst };

// In days from 1970, with an optional time of day. `order` is for a date whose year is last.
std::optional<double> ParseDate(std::string_view cell, DateOrder order);

}  // namespace lyceum::learning
