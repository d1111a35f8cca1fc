#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "services/core/errors.h"
#include "services/core/name_index.h"
#include "services/core/words.h"

namespace lyceum::reading {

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

// The names of a model's states, symbols, actions or hosts.
class Names : private NameIndex {
 public:
  // "0", "1", ...
  static Names Numbered(size_t count);

  // Refuses a name that is empty, too long, unprintable or taken.
  absl::Status Add(std::string_view name);
  // As `Find`, or an error that suggests a name. `kind` is like "state".
  absl::StatusOr<uint32_t> Require(std::string_view kind, std::string_view name) const;

  using NameIndex::all;
  using NameIndex::Find;
  using NameIndex::FindExactly;
  using NameIndex::size;
  using NameIndex::operator[];
};

}  // namespace lyceum::reading
