#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "services/core/errors.h"
#include "services/core/name_index.h"
#include "services/core/text.h"
#include "services/inference/networks/network.h"
#include "services/learning/input/column_index.h"

namespace lyceum::inference {

// Matches names as the readers of tables do, so that "Wet Grass" is "wet_grass".
class NameLookup {
 public:
  // `kind` is what an error calls one of the names.
  NameLookup(std::string_view kind, std::vector<std::string> names)
      : kind_(kind), names_(std::move(names)), index_(names_) {}

  std::optional<size_t> FindIfThere(std::string_view name) const { return index_.Find(name); }

  absl::StatusOr<size_t> Find(std::string_view name) const {
    if (const std::optional<size_t> found = FindIfThere(name)) return *found;
    return BadInput("UNKNOWN_VARIABLE",
                    fmt::format("there is no {} '{}'; {}", kind_, Abbreviate(name, 80),
                                NameIndex(names_).Hint(name)));
  }

 private:
  std::string_view kind_;
  std::vector<std::string> names_;
  learning::ColumnIndex index_;
};

inline std::vector<std::string> NamesOfVariables(const Network& network) {
  std::vector<std::string> names(network.size());
  std::ranges::transform(network.variables, names.begin(), &Variable::name);
  return names;
}

}  // namespace lyceum::inference
