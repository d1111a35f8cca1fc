// How the rows of a file of observations make steps and sequences.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/core/errors.h"
#include "services/inference/sequences/model.h"

namespace lyceum::sequences {

struct Layout {
  // What ends a sequence. The numbers are those of the API.
  enum class Split : uint8_t { kAutomatic, kLines, kBlankLines, kNone };

  Split split = Split::kAutomatic;
  std::optional<bool> has_header;
  std::vector<std::string> columns;  // Names, or numbers from 1. By default all fields are read.
};

class Rows {
 public:
  void Add(size_t length, bool follows_blank);

  size_t size() const { return rows_.size(); }
  bool empty() const { return rows_.empty(); }
  // Lengths are in values.
  size_t first_length() const { return rows_.front().end; }
  size_t shortest() const { return shortest_; }
  size_t longest() const { return longest_; }

  // The numbers in a step, where no model says.
  size_t GuessDimensions(const Layout& layout, std::vector<std::string>& notes) const;
  // Fills `observations.sequences`. What was assumed is added to `notes`.
  absl::Status CutIntoSequences(const Layout& layout, bool has_heading, Observations& observations,
                                std::vector<std::string>& notes) const;

 private:
  struct Row {
    uint32_t end;
    bool follows_blank;
  };

  std::vector<Row> rows_;
  size_t shortest_ = SIZE_MAX;
  size_t longest_ = 0;
};

}  // namespace lyceum::sequences
