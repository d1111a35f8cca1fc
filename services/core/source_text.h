#pragma once

#include <cstdint>
#include <string>

namespace lyceum {

// An input file. Its bytes need not be valid UTF-8.
struct SourceText {
  std::string name;
  std::string bytes;
};

// A place in a SourceText, which must outlive it. Lines are counted only when one is reported.
struct Position {
  const SourceText* source = nullptr;
  uint32_t offset = 0;
};

}  // namespace lyceum
