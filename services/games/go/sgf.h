// The syntax of the Smart Game Format, FF[4] and earlier.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "services/core/errors.h"
#include "services/core/source_text.h"

namespace lyceum::games::go {

// One value of a property. A property with several values gives several of these.
struct SgfValue {
  std::string name;
  std::string_view text;  // In the source, without blanks around it; escapes are left in.
  lyceum::Position at;
};
using SgfLine = std::vector<SgfValue>;

// The main line of each game of a collection, with only the properties that are `wanted`. Text
// before, between and after the games is passed over, as in a mail.
absl::StatusOr<std::vector<SgfLine>> ReadSgf(const SourceText& source,
                                             bool (*wanted)(std::string_view name));

absl::Status SgfError(lyceum::Position at, std::string_view message, std::string_view hint = "");

}  // namespace lyceum::games::go
