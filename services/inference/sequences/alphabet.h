// What an observation can be, and whether a field of a file is one.
#pragma once

#include <optional>
#include <string_view>

#include "services/inference/sequences/model.h"

namespace lyceum::sequences {

struct Alphabet {
  static Alphabet Of(const Model& model) {
    return {model.dimensions() > 0, model.dimensions(), model.symbols};
  }

  bool Has(std::string_view field, char decimal_mark) const;
  // Also true of a wrong observation, which must not pass for a heading.
  bool Resembles(std::string_view field, char decimal_mark) const;
  // As in "HTTH".
  bool IsRunOfSymbols(std::string_view field) const;
  // NumPy saves the symbol 1 as "1.0", or "1.000e+00".
  std::optional<uint32_t> FindNumber(std::string_view field) const;

  bool is_numeric = false;
  size_t dimensions = 0;  // Zero leaves it to the file.
  Names symbols;          // None leaves them to the file.
};

}  // namespace lyceum::sequences
