#pragma once

#include <cstdint>
#include <vector>

#include "services/core/options.h"

namespace lyceum::games {

enum class Algorithm : uint8_t {
  kAlphaBeta,
  kTextbookAlphaBeta,
  kMinimax,
  kExpectimax,
  kStar1,
  kStar2,
  kFiltered,
  kMcts
};

struct AlgorithmEntry {
  Description description;
  Algorithm algorithm;
};

const std::vector<AlgorithmEntry>& Algorithms();

}  // namespace lyceum::games
