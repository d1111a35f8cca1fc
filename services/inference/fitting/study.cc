#include "services/inference/fitting/study.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "services/core/jagged_array.h"
#include "services/inference/fitting/columns.h"
#include "services/inference/fitting/name_lookup.h"
#include "services/inference/formats/builder.h"
#include "services/learning/input/formats.h"
#include "services/learning/input/totals.h"

namespace lyceum::inference {
namespace {

using learning::CellColumn;
using learning::Table;

constexpr size_t kNoColumn = SIZE_MAX;

absl::Status BadOption(const std::string& message) { return BadInput("INVALID_OPTION", message); }

absl::StatusOr<std::string> CheckedName(std::string_view name) {
  const SourceText typed{"", std::string(name)};
  const absl::StatusOr<std::string_view> checked = CheckName({name, {&typed, 0}});
  if (checked.ok()) return std::string(*checked);
  return BadOption(
      fmt::format("'{}' cannot name a variable or a state: it is empty, too long or unprintable",
                  Abbreviate(name, 80)));
}

class StudyBuilder {
 public:
  StudyBuilder(const TableOptions& options, Context& context)
      : options_(options), context_(context) {}

  // The names help to find the header.
  absl::Status Open(const SourceText& data, std::vector<std::string> names) {
    for (std::string& name : names) name = learning::Folded(name);
    SortUnique(names);
    LYCEUM_ASSIGN_OR_RETURN(table_, learning::ReadTable(data, nullptr, {names}, context_));
    if (context_.stopped()) return absl::CancelledError();
    if (table_.numbers) return table_.Error("images cannot be the rows of a network");
    if (table_.size() == 0) return table_.Error("it has no rows");
    learning::DropRowOfTotals(table_);
    table_.BlankOut(options_.missing_words);
    std::vector<std::string> headings(table_.columns.size());
    std::ranges::transform(table_.columns, headings.begin(), &CellColumn::name);
    columns_ = NameLookup("column", std::move(headings));
    is_taken_.resize(table_.columns.size());
    for (const std::string& name : options_.ignored) {
      LYCEUM_ASSIGN_OR_RETURN(const size_t column, FindColumn(name));
      is_taken_[column] = true;
    }
    for (const auto& [name, states] : options_.states)
      LYCEUM_RETURN_IF_ERROR(Declare(name, states));
    return ChooseRows();
  }

  absl::Status UseNetwork(Network network) {
    study_.network = std::move(network);
    const NameLookup variables("variable", NamesOfVariables(study_.network));
    std::vector<bool> is_hidden(study_.network.size());
    for (const auto& [name, count] : options_.hidden) {
      LYCEUM_ASSIGN_OR_RETURN(const size_t variable, variables.Find(name));
      const size_t declared = study_.network.variables[variable].states.size();
      if (count != 0 && count != declared)
        return BadOption(fmt::format("the network gives '{}' {} states", name, declared));
      is_hidden[variable] = true;
    }
    for (const VariableId variable : study_.network.ids()) {
      size_t column = kNoColumn;
      if (!is_hidden[variable]) {
        LYCEUM_ASSIGN_OR_RETURN(column, ColumnFor(study_.network.variables[variable].name));
        is_taken_[column] = true;
      }
      column_of_.push_back(column);
    }
    return absl::OkStatus();
  }

  absl::Status UseArcs(const TypedArcs& typed) {
    std::vector<size_t> columns;
    for (const auto& [name, count] : options_.hidden)
      LYCEUM_RETURN_IF_ERROR(AddHidden(name, count));
    const NameLookup hidden("variable", NamesOfVariables(study_.network));
    for (const std::string& name : typed.names) {
      if (hidden.FindIfThere(name)) continue;
      LYCEUM_ASSIGN_OR_RETURN(columns.emplace_back(), ColumnFor(name));
    }
    SortUnique(columns);
    for (const size_t column : columns) LYCEUM_RETURN_IF_ERROR(AddVariable(column));
    LYCEUM_ASSIGN_OR_RETURN(const std::vector<Arc> arcs, typed.In(study_.network));
    return SetArcs(arcs, study_.network, context_);
  }

  absl::Status UseAllColumns() {
    for (size_t column = 0; column < is_taken_.size(); ++column) {
      if (!is_taken_[column]) LYCEUM_RETURN_IF_ERROR(AddVariable(column));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Study> Finish() && {
    study_.notes = table_.notes;
    std::vector<std::vector<Observations::State>>& columns = study_.observations.columns;
    std::vector<uint8_t> has_value(table_.size());
    for (const VariableId variable : study_.network.ids()) {
      if (context_.ShouldStop(10 * table_.size())) return absl::CancelledError();
      auto& states = columns.emplace_back(table_.size(), Observations::kGap);
      if (column_of_[variable] == kNoColumn) continue;
      LYCEUM_ASSIGN_OR_RETURN(
          states, ReadStates(table_, column_of_[variable], study_.network.variables[variable]));
      for (size_t row = 0; row < states.size(); ++row)
        has_value[row] |= states[row] != Observations::kGap;
    }
    std::erase_if(rows_, [&](uint32_t row) { return has_value[row] == 0; });
    if (rows_.empty()) return table_.Error("no row has a value for any of the variables");
    for (auto& states : columns) states = AtRows(states);
    study_.observations.lines = AtRows(table_.lines);
    NoteUnusedColumns();
    return std::move(study_);
  }

 private:
  absl::StatusOr<size_t> FindColumn(std::string_view name) const {
    absl::StatusOr<size_t> column = columns_.Find(name);
    if (column.ok()) return column;
    if (table_.has_header) return Within(table_.file, column.status());
    return table_.Error(fmt::format("it has no header that names '{}'", Abbreviate(name, 80)));
  }

  absl::StatusOr<size_t> ColumnFor(const std::string& variable) const {
    absl::StatusOr<size_t> column = FindColumn(variable);
    if (!column.ok()) {
      return BadInput("UNKNOWN_VARIABLE",
                      MessageOf(column.status()) +
                          "\nif the variable is never observed, name it with --hidden");
    }
    if (!is_taken_[*column]) return column;
    return table_.Error(fmt::format("'{}' needs column '{}', which is ignored or has another use",
                                    variable, table_.columns[*column].name));
  }

  absl::Status Declare(const std::string& name, const std::vector<std::string>& states) {
    LYCEUM_ASSIGN_OR_RETURN(const size_t column, FindColumn(name));
    std::vector<std::string>& declared = table_.columns[column].declared_categories;
    declared.clear();
    for (const std::string& state : states) {
      LYCEUM_ASSIGN_OR_RETURN(declared.emplace_back(), CheckedName(state));
    }
    return absl::OkStatus();
  }

  absl::Status ChooseRows() {
    rows_.resize(table_.size());
    std::iota(rows_.begin(), rows_.end(), 0);
    if (options_.count_column.empty()) return absl::OkStatus();
    LYCEUM_ASSIGN_OR_RETURN(const size_t column, FindColumn(options_.count_column));
    is_taken_[column] = true;
    LYCEUM_ASSIGN_OR_RETURN(rows_, RowsByCount(table_, column, context_));
    return absl::OkStatus();
  }

  absl::Status AddHidden(const std::string& name, uint32_t count) {
    if (count > kMaxStatesInColumn)
      return BadOption(fmt::format("a hidden variable has at most {} states", kMaxStatesInColumn));
    Variable variable;
    LYCEUM_ASSIGN_OR_RETURN(variable.name, CheckedName(name));
    if (Contains(NamesOfVariables(study_.network), variable.name))
      return BadOption(fmt::format("'{}' is named twice as hidden", variable.name));
    for (uint32_t i = 0; i < (count == 0 ? 2 : count); ++i)
      variable.states.push_back(fmt::format("s{}", i + 1));
    study_.network.Add(std::move(variable));
    column_of_.push_back(kNoColumn);
    LYCEUM_RETURN_IF_ERROR(table_.CheckSize(rows_.size(), column_of_.size(), context_));
    return context_.ShouldStop(100 * column_of_.size()) ? absl::CancelledError() : absl::OkStatus();
  }

  absl::Status AddVariable(size_t column) {
    if (context_.ShouldStop(10 * table_.size())) return absl::CancelledError();
    Variable variable;
    LYCEUM_ASSIGN_OR_RETURN(variable.name, CheckedName(table_.columns[column].name));
    LYCEUM_ASSIGN_OR_RETURN(variable.states, StatesIn(table_, column));
    study_.network.Add(std::move(variable));
    column_of_.push_back(column);
    is_taken_[column] = true;
    return absl::OkStatus();
  }

  template <typename T>
  std::vector<T> AtRows(const std::vector<T>& values) const {
    std::vector<T> chosen(rows_.size());
    for (size_t i = 0; i < rows_.size(); ++i) chosen[i] = values[rows_[i]];
    return chosen;
  }

  void NoteUnusedColumns() {
    std::vector<std::string_view> unused;
    for (size_t column = 0; column < is_taken_.size(); ++column) {
      if (!is_taken_[column]) unused.emplace_back(table_.columns[column].name);
    }
    if (unused.empty()) return;
    study_.notes.push_back(Abbreviate(
        fmt::format("left out {}: {}", Counted(unused.size(), "column"), fmt::join(unused, ", ")),
        300));
  }

  const TableOptions& options_;
  Context& context_;
  Table table_;
  NameLookup columns_{"column", {}};
  std::vector<bool> is_taken_;     // For each column.
  std::vector<size_t> column_of_;  // For each variable.
  std::vector<uint32_t> rows_;     // Of the table, each as often as it counts.
  Study study_;
};

}  // namespace

absl::StatusOr<Study> StudyOfNetwork(const SourceText& data, Network network,
                                     const TableOptions& options, Context& context) {
  if (network.is_markov)
    return BadInput("INVALID_NETWORK", "only a Bayesian network can be fitted, not a Markov one");
  if (!options.states.empty()) return BadOption("the network already declares the states");
  StudyBuilder builder(options, context);
  LYCEUM_RETURN_IF_ERROR(builder.Open(data, NamesOfVariables(network)));
  LYCEUM_RETURN_IF_ERROR(builder.UseNetwork(std::move(network)));
  return std::move(builder).Finish();
}

absl::StatusOr<Study> StudyOfArcs(const SourceText& data, const TypedArcs& arcs,
                                  const TableOptions& options, Context& context) {
  if (arcs.names.empty()) return BadInput("INVALID_ARCS", "the arcs name no variable");
  StudyBuilder builder(options, context);
  LYCEUM_RETURN_IF_ERROR(builder.Open(data, arcs.names));
  LYCEUM_RETURN_IF_ERROR(builder.UseArcs(arcs));
  return std::move(builder).Finish();
}

absl::StatusOr<Study> StudyOfColumns(const SourceText& data, const TableOptions& options,
                                     Context& context) {
  if (!options.hidden.empty()) return BadOption("a search cannot place a hidden variable");
  StudyBuilder builder(options, context);
  LYCEUM_RETURN_IF_ERROR(builder.Open(data, {}));
  LYCEUM_RETURN_IF_ERROR(builder.UseAllColumns());
  return std::move(builder).Finish();
}

}  // namespace lyceum::inference
