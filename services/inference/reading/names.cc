#include "services/inference/reading/names.h"

#include <fmt/core.h>

#include "services/core/input_limits.h"

namespace lyceum::reading {

Names Names::Numbered(size_t count) {
  Names names;
  for (size_t number = 0; number < count; ++number) names.NameIndex::Add(std::to_string(number));
  return names;
}

absl::Status Names::Add(std::string_view name) {
  if (name.empty() || name.size() > kMaxTokenBytes || Printable(name) != name) {
    return InvalidModel(fmt::format("{} is no name: a name is 1 to {} bytes of printable UTF-8",
                                    Quoted(name), kMaxTokenBytes));
  }
  if (NameIndex::Add(name)) return absl::OkStatus();
  return InvalidModel(fmt::format("the name {} is given twice", Quoted(name)));
}

absl::StatusOr<uint32_t> Names::Require(std::string_view kind, std::string_view name) const {
  if (const std::optional<uint32_t> number = Find(name)) return *number;
  return InvalidModel(fmt::format("unknown {} {}; {}", kind, Quoted(name), Hint(name)));
}

}  // namespace lyceum::reading
