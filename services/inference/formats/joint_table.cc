#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "absl/container/flat_hash_map.h"
#include "services/core/input_limits.h"
#include "services/core/name_index.h"
#include "services/core/text.h"
#include "services/inference/formats/formats.h"
#include "services/inference/formats/tokens.h"
#include "services/learning/input/cells.h"
#include "services/learning/input/formats.h"

namespace lyceum::inference {
namespace {

using learning::CellColumn;
using learning::Folded;
using learning::Table;

absl::Status Refuse(const Table& table, uint32_t line, const std::string& message) {
  return BadInput("INVALID_NETWORK", MessageOf(table.Error(message, line)));
}

// "0.125", "0,125", "12.5%" or "1/8".
std::optional<double> ParseProbability(std::string_view cell) {
  std::string text(cell);
  std::ranges::replace(text, ',', '.');
  std::erase(text, ' ');
  std::string_view rest = text;
  double number = 0;
  if (!ConsumeNumber(rest, number)) return std::nullopt;
  double divisor = rest == "%" ? 100 : 1;
  if (rest.starts_with('/')) {
    rest.remove_prefix(1);
    if (!ConsumeNumber(rest, divisor)) return std::nullopt;
  }
  if (!rest.empty() && rest != "%") return std::nullopt;
  return number / divisor;
}

bool HasNumbers(const CellColumn& column) {
  for (size_t row = 0; row < column.size(); ++row) {
    if (ParseProbability(column[row])) return true;
  }
  return false;
}

// Of the columns with numbers, the last with a name such as "P(a,b)", or else the last of all.
std::optional<size_t> ProbabilityColumn(const Table& table) {
  std::optional<size_t> last;
  for (size_t i = table.columns.size(); i-- > 0;) {
    if (!HasNumbers(table.columns[i])) continue;
    const std::string name = Folded(table.columns[i].name);
    if (name == "p" || name == "pr" || name.starts_with("p(") || name == "prob" ||
        name.starts_with("probabilit")) {
      return i;
    }
    if (!last) last = i;
  }
  return last;
}

// Drops empty columns, and a last row that has only "Total" and the sum.
void Tidy(Table& table) {
  std::erase_if(table.columns, [](const CellColumn& column) { return column.is_empty(); });
  if (table.size() == 0 || table.columns.size() < 3) return;
  const size_t last = table.size() - 1;
  const auto filled = std::ranges::count_if(
      table.columns, [&](const CellColumn& column) { return !column[last].empty(); });
  const std::string label = Folded(table.columns[0][last]);
  if (filled != 2 || (label != "total" && label != "sum")) return;
  std::vector<uint32_t> rows(last);
  std::iota(rows.begin(), rows.end(), 0);
  table.KeepRows(rows);
}

// A column's variable, and the state in each row.
struct Encoded {
  Variable variable;
  std::vector<uint32_t> states;
};

std::vector<Encoded> Encode(const Table& table, size_t probabilities, bool ignores_case) {
  std::vector<Encoded> all;
  for (const CellColumn& column : table.columns) {
    if (&column == &table.columns[probabilities]) continue;
    Encoded& encoded = all.emplace_back(Encoded{{column.name}});
    absl::flat_hash_map<std::string, uint32_t> known;
    for (size_t row = 0; row < table.size(); ++row) {
      const std::string state = Printable(column[row]);
      const auto [entry, is_new] =
          known.emplace(ignores_case ? Folded(state) : state, known.size());
      if (is_new) encoded.variable.states.push_back(state);
      encoded.states.push_back(entry->second);
    }
  }
  return all;
}

double CellsOf(const std::vector<Encoded>& columns) {
  double cells = 1;
  for (const Encoded& column : columns) cells *= static_cast<double>(column.variable.states.size());
  return cells;
}

// Combinations that are not listed get zero, which is right if the others sum to 1.
absl::Status FillJoint(const Table& table, size_t probabilities,
                       const std::vector<Encoded>& columns, std::vector<double>& joint) {
  std::vector<uint32_t> lines(joint.size());
  double sum = 0;
  for (size_t row = 0; row < table.size(); ++row) {
    const uint32_t line = table.lines[row];
    size_t cell = 0;
    for (const auto& [variable, states] : columns) {
      if (variable.states[states[row]].empty()) {
        return Refuse(table, line, fmt::format("this row has no state of '{}'", variable.name));
      }
      if (variable.states[states[row]].size() > kMaxTokenBytes)
        return Refuse(table, line,
                      fmt::format("a state may have at most {} bytes", kMaxTokenBytes));
      cell = cell * variable.states.size() + states[row];
    }
    const std::string_view text = table.columns[probabilities][row];
    joint[cell] = ParseProbability(text).value_or(-1);
    if (std::isnan(joint[cell]) || joint[cell] < 0 || joint[cell] > 1) {
      return Refuse(table, line, fmt::format("'{}' is not a probability", Abbreviate(text, 40)));
    }
    if (const uint32_t first = std::exchange(lines[cell], line); first != 0) {
      return Refuse(table, line, fmt::format("this row has the same states as line {}", first));
    }
    sum += joint[cell];
  }
  if (std::abs(sum - 1) <= kRowSumTolerance + 1e-12) return absl::OkStatus();
  return Refuse(table, 0,
                fmt::format("the probabilities of {} of {} combinations sum to {:.10g}; they must "
                            "sum to 1, within {}",
                            table.size(), joint.size(), sum, kRowSumTolerance));
}

void ApplyChainRule(Factor joint, Network& network) {
  while (!joint.variables.empty()) {
    const VariableId last = joint.variables.back();
    Factor others = SumOut(joint, last);
    const size_t size = joint.sizes.back();
    for (size_t cell = 0; cell < joint.values.size(); ++cell) {
      const double row = others.values[cell / size];
      joint.values[cell] = row > 0 ? joint.values[cell] / row : 1.0 / static_cast<double>(size);
    }
    network.tables[last] = std::exchange(joint, std::move(others));
  }
}

}  // namespace

absl::StatusOr<Diagram> ReadJointTable(const SourceText& source, Context& context) {
  absl::StatusOr<Table> table = learning::ReadTable(source, nullptr, {}, context);
  if (context.stopped()) return absl::CancelledError();
  if (table.ok()) Tidy(*table);
  const std::optional<size_t> found = table.ok() ? ProbabilityColumn(*table) : std::nullopt;
  if (!found || table->columns.size() < 2 || !table->has_header) {
    return BadInput("INVALID_NETWORK",
                    fmt::format("{} is not BIF, XMLBIF, Hugin, XDSL or UAI, nor a joint table with "
                                "a header, a column for each variable and one of probabilities{}{}",
                                source.name, table.ok() ? "" : "\n", MessageOf(table.status())));
  }
  const size_t probabilities = *found;
  // "Yes" and "yes" are one state if that makes the table complete; "Aa" and "aa" stay two.
  std::vector<Encoded> columns = Encode(*table, probabilities, true);
  if (CellsOf(columns) != static_cast<double>(table->size())) {
    columns = Encode(*table, probabilities, false);
  }
  const double cells = CellsOf(columns);
  if (cells > kMaxTableCells || columns.size() > kMaxParents) {
    return Refuse(*table, 0,
                  fmt::format("a joint table may have at most {} variables and {} "
                              "combinations of states",
                              kMaxParents, kMaxTableCells));
  }
  Diagram diagram;
  NameIndex names;
  std::vector<VariableId> all;
  double bytes = 12 * cells;
  for (const Encoded& column : columns) {
    if (column.variable.name.empty() || !names.Add(column.variable.name)) {
      return Refuse(*table, 0, "each column needs a name of its own");
    }
    all.push_back(diagram.network.Add(column.variable));
    diagram.kinds.push_back(NodeKind::kChance);
    bytes += sizeof(double) * diagram.network.CellsOver(all);
  }
  if (!context.FitsInMemory(static_cast<uint64_t>(bytes))) return absl::CancelledError();
  Factor joint = diagram.network.FactorOver(all);
  joint.values.resize(static_cast<size_t>(cells));
  LYCEUM_RETURN_IF_ERROR(FillJoint(*table, probabilities, columns, joint.values));
  ApplyChainRule(std::move(joint), diagram.network);
  return diagram;
}

}  // namespace lyceum::inference
