// Sequences as a program prints them, or as they are written on a board.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lyceum::sequences {

// If the file is all lists in square brackets: a line for each innermost one, with tabs between its
// items. They are separated by commas or, in a file without any, by blanks.
std::optional<std::string> ListsAsLines(std::string_view file);

// Makes "sun -> rain -> sun" three fields.
void DropArrows(std::vector<std::string_view>& fields);

// Whether a field has an arrow, or half a pair of brackets.
bool IsPieceOfList(std::string_view field);

}  // namespace lyceum::sequences
