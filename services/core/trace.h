#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lyceum {

// One step of an algorithm, in the form that every service shares.
struct TraceStep {
  std::string kind;     // What happened: "expand", "prune", ...
  uint32_t depth = 0;   // How far from the root, for indenting.
  std::string subject;  // What it happened to.
  std::string detail;
};

struct Trace {
  std::vector<TraceStep> steps;
  bool truncated = false;  // More than `kMaxTraceSteps` steps were taken.
};

}  // namespace lyceum
