#include "clients/crawler/robots.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "clients/crawler/address.h"
#include "services/core/scanner.h"

namespace lyceum::crawler {
namespace {

// "*" stands for anything, and a final "$" for the end.
bool Matches(std::string_view pattern, std::string_view target) {
  const bool is_anchored = pattern.ends_with('$');
  pattern.remove_suffix(is_anchored ? 1 : 0);
  size_t star = pattern.find('*');
  if (star == pattern.npos) return is_anchored ? target == pattern : target.starts_with(pattern);
  if (!target.starts_with(pattern.substr(0, star))) return false;
  for (size_t passed = star; star != pattern.npos;) {
    target.remove_prefix(passed);
    pattern.remove_prefix(star + 1);
    star = pattern.find('*');
    const std::string_view piece = pattern.substr(0, star);
    if (star == pattern.npos && is_anchored) return target.ends_with(piece);
    passed = target.find(piece);
    if (passed == target.npos) return false;
    passed += piece.size();
  }
  return true;
}

}  // namespace

void Robots::Group::Add(std::string_view key, const std::string& value) {
  double seconds = 0;
  if (key == "crawl-delay" && absl::SimpleAtod(value, &seconds))
    delay_seconds = std::max(delay_seconds, seconds);
  if (key == "crawl-delay" || value.empty()) return;
  // Sites forget the slash, and mean it.
  const char* const slash = value.starts_with('/') || value.starts_with('*') ? "" : "/";
  rules.push_back({slash + NormalEscapes(value), key == "allow"});
}

Robots::Robots(std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  Group for_all;
  bool names_us_anywhere = false;
  bool names_us = false;
  bool names_all = false;
  bool has_rules = false;
  for (const absl::string_view line : absl::StrSplit(std::string(text), absl::ByAnyChar("\r\n"))) {
    std::pair<std::string, std::string> record =
        absl::StrSplit(line.substr(0, line.find('#')), absl::MaxSplits(':', 1));
    const std::string key = absl::AsciiStrToLower(absl::StripAsciiWhitespace(record.first));
    const std::string value(absl::StripAsciiWhitespace(record.second));
    if (key == "user-agent") {
      if (std::exchange(has_rules, false)) names_us = names_all = false;
      names_us |= absl::AsciiStrToLower(value.substr(0, value.find_first_of("/ "))) == kAgent;
      names_all |= value == "*";
      names_us_anywhere |= names_us;
    } else if (key == "allow" || key == "disallow" || key == "crawl-delay") {
      has_rules |= key != "crawl-delay";
      if (names_us) group_.Add(key, value);
      if (names_all) for_all.Add(key, value);
    }
  }
  if (!names_us_anywhere) group_ = std::move(for_all);
  // The longest rule that matches decides, and of equal ones that which allows.
  std::ranges::sort(group_.rules, std::greater(),
                    [](const Rule& rule) { return std::pair(rule.pattern.size(), rule.allows); });
}

bool Robots::Allows(std::string_view target) const {
  const auto rule = std::ranges::find_if(
      group_.rules, [&](const Rule& each) { return Matches(each.pattern, target); });
  return rule == group_.rules.end() || rule->allows;
}

}  // namespace lyceum::crawler
