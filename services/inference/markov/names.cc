#include "services/inference/markov/names.h"

#include <fmt/core.h>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "services/core/input_limits.h"
#include "services/core/text.h"

namespace lyceum::markov {
namespace {

std::string LowerCase(std::string_view text) {
  return absl::AsciiStrToLower({text.data(), text.size()});
}

}  // namespace

std::string Quoted(std::string_view text) { return fmt::format("'{}'", Abbreviate(text, 40)); }

bool IsWord(std::string_view text, std::string_view word) {
  return absl::EqualsIgnoreCase({text.data(), text.size()}, {word.data(), word.size()});
}

Names Names::Numbered(size_t count) {
  Names names;
  for (uint32_t number = 0; number < count; ++number)
    names.numbers_[names.names_.emplace_back(std::to_string(number))] = number;
  return names;
}

absl::Status Names::Add(std::string_view name) {
  if (name.empty() || name.size() > kMaxTokenBytes || Printable(name) != name) {
    return InvalidModel(fmt::format("{} is no name: a name is 1 to {} bytes of printable UTF-8",
                                    Quoted(name), kMaxTokenBytes));
  }
  const auto number = static_cast<uint32_t>(size());
  if (!numbers_.try_emplace(std::string(name), number).second)
    return InvalidModel(fmt::format("the name {} is given twice", Quoted(name)));
  const auto [place, is_first] = by_lower_case_.try_emplace(LowerCase(name), number);
  if (!is_first) place->second = kSeveral;
  names_.emplace_back(name);
  return absl::OkStatus();
}

std::optional<uint32_t> Names::Find(std::string_view name) const {
  if (const std::optional<uint32_t> exact = FindExactly(name)) return exact;
  const auto found = by_lower_case_.find(LowerCase(name));
  if (found == by_lower_case_.end() || found->second == kSeveral) return std::nullopt;
  return found->second;
}

absl::StatusOr<uint32_t> Names::Require(std::string_view kind, std::string_view name) const {
  constexpr size_t kListed = 6;
  constexpr size_t kCompared = 10'000;
  if (const std::optional<uint32_t> number = Find(name)) return *number;
  Suggester suggester(name.substr(0, kMaxTokenBytes));
  std::string listed = "the model has";
  for (size_t i = 0; i < std::min(size(), kCompared); ++i) {
    suggester.Consider(names_[i]);
    if (i <= kListed) listed += fmt::format(" {}", i < kListed ? Quoted(names_[i]) : "...");
  }
  return InvalidModel(fmt::format("unknown {} {}; {}", kind, Quoted(name), suggester.Hint(listed)));
}

}  // namespace lyceum::markov
