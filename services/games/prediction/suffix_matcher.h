// Finds the longest end of a growing sequence that has occurred before. It builds the suffix
// automaton (Blumer and others 1985), which takes linear time for the whole sequence.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/container/inlined_vector.h"

namespace lyceum::games::prediction {

class SuffixMatcher {
 public:
  struct Match {
    size_t length;  // Zero if the last symbol is new.
    size_t end;     // The index of the symbol that followed its first occurrence.
  };

  void Add(uint8_t symbol);
  Match Longest() const;

 private:
  static constexpr int32_t kNone = -1;

  struct Edge {
    uint8_t symbol;
    int32_t target;
  };
  // The substrings that end at the same places.
  struct State {
    int32_t length = 0;    // Of the longest.
    int32_t link = kNone;  // The state of its longest suffix that also ends elsewhere.
    int32_t first_end = 0;
    absl::InlinedVector<Edge, 3> edges;
  };

  Edge* EdgeOf(int32_t state, uint8_t symbol);

  std::vector<State> states_ = std::vector<State>(1);
  int32_t whole_ = 0;
};

}  // namespace lyceum::games::prediction
