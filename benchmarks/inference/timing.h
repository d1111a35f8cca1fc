#pragma once

#include <algorithm>
#include <ctime>

namespace lyceum::benchmark {

// The least CPU time of five runs, as the scripts take it for the peers.
template <typename Work>
double LeastSeconds(Work work) {
  double least = 1e9;
  for (int run = 0; run < 5; ++run) {
    const std::clock_t start = std::clock();
    work();
    least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return least;
}

}  // namespace lyceum::benchmark
