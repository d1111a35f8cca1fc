// What the readers share: it takes declarations and tables as a file has them, and checks all that
// must hold of a network.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "services/core/name_index.h"
#include "services/inference/formats/reader.h"
#include "services/inference/formats/tokens.h"

namespace lyceum::inference {

// A table that is being read.
struct TableDraft {
  Factor table;  // Over the parents and then the child. The reader adds the values.
  size_t cells = 0;
  Position at;
  std::vector<Position> row_positions;  // If the format has them.
  bool rows_are_weights = false;        // Counts, per cents and equal numbers will do too.

  VariableId child() const { return table.variables.back(); }
  size_t row_size() const { return table.sizes.back(); }
};

class DiagramBuilder {
 public:
  DiagramBuilder(const SourceText& source, Context& context) : source_(source), context_(context) {}

  void SetName(std::string_view name);
  // A utility node needs no states.
  absl::Status Declare(Word name, NodeKind kind, std::span<const Word> states);

  absl::StatusOr<TableDraft> StartTable(Word child, std::span<const Word> parents);
  absl::StatusOr<uint32_t> FindState(VariableId variable, Word state) const;
  // "the row (a=yes, b=no) of 'c'"
  std::string NameRow(const TableDraft& draft, size_t row) const;
  absl::Status FinishTable(TableDraft draft);

  absl::StatusOr<Diagram> Finish() &&;

 private:
  struct Declaration {
    Position at;
    NameIndex states;
    bool has_table = false;
  };

  absl::StatusOr<VariableId> Find(Word name) const;
  absl::Status NormaliseRow(TableDraft& draft, size_t row) const;
  absl::Status RefuseCycle(std::span<const VariableId> sorted) const;
  absl::Status Spend(size_t bytes);
  const std::string& NameOf(VariableId variable) const {
    return diagram_.network.variables[variable].name;
  }

  const SourceText& source_;
  Context& context_;
  Diagram diagram_;
  NameIndex names_;
  std::vector<Declaration> declarations_;
  size_t bytes_ = 0;
};

// Without the blanks around it. Refuses an empty name, and one that cannot be printed.
absl::StatusOr<std::string_view> CheckName(Word name);

}  // namespace lyceum::inference
