#include "services/learning/input/cells.h"

#include <fast_float/fast_float.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numeric>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/time/time.h"
#include "services/core/text.h"

namespace lyceum::learning {
namespace {

std::optional<double> ParsePlainNumber(std::string_view text, DecimalMark mark) {
  double number = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = fast_float::from_chars_advanced(
      last - text.size(), last, number,
      fast_float::parse_options(fast_float::chars_format::general, static_cast<char>(mark)));
  if (error != std::errc() || end != last || !std::isfinite(number)) return std::nullopt;
  return number;
}

// "1,234,567.5" without its commas. Empty unless the groups are well formed.
std::string Ungrouped(std::string_view grouped, DecimalMark mark) {
  const char separator = mark == DecimalMark::kPoint ? ',' : '.';
  const absl::string_view usual(&separator, 1);
  const std::string text =
      absl::StrReplaceAll({grouped.data(), grouped.size()},
                          {{" ", usual}, {"\u00a0", usual}, {"\u202f", usual}, {"'", usual}});
  const size_t first_digit = text.starts_with('-') ? 1 : 0;
  const size_t end = std::min(text.find(static_cast<char>(mark)), text.size());
  if (end <= first_digit || text[first_digit] == '0' || text[first_digit] == separator) return "";
  std::string plain(text.substr(0, first_digit));
  for (size_t i = first_digit; i < end; ++i) {
    if ((text[i] == separator) != ((end - i) % 4 == 0)) return "";
    if (text[i] != separator) plain += text[i];
  }
  return plain.append(text.substr(end));
}

std::optional<double> ParseDayOrTime(const std::string& text, const std::string& day_format) {
  constexpr int kFirstYear = 1000;  // Keeps "1-2-3" from being a date.
  constexpr std::array kTimeFormats = {"",
                                       " %H:%M:%E*S",
                                       "%ET%H:%M:%E*S",
                                       "%ET%H:%M:%E*S%Ez",
                                       " %H:%M:%E*S%Ez",
                                       " %H:%M",
                                       "%ET%H:%M",
                                       " %I:%M %p",
                                       " %I:%M:%S %p",
                                       "%ET%H:%M%Ez",
                                       " %H:%M%Ez",
                                       " %H:%M:%E*S UTC",
                                       ", %H:%M",
                                       ", %H:%M:%S",
                                       ", %I:%M %p",
                                       ", %I:%M:%S %p"};
  const std::span formats(kTimeFormats);
  const bool has_time = text.find(':') != std::string::npos;
  for (const char* time_format : has_time ? formats.subspan(1) : formats.subspan(0, 1)) {
    absl::Time time;
    if (!absl::ParseTime(day_format + time_format, text, &time, nullptr)) continue;
    const int64_t year = absl::ToCivilYear(time, absl::UTCTimeZone()).year();
    if (year < kFirstYear || year > 9999) return std::nullopt;
    return absl::ToDoubleHours(time - absl::UnixEpoch()) / 24;
  }
  return std::nullopt;
}

}  // namespace

std::string Folded(std::string_view name) {
  std::string text = Printable(name);
  if (!std::ranges::all_of(text, absl::ascii_isascii)) {
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> folded(
        utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
    if (folded != nullptr) text = reinterpret_cast<const char*>(folded.get());
  }
  absl::AsciiStrToLower(&text);
  absl::RemoveExtraAsciiWhitespace(&text);
  return text;
}

bool IsUtf8(std::string_view text) {
  if (static_cast<unsigned char>(std::reduce(text.begin(), text.end(), '\0', std::bit_or<>())) <
      0x80)
    return true;
  const auto* const bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  return utf8proc_decompose(bytes, std::ssize(text), nullptr, 0, {}) >= 0;
}

size_t CountWords(std::string_view text) {
  size_t words = 0;
  size_t wide_characters = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    words += !absl::ascii_isspace(text[i]) && (i == 0 || absl::ascii_isspace(text[i - 1])) ? 1 : 0;
    wide_characters += static_cast<unsigned char>(text[i]) >= 0xE0 ? 1 : 0;
  }
  return std::max(words, wide_characters / 2);  // Chinese and Japanese have no blanks.
}

bool IsMissing(std::string_view cell) {
  constexpr std::array kWords = {"NA", "N/A", "#N/A", "NaN", "NULL", "<NA>"};
  return IsBlank(cell) || (cell.size() <= 4 && !absl::ascii_isdigit(cell[0]) &&
                           std::ranges::any_of(kWords, [&](const char* word) {
                             return absl::EqualsIgnoreCase({cell.data(), cell.size()}, word);
                           }));
}

std::optional<double> ParseNumber(std::string_view cell, DecimalMark mark) {
  constexpr size_t kLongestGrouped = 60;
  if (cell.size() == 1 && absl::ascii_isdigit(cell[0])) return cell[0] - '0';
  if (const std::optional<double> number = ParsePlainNumber(cell, mark)) return number;
  if (cell.size() > 2 && cell.front() == '(' && cell.back() == ')' &&
      cell[1] != '(') {  // As accountants write it.
    const std::optional<double> owed = ParseNumber(cell.substr(1, cell.size() - 2), mark);
    return owed && *owed >= 0 ? std::optional(-*owed) : std::nullopt;
  }
  const std::string_view minus = cell.starts_with('-') ? "-" : "\u2212";
  const bool is_negative = cell.starts_with(minus);
  if (is_negative || cell.starts_with('+')) cell.remove_prefix(is_negative ? minus.size() : 1);
  for (const std::string_view sign : {"$", "€", "£", "%"}) {
    if (cell.starts_with(sign)) cell = Trimmed(cell.substr(sign.size()));
    if (cell.ends_with(sign)) cell = Trimmed(cell.substr(0, cell.size() - sign.size()));
  }
  if (cell.empty() || (is_negative && cell.starts_with('-'))) return std::nullopt;
  if (!absl::ascii_isdigit(cell.back())) return std::nullopt;
  std::optional<double> number = ParsePlainNumber(cell, mark);
  if (!number && cell.size() <= kLongestGrouped)
    number = ParsePlainNumber(Ungrouped(cell, mark), mark);
  return number && is_negative ? -*number : number;
}

std::optional<double> ParseDate(std::string_view cell, DateOrder order) {
  constexpr size_t kShortest = 4;
  constexpr size_t kLongest = 48;
  const size_t digits = cell.find_first_not_of("0123456789");
  if (cell.size() < kShortest || cell.size() > kLongest || digits > 4) return std::nullopt;
  const std::string text = absl::StrReplaceAll({cell.data(), cell.size()}, {{"\u202f", " "}});
  if (digits == 0) {
    if (!absl::ascii_isdigit(cell.back()) && cell.back() != 'M') return std::nullopt;
    const std::optional<double> date = ParseDayOrTime(text, "%b %d, %Y");
    return date ? date : ParseDayOrTime(text, "%a, %b %d, %Y");
  }
  const std::string mark(1, cell[digits]);
  if (mark == ":") return ParseDayOrTime("1970-01-01 " + text, "%Y-%m-%d");
  if (digits == 4 && cell.size() == 7 && mark == "-") return ParseDayOrTime(text, "%Y-%m");
  if (cell.size() < 6 || std::string_view("-/. ").find(mark) == std::string_view::npos)
    return std::nullopt;
  if (digits == 4) return ParseDayOrTime(text, "%Y" + mark + "%m" + mark + "%d");
  const bool names_month = absl::ascii_isalpha(cell[digits + 1]);
  const bool is_day_first = names_month || order == DateOrder::kDayFirst || mark == ".";
  const std::string month = names_month ? "%b" : "%m";
  const std::string days = (is_day_first ? "%d" + mark + month : month + mark + "%d") + mark;
  const std::optional<double> date = ParseDayOrTime(text, days + "%Y");
  // "1.2.10" is as likely a version, and "10-02-01" may start with its year.
  const bool may_be_short = names_month || mark == "/" ||
                            (mark == "." && cell.size() >= 8 && cell[2] == '.' && cell[5] == '.');
  return date || !may_be_short ? date : ParseDayOrTime(text, days + "%y");
}

}  // namespace lyceum::learning
