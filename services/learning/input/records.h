// Splits delimited text into rows of cells.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

namespace lyceum::learning {

// Gets a line without its ending, and its number. False ends the reading.
using LineVisitor = std::function<bool(std::string_view line, uint32_t number)>;
void ForEachLine(std::string_view text, const LineVisitor& visit);

enum class Quoting : uint8_t {
  kStrict,   // As RFC 4180 has it.
  kLenient,  // A cell may have stray quotes in it, but no line break.
  kNone,     // A quote is a character like any other.
};

using Record = std::span<const std::string_view>;
// Gets each row that is not empty, with its cells trimmed, and the line on which it starts. False
// ends the reading.
using RecordVisitor = std::function<bool(Record cells, uint32_t line)>;

// Returns the line of a row whose quotes are wrong, or zero.
uint32_t ForEachRecord(std::string_view text, char separator, Quoting quoting,
                       const RecordVisitor& visit);

}  // namespace lyceum::learning
