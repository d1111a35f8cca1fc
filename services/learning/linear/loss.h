#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace lyceum::learning {

// The first three are in the order of the `loss` option. The hinge and square losses set each
// class against the rest, with targets of 1 and -1. Squares are halved.
enum class Loss : uint8_t { kLogistic, kHinge, kSquare, kRegression };

// What is minimised: the mean over the rows of the loss, plus `l2` / 2 times the squares of the
// weights over the number of rows. The constants are not held down.
struct Goal {
  Loss loss;
  float l2;
  size_t score_count;
  // For each row, a regression's number, or else the index of its class's score (-1 for none).
  std::vector<float> targets;
};

struct LossSum {
  double loss = 0;
  double right = 0;  // Rows whose own class has the best score.
};

}  // namespace lyceum::learning
