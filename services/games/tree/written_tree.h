#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "services/core/errors.h"

namespace lyceum::games {

// A game tree as it was written.
struct WrittenTree {
  // An unmarked inner node is max at the root, and otherwise the opposite of the last player above.
  enum class Kind : uint8_t { kLeaf, kMax, kMin, kChanceNode, kUnmarked };

  Kind kind = Kind::kLeaf;
  std::string name;
  double value = 0;
  std::optional<double> probability;
  std::vector<WrittenTree> children;
};

// "max", "min" or "chance".
std::optional<WrittenTree::Kind> KindNamed(std::string_view word);

// "max(a=min(3 12) b=chance(1/4:8 0.75:0))". Commas count as blanks.
absl::StatusOr<WrittenTree> ReadTreeText(std::string_view text);
// A number, an array, or an object with "value", "max", "min" or "chance", and perhaps "name" and
// "p".
absl::StatusOr<WrittenTree> ReadTreeJson(std::string_view text);

absl::Status TreeTooDeep();

}  // namespace lyceum::games
