// The format of the UAI competitions. Variables and states are named by their numbers, from 0.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "services/inference/formats/formats.h"
#include "services/inference/formats/tokens.h"
#include "services/inference/networks/graph.h"

namespace lyceum::inference {
namespace {

// Looser than this, and dividing the rows by their sums would change the file's meaning.
constexpr double kRoundingTolerance = 1e-5;

// The first row that does not sum to 1.
std::optional<size_t> UnnormalisedRow(const Factor& table, double tolerance) {
  if (table.variables.empty()) return 0;
  const auto size = static_cast<ptrdiff_t>(table.sizes.back());
  for (auto row = table.values.begin(); row != table.values.end(); row += size) {
    if (std::abs(std::accumulate(row, row + size, 0.0) - 1) > tolerance)
      return (row - table.values.begin()) / size;
  }
  return std::nullopt;
}

bool IsConditional(const Factor& table) { return !UnnormalisedRow(table, kRoundingTolerance); }

// Makes it a Bayesian network if its tables are those of one.
void DirectIfPossible(Network& network) {
  if (network.tables.size() != network.size()) return;
  if (!std::ranges::all_of(network.tables, IsConditional)) return;
  std::ranges::stable_sort(network.tables, {},
                           [](const Factor& table) -> uint32_t { return table.variables.back(); });
  for (const VariableId variable : network.ids()) {
    if (network.tables[variable].variables.back() != variable) return;
  }
  if (TopologicalOrder(network).size() < network.size()) return;
  network.is_markov = false;
  for (Factor& table : network.tables) {
    const auto size = static_cast<ptrdiff_t>(table.sizes.back());
    for (auto row = table.values.begin(); row != table.values.end(); row += size) {
      const double sum = std::accumulate(row, row + size, 0.0);
      std::for_each(row, row + size, [&](double& value) { value /= sum; });
    }
  }
}

class UaiReader {
 public:
  UaiReader(const SourceText& source, Context& context)
      : tokens_(source, {.comment_marker = '#'}), context_(context), bytes_(source.bytes.size()) {}

  absl::StatusOr<Diagram> Read() && {
    const bool is_bayes = tokens_.TakeKeyword("bayes");
    tokens_.TakeKeyword("markov");
    LYCEUM_RETURN_IF_ERROR(ReadVariables());
    LYCEUM_ASSIGN_OR_RETURN(const size_t tables,
                            ReadWhole("the number of tables", 0, kMaxTableCells));
    for (size_t i = 0; i < tables; ++i) LYCEUM_RETURN_IF_ERROR(ReadScope());
    std::vector<absl::Status> slips;
    for (size_t i = 0; i < tables; ++i) {
      const Position at = tokens_.position();
      LYCEUM_RETURN_IF_ERROR(ReadValues(i));
      const std::optional<size_t> row = UnnormalisedRow(network_.tables[i], kRowSumTolerance);
      if (!row || slips.size() > 1) continue;
      slips.push_back(Mistake(at, fmt::format("row {} of table {} does not sum to 1", *row, i),
                              "if the tables are weights, begin the file with MARKOV"));
    }
    // Files of pedigrees say BAYES, but have evidence worked into many of their tables.
    if (is_bayes && slips.size() == 1) return slips.front();
    if (!tokens_.AtEnd()) return tokens_.Expected("the end of the file after the last table");
    if (is_bayes) DirectIfPossible(network_);
    const JaggedArray<uint32_t> tables_of = TablesByVariable(network_);
    for (const VariableId variable : network_.ids()) {
      if (!tables_of[variable].empty()) continue;
      network_.tables.push_back(network_.FactorOver({variable}));
      network_.tables.back().values.assign(network_.StateCount(variable), 1);
    }
    std::vector<NodeKind> kinds(network_.size(), NodeKind::kChance);
    return Diagram{std::move(network_), std::move(kinds)};
  }

 private:
  absl::Status Spend(size_t bytes) {
    bytes_ += bytes;
    const bool goes_on = !context_.ShouldStop(bytes / 8) && context_.FitsInMemory(bytes_);
    return goes_on ? absl::OkStatus() : absl::CancelledError();
  }

  absl::StatusOr<size_t> ReadWhole(std::string_view what, size_t least, size_t most) {
    const Position at = tokens_.position();
    double number = 0;
    if (!tokens_.TakeNumber(number)) return tokens_.Expected(what);
    if (number >= static_cast<double>(least) && number <= static_cast<double>(most) &&
        number == std::floor(number)) {
      return static_cast<size_t>(number);
    }
    return Mistake(at, fmt::format("{} is {}", what, number),
                   least == most ? fmt::format("it must be {}", least)
                                 : fmt::format("it must be whole, from {} to {}", least, most));
  }

  absl::Status ReadVariables() {
    LYCEUM_ASSIGN_OR_RETURN(const size_t count,
                            ReadWhole("the number of variables", 1, kMaxTableCells));
    for (size_t i = 0; i < count; ++i) {
      LYCEUM_ASSIGN_OR_RETURN(const size_t states, ReadWhole("a number of states", 1, kMaxStates));
      LYCEUM_RETURN_IF_ERROR(Spend(4 * sizeof(Variable) + states * sizeof(std::string)));
      Variable& variable = network_.variables.emplace_back(Variable{std::to_string(i)});
      variable.states.reserve(states);
      for (size_t state = 0; state < states; ++state)
        variable.states.push_back(std::to_string(state));
    }
    return absl::OkStatus();
  }

  absl::Status ReadScope() {
    const Position at = tokens_.position();
    LYCEUM_ASSIGN_OR_RETURN(const size_t count, ReadWhole("the size of a scope", 0, kMaxParents));
    std::vector<VariableId> scope;
    for (size_t i = 0; i < count; ++i) {
      LYCEUM_ASSIGN_OR_RETURN(const size_t variable,
                              ReadWhole("a variable", 0, network_.size() - 1));
      if (Contains(scope, variable)) {
        return Mistake(at, fmt::format("this scope has variable {} twice", variable));
      }
      scope.emplace_back(variable);
    }
    if (network_.CellsOver(scope) > kMaxTableCells) {
      return Mistake(at, fmt::format("a table may have at most {} cells", kMaxTableCells));
    }
    network_.tables.push_back(network_.FactorOver(std::move(scope)));
    return Spend(3 * sizeof(Factor) + count * sizeof(double));
  }

  absl::Status ReadValues(size_t index) {
    Factor& table = network_.tables[index];
    const auto cells = static_cast<size_t>(network_.CellsOver(table.variables));
    LYCEUM_RETURN_IF_ERROR(ReadWhole("the size of a table", cells, cells).status());
    LYCEUM_RETURN_IF_ERROR(Spend(cells * sizeof(double)));
    table.values.resize(cells);
    for (double& value : table.values) {
      const Position at = tokens_.position();
      if (!tokens_.TakeNumber(value)) return tokens_.Expected("a number");
      if (value >= 0 && std::isfinite(value)) continue;
      return Mistake(at, fmt::format("table {} has the number {}", index, value),
                     "it must be finite and not negative");
    }
    return absl::OkStatus();
  }

  Tokens tokens_;
  Context& context_;
  size_t bytes_;
  Network network_{.is_markov = true};
};

}  // namespace

absl::StatusOr<Diagram> ReadUai(const SourceText& source, Context& context) {
  return UaiReader(source, context).Read();
}

}  // namespace lyceum::inference
