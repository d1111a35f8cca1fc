#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "services/core/errors.h"

namespace lyceum::markov {

inline absl::Status InvalidModel(const std::string& message) {
  return BadInput("INVALID_MODEL", message);
}

// Says where in a file a mistake was, if there was one.
inline absl::Status At(const std::string& place, const absl::Status& status) {
  return status.ok() ? status : Within(place, status);
}
template <typename T>
absl::StatusOr<T> At(const std::string& place, absl::StatusOr<T> result) {
  if (result.ok()) return result;
  return Within(place, result.status());
}

// For a message.
std::string Quoted(std::string_view text);
// Equality in either letter case.
bool IsWord(std::string_view text, std::string_view word);

// The names of states, symbols or actions, numbered in order.
class Names {
 public:
  // "0", "1", ...
  static Names Numbered(size_t count);

  // Refuses a name that is empty, too long, unprintable or taken.
  absl::Status Add(std::string_view name);

  std::optional<uint32_t> FindExactly(std::string_view name) const {
    const auto found = numbers_.find(absl::string_view(name.data(), name.size()));
    return found == numbers_.end() ? std::nullopt : std::optional(found->second);
  }
  // Also in another letter case, if only one name fits.
  std::optional<uint32_t> Find(std::string_view name) const;
  // As `Find`, or an error that suggests a name. `kind` is like "state".
  absl::StatusOr<uint32_t> Require(std::string_view kind, std::string_view name) const;

  size_t size() const { return names_.size(); }
  const std::string& operator[](size_t number) const { return names_[number]; }
  const std::vector<std::string>& all() const { return names_; }

 private:
  static constexpr uint32_t kSeveral = UINT32_MAX;

  std::vector<std::string> names_;
  absl::flat_hash_map<std::string, uint32_t> numbers_;
  absl::flat_hash_map<std::string, uint32_t> by_lower_case_;
};

}  // namespace lyceum::markov
