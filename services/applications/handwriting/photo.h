// Finds one character's ink in a drawing, a scan or a photo.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "services/applications/handwriting/ink.h"

namespace lyceum::handwriting {

// Red, green and blue, each by rows from the top left.
struct Photo {
  // A larger one should be shrunk first.
  static constexpr size_t kLongestSide = 1000;

  size_t width = 0;
  std::array<std::vector<uint8_t>, 3> colours;
};

// The ink may be darker or lighter than the paper, in any colour. Nothing if the page is blank.
std::optional<Picture> FindCharacter(Photo photo);

}  // namespace lyceum::handwriting
