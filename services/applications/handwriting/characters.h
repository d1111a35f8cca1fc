// Characters, and the files that hold them. docs/applications/handwriting.md has the formats.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/applications/handwriting/ink.h"
#include "services/core/context.h"
#include "services/core/errors.h"
#include "services/core/source_text.h"

namespace lyceum::handwriting {

struct Character {
  std::optional<uint32_t> label;
  Picture picture{};
  Strokes strokes;         // If they are known.
  bool is_sketch = false;  // The strokes are a few points to draw curves through; see shapes.h.
};
using Characters = std::vector<Character>;

// In either case. Refuses anything else than one character of the alphabet.
absl::StatusOr<uint32_t> LabelOf(std::string_view text);

// Refuses coordinates that are not finite, or absurdly large.
absl::StatusOr<Character> CharacterOf(Strokes strokes);

// To be polled while characters are collected. False if the context has stopped.
bool HasRoomFor(size_t characters, Context& context);

enum class Labels : uint8_t { kIgnored, kRequired };

// Tells the format by the contents. `idx_labels` may be null. If there is no error and the context
// has not stopped, there is at least one character.
absl::StatusOr<Characters> ReadCharacters(const SourceText& file, Labels labels, Context& context,
                                          const SourceText* idx_labels = nullptr);

}  // namespace lyceum::handwriting
