// Reads a column's numbers or dates. "1,234" and "03/04/2020" can each mean two things, so the way
// to read them is settled once for a column, from the cells that allow only one.
#pragma once

#include <optional>
#include <vector>

#include "services/learning/input/cells.h"
#include "services/learning/input/table.h"

namespace lyceum::learning {

struct Notation {
  bool is_date = false;
  DecimalMark mark = DecimalMark::kPoint;
  DateOrder order = DateOrder::kDayFirst;
  std::optional<size_t> ambiguous_row;  // Set if nothing in the table settles it.

  std::optional<double> Parse(std::string_view cell) const {
    return is_date ? ParseDate(cell, order) : ParseNumber(cell, mark);
  }
};

// The table must outlive it.
class Notations {
 public:
  explicit Notations(const Table& table);

  Notation ForNumbers(size_t column) const;
  Notation ForDates(size_t column) const;
  // Refuses an ambiguous one.
  absl::StatusOr<Notation> Settled(size_t column, bool is_date) const;

 private:
  // Of a column: the reading that some cell demands, or else a row that can be read either way.
  struct Evidence {
    std::optional<bool> is_second_way;
    std::optional<size_t> ambiguous_row;
  };

  static Evidence Compare(const CellColumn& cells, const Notation& first, const Notation& second);

  const Table& table_;
  std::vector<Evidence> marks_;
  bool has_points_ = false;
  bool has_commas_ = false;
};

}  // namespace lyceum::learning
