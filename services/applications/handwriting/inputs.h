// What a network is shown of a picture. A handwriting model is an ordinary model, whose columns
// are these inputs. Stored models depend on them, so a view never changes.
#pragma once

#include <memory>
#include <optional>

#include "services/applications/handwriting/characters.h"
#include "services/learning/input/reading.h"

namespace lyceum::handwriting {

enum class View : uint8_t {
  kPixels,  // All 256.
  // How much outline faces each of 8 directions around each of 6 by 6 places (Liu, Nakashima, Sako
  // and Fujisawa 2003), and the ink at half the resolution.
  kOutline,
};

std::shared_ptr<const learning::Schema> SchemaFor(View view);
// Nothing for a model of anything else than handwriting.
std::optional<View> ViewOf(const learning::Schema& schema);

// All are zero if and only if the picture has no ink.
void WriteInputs(View view, const Picture& picture, float* inputs);

// With labels if all characters have them.
learning::Reading RowsOf(const Characters& characters, View view, Context& context);

}  // namespace lyceum::handwriting
