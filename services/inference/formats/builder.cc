#include "services/inference/formats/builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "services/core/diagnostics.h"
#include "services/core/input_limits.h"
#include "services/core/text.h"
#include "services/inference/networks/graph.h"
#include "services/learning/input/cells.h"

namespace lyceum::inference {
namespace {

constexpr size_t kBytesPerVariable = 600;
constexpr size_t kBytesPerState = 100;

}  // namespace

absl::StatusOr<std::string_view> CheckName(Word name) {
  const std::string_view text = Trimmed(name.text);
  if (text.empty()) return Mistake(name.at, "a name is empty");
  if (text.size() > kMaxTokenBytes) {
    return Mistake(name.at, fmt::format("a name may have at most {} bytes", kMaxTokenBytes));
  }
  if (Printable(text) == text) return text;
  return Mistake(name.at, fmt::format("the name '{}' has a character that cannot be printed", text),
                 "save the file as UTF-8, without tabs or line breaks in names");
}

void DiagramBuilder::SetName(std::string_view name) {
  diagram_.network.name = Abbreviate(Trimmed(name), kMaxTokenBytes);
}

absl::Status DiagramBuilder::Spend(size_t bytes) {
  bytes_ += bytes;
  if (context_.ShouldStop(bytes / 8) || !context_.FitsInMemory(source_.bytes.size() + bytes_)) {
    return absl::CancelledError();
  }
  return absl::OkStatus();
}

absl::Status DiagramBuilder::Declare(Word name, NodeKind kind, std::span<const Word> states) {
  LYCEUM_RETURN_IF_ERROR(Spend(kBytesPerVariable + kBytesPerState * states.size()));
  LYCEUM_ASSIGN_OR_RETURN(const std::string_view text, CheckName(name));
  if (!names_.Add(text)) {
    return Mistake(name.at, fmt::format("'{}' is declared twice", text),
                   fmt::format("the first is on line {}", LineOf(declarations_[*Find(name)].at)));
  }
  if (states.size() > kMaxStates) {
    return Mistake(name.at, fmt::format("a variable may have at most {} states", kMaxStates));
  }
  Variable variable{std::string(text)};
  Declaration declaration{name.at};
  const Word only_state{"utility", name.at};
  for (const Word state : kind == NodeKind::kUtility ? std::span(&only_state, 1) : states) {
    LYCEUM_ASSIGN_OR_RETURN(const std::string_view label, CheckName(state));
    if (!declaration.states.Add(label)) {
      return Mistake(state.at, fmt::format("'{}' has the state '{}' twice", text, label));
    }
    variable.states.emplace_back(label);
  }
  if (variable.states.empty()) return Mistake(name.at, fmt::format("'{}' has no states", text));
  diagram_.network.Add(std::move(variable));
  diagram_.kinds.push_back(kind);
  declarations_.push_back(std::move(declaration));
  return absl::OkStatus();
}

absl::StatusOr<VariableId> DiagramBuilder::Find(Word name) const {
  if (const auto found = names_.Find(Trimmed(name.text))) return VariableId(*found);
  return Mistake(name.at, fmt::format("undeclared variable '{}'", name.text),
                 names_.Hint(name.text));
}

absl::StatusOr<uint32_t> DiagramBuilder::FindState(VariableId variable, Word state) const {
  const NameIndex& states = declarations_[variable].states;
  if (const auto found = states.Find(Trimmed(state.text))) return *found;
  return Mistake(state.at, fmt::format("'{}' has no state '{}'", NameOf(variable), state.text),
                 states.Hint(state.text));
}

absl::StatusOr<TableDraft> DiagramBuilder::StartTable(Word child, std::span<const Word> parents) {
  LYCEUM_ASSIGN_OR_RETURN(const VariableId owner, Find(child));
  if (parents.size() > kMaxParents) {
    return Mistake(child.at, fmt::format("a variable may have at most {} parents", kMaxParents));
  }
  std::vector<VariableId> family;
  for (const Word name : parents) {
    LYCEUM_ASSIGN_OR_RETURN(const VariableId parent, Find(name));
    if (parent == owner || Contains(family, parent)) {
      return Mistake(name.at, fmt::format("'{}' is named twice in this table", NameOf(parent)));
    }
    family.push_back(parent);
  }
  family.push_back(owner);
  // A decision has no numbers, so saying twice what it knows is harmless.
  const bool is_harmless = diagram_.kinds[owner] == NodeKind::kDecision &&
                           family == diagram_.network.tables[owner].variables;
  if (std::exchange(declarations_[owner].has_table, true) && !is_harmless) {
    return Mistake(child.at, fmt::format("'{}' has a second table", NameOf(owner)));
  }
  const double cells = diagram_.network.CellsOver(family);
  if (cells > kMaxTableCells) {
    return Mistake(child.at, fmt::format("the table of '{}' has {:.3g} cells, and the limit is {}",
                                         NameOf(owner), cells, kMaxTableCells));
  }
  TableDraft draft{diagram_.network.FactorOver(std::move(family)), static_cast<size_t>(cells),
                   child.at};
  const size_t bytes = draft.cells * sizeof(double);
  const size_t while_reading = bytes + draft.cells / draft.row_size() * sizeof(Position);
  LYCEUM_RETURN_IF_ERROR(Spend(bytes + while_reading));
  bytes_ -= while_reading;
  draft.table.values.reserve(draft.cells);
  return draft;
}

std::string DiagramBuilder::NameRow(const TableDraft& draft, size_t row) const {
  std::vector<std::string> labels(draft.table.variables.size() - 1);
  if (labels.empty()) return fmt::format("the table of '{}'", NameOf(draft.child()));
  for (size_t i = labels.size(); i-- > 0; row /= draft.table.sizes[i]) {
    const Variable& parent = diagram_.network.variables[draft.table.variables[i]];
    labels[i] = parent.name + "=" + parent.states[row % parent.states.size()];
  }
  return fmt::format("the row ({}) of '{}'", fmt::join(labels, ", "), NameOf(draft.child()));
}

absl::Status DiagramBuilder::NormaliseRow(TableDraft& draft, size_t row) const {
  const std::span values(&draft.table.values[row * draft.row_size()], draft.row_size());
  const Position at = draft.row_positions.empty() ? draft.at : draft.row_positions[row];
  const bool is_utility = diagram_.kinds[draft.child()] == NodeKind::kUtility;
  double sum = 0;
  for (const double value : values) {
    if (!std::isfinite(value) || (value < 0 && !is_utility)) {
      return Mistake(at, fmt::format("{} has the number {}", NameRow(draft, row), value),
                     is_utility ? "a utility is finite" : "a probability is from 0 to 1");
    }
    sum += value;
  }
  // Dividing by a sum that is 1 but for rounding would change a table with each round trip.
  if (is_utility || std::abs(sum - 1) < 1e-14) return absl::OkStatus();
  // Other fractions are far likelier a slip in a row of probabilities.
  const bool are_weights =
      draft.rows_are_weights &&
      (std::ranges::all_of(values, [](double value) { return value == std::floor(value); }) ||
       std::ranges::min(values) == std::ranges::max(values) ||
       std::abs(sum / 100 - 1) <= kRowSumTolerance);
  if (are_weights ? !std::isnormal(sum) : std::abs(sum - 1) > kRowSumTolerance + 1e-12) {
    return Mistake(at, fmt::format("{} sums to {:.10g}", NameRow(draft, row), sum),
                   fmt::format("it must sum to 1, within {}", kRowSumTolerance));
  }
  for (double& value : values) value /= sum;
  return absl::OkStatus();
}

absl::Status DiagramBuilder::FinishTable(TableDraft draft) {
  const VariableId child = draft.child();
  if (diagram_.kinds[child] == NodeKind::kDecision) {
    draft.table.values.assign(draft.cells, 1.0 / static_cast<double>(draft.row_size()));
  }
  const size_t rows = draft.cells / draft.row_size();
  if (draft.table.values.size() != draft.cells) {
    return Mistake(
        draft.at,
        fmt::format("the table of '{}' has {}", NameOf(child),
                    Counted(draft.table.values.size(), "number")),
        fmt::format("it needs {}: {} of {}", draft.cells, Counted(rows, "row"), draft.row_size()));
  }
  for (size_t row = 0; row < rows; ++row) LYCEUM_RETURN_IF_ERROR(NormaliseRow(draft, row));
  diagram_.network.tables[child] = std::move(draft.table);
  return absl::OkStatus();
}

absl::Status DiagramBuilder::RefuseCycle(std::span<const VariableId> sorted) const {
  const Network& network = diagram_.network;
  std::vector<bool> is_sorted(network.size());
  for (const VariableId variable : sorted) is_sorted[variable] = true;
  // Each unsorted variable has an unsorted parent, so going up ends on a cycle.
  const auto up = [&](VariableId child) {
    return *std::ranges::find_if(network.Parents(child),
                                 [&](auto each) { return !is_sorted[each]; });
  };
  VariableId start(0);
  while (is_sorted[start]) start = VariableId(start + 1);
  for (size_t i = 0; i < network.size(); ++i) start = up(start);
  std::vector<std::string_view> cycle = {NameOf(start)};
  for (VariableId at = up(start); at != start; at = up(at)) cycle.emplace_back(NameOf(at));
  return Mistake(declarations_[start].at,
                 fmt::format("the arcs form a cycle: {} <- {}", fmt::join(cycle, " <- "), cycle[0]),
                 "remove one of them");
}

absl::StatusOr<Diagram> DiagramBuilder::Finish() && {
  const Network& network = diagram_.network;
  if (network.size() == 0) return Mistake({&source_, 0}, "the network has no variables");
  for (const VariableId variable : network.ids()) {
    if (!declarations_[variable].has_table && diagram_.kinds[variable] != NodeKind::kDecision) {
      return Mistake(declarations_[variable].at,
                     fmt::format("'{}' has no table", NameOf(variable)));
    }
  }
  const std::vector<VariableId> sorted = TopologicalOrder(network);
  if (sorted.size() < network.size()) return RefuseCycle(sorted);
  return std::move(diagram_);
}

}  // namespace lyceum::inference
