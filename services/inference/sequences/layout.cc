#include "services/inference/sequences/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace lyceum::sequences {

using Split = Layout::Split;

void Rows::Add(size_t length, bool follows_blank) {
  shortest_ = std::min(shortest_, length);
  longest_ = std::max(longest_, length);
  rows_.push_back(
      {static_cast<uint32_t>((empty() ? 0 : rows_.back().end) + length), follows_blank});
}

size_t Rows::GuessDimensions(const Layout& layout, std::vector<std::string>& notes) const {
  const bool has_columns = size() > 1 && layout.split != Split::kLines && shortest_ == longest_;
  if (!has_columns || longest_ == 1) return 1;
  notes.push_back(fmt::format("took each line for one step of {} numbers", longest_));
  return longest_;
}

absl::Status Rows::CutIntoSequences(const Layout& layout, bool has_heading,
                                    Observations& observations,
                                    std::vector<std::string>& notes) const {
  const size_t per_step = std::max<size_t>(observations.dimensions, 1);
  Split split = layout.split;
  if (split == Split::kAutomatic) {
    split = longest_ > per_step ? Split::kLines : Split::kBlankLines;
    if (split == Split::kLines && has_heading && size() > 1) {
      return absl::InvalidArgumentError(
          "the table has several columns; pick with --column, or say --split lines if each row is "
          "a sequence");
    }
  }
  // Spreadsheets leave empty rows in their tables.
  if (layout.split == Split::kAutomatic && (has_heading || !layout.columns.empty())) {
    split = Split::kNone;
    if (std::ranges::any_of(std::span(rows_).subspan(1), &Row::follows_blank))
      notes.emplace_back("skipped empty rows; with --split blank they end sequences");
  }
  std::vector<Steps>& sequences = observations.sequences;
  for (const Row& row : rows_) {
    if (sequences.empty() || split == Split::kLines ||
        (split == Split::kBlankLines && row.follows_blank)) {
      sequences.push_back({.first = observations.steps()});
    }
    sequences.back().end = row.end / per_step;
  }
  if (layout.split == Split::kAutomatic && sequences.size() > 1) {
    notes.push_back(
        fmt::format("read {} sequences, {}; --split none joins them", sequences.size(),
                    split == Split::kLines ? "one a line" : "separated by empty lines"));
  }
  return absl::OkStatus();
}

}  // namespace lyceum::sequences
