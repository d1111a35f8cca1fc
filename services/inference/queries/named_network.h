#pragma once

#include <string_view>

#include "services/core/errors.h"
#include "services/core/name_index.h"
#include "services/core/source_text.h"
#include "services/inference/exact/compiled_network.h"

namespace lyceum::inference {

// A compiled network that takes the names that users type. Any thread may use it.
class NamedNetwork {
 public:
  explicit NamedNetwork(Network network);

  const CompiledNetwork& compiled() const { return compiled_; }
  const Network& network() const { return compiled_.network(); }
  size_t MemoryBytes() const { return compiled_.MemoryBytes() + name_bytes_; }

  absl::StatusOr<VariableId> Find(std::string_view name) const;

  // Adds to the evidence, and refuses a second state for one variable. Since either name may have
  // '=' in it, a pair that was split at the wrong one is put right.
  absl::Status Observe(std::string_view variable, std::string_view state, Evidence& evidence) const;
  // From lines of VARIABLE=STATE, or from the numbers of a UAI evidence file.
  absl::Status ObserveFile(const SourceText& file, Evidence& evidence, Context& context) const;

 private:
  absl::Status Set(VariableId variable, uint32_t state, Evidence& evidence) const;
  absl::Status ObserveNumbers(const SourceText& file, Evidence& evidence) const;

  CompiledNetwork compiled_;
  NameIndex names_;
  size_t name_bytes_ = 0;
};

}  // namespace lyceum::inference
