#include "services/core/name_index.h"

#include <algorithm>

#include "services/core/input_limits.h"
#include "services/core/words.h"

namespace lyceum {
namespace {

constexpr size_t kFewNames = 8;
constexpr size_t kNamesInHint = 8;
constexpr size_t kMostCompared = 10'000;

absl::string_view ForAbseil(std::string_view text) { return {text.data(), text.size()}; }

}  // namespace

NameIndex::NameIndex(std::span<const std::string> names) {
  for (const std::string& name : names) Add(name);
}

bool NameIndex::Add(std::string_view name) {
  if (FindExactly(name)) return false;
  names_.emplace_back(name);
  if (names_.size() <= kFewNames) return true;
  for (uint32_t i = exact_.size(); i < names_.size(); ++i) {
    exact_.emplace(names_[i], i);
    const auto [entry, is_new] = by_lower_case_.emplace(absl::AsciiStrToLower(names_[i]), i);
    if (!is_new) entry->second.reset();
  }
  return true;
}

std::optional<uint32_t> NameIndex::FindExactly(std::string_view name) const {
  if (exact_.empty()) {
    const auto found = std::ranges::find(names_, name);
    if (found != names_.end()) return found - names_.begin();
  } else if (const auto found = exact_.find(ForAbseil(name)); found != exact_.end()) {
    return found->second;
  }
  return std::nullopt;
}

std::optional<uint32_t> NameIndex::Find(std::string_view name) const {
  if (const std::optional<uint32_t> found = FindExactly(name)) return found;
  if (!exact_.empty()) {
    const auto found = by_lower_case_.find(absl::AsciiStrToLower(ForAbseil(name)));
    return found == by_lower_case_.end() ? std::nullopt : found->second;
  }
  const auto matches = [&](const std::string& each) { return EqualsIgnoringCase(each, name); };
  if (std::ranges::count_if(names_, matches) != 1) return std::nullopt;
  return std::ranges::find_if(names_, matches) - names_.begin();
}

std::string NameIndex::Hint(std::string_view name) const {
  if (names_.empty()) return "none is declared";
  Suggester suggester(name.substr(0, kMaxTokenBytes));
  for (size_t i = 0; i < std::min(size(), kMostCompared); ++i) suggester.Consider(names_[i]);
  std::string list = "expected ";
  for (size_t i = 0; i < std::min(names_.size(), kNamesInHint); ++i) {
    if (i > 0) list += i + 1 == names_.size() ? " or " : ", ";
    list += Abbreviate(names_[i], 40);
  }
  return suggester.Hint(names_.size() > kNamesInHint ? list + ", ..." : list);
}

}  // namespace lyceum
