// A target hands any bytes to one of our parsers, and to the code that uses what it has read.
// libFuzzer runs the targets in main.cc, and replay_test.cc runs their seeds in the normal build.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "services/core/errors.h"

namespace lyceum::fuzz {

// Returns the parser's verdict.
using Consumer = std::function<absl::Status(const std::string& input)>;

struct Target {
  // By path: `examples`, and the files in corpus/NAME.
  std::map<std::string, std::string> Seeds() const;

  std::string name;
  Consumer consume;
  // Shell patterns from the project's root. Paths joined by '+' are the parts of one input.
  std::vector<std::string> examples;
};

const std::vector<Target>& Targets();

// An input may stand for several files or fields, with a line "=====" between them.
std::vector<std::string> PartsOf(const std::string& input);

// Whether a verdict blames us and not the input, or could not be sent to a client.
bool IsFault(const absl::Status& verdict);

}  // namespace lyceum::fuzz
