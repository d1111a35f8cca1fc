#include "services/inference/fitting/arcs.h"

#include <fmt/core.h>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "services/core/text.h"
#include "services/inference/fitting/name_lookup.h"
#include "services/inference/formats/reader.h"
#include "services/inference/networks/graph.h"

namespace lyceum::inference {
namespace {

absl::Status BadArcs(const std::string& message) { return BadInput("INVALID_ARCS", message); }

absl::Status AddChain(std::string_view chain, bool is_beside_comma, TypedArcs& typed) {
  const std::string shown = Abbreviate(Trimmed(chain), 80);
  if (chain.find("<->") != std::string_view::npos)
    return BadArcs(fmt::format("an arc has one direction, but '{}' has both", shown));
  for (bool points_on = true, is_first = true;; is_first = false) {
    const size_t arrow = std::min(chain.find("->"), chain.find("<-"));
    const std::string_view name = Trimmed(chain.substr(0, arrow));
    if (name.empty()) return BadArcs(fmt::format("an arrow in '{}' lacks a variable", shown));
    const VariableId last(typed.names.size());
    typed.names.emplace_back(name);
    if (!is_first) {
      const VariableId before(last - 1);
      typed.arcs.push_back(points_on ? Arc{before, last} : Arc{last, before});
    }
    if (arrow == std::string_view::npos) {
      if (!is_first || !is_beside_comma) return absl::OkStatus();
      return BadArcs(
          fmt::format("'{}' has no arrow; write out each arc, as in 'A -> C, B -> C', "
                      "and put a variable without arcs after a semicolon",
                      shown));
    }
    points_on = chain[arrow] == '-';
    chain.remove_prefix(arrow + 2);
  }
}

}  // namespace

absl::StatusOr<TypedArcs> TypedArcs::Parse(std::span<const std::string> texts) {
  TypedArcs typed;
  for (const std::string& text : texts) {
    const std::string plain =
        absl::StrReplaceAll(text, {{"→", "->"}, {"←", "<-"}, {"-->", "->"}, {"<--", "<-"}});
    for (const absl::string_view part : absl::StrSplit(plain, absl::ByAnyChar(";\r\n"))) {
      const std::vector<std::string> chains = absl::StrSplit(part, ',', absl::SkipWhitespace());
      for (const std::string& chain : chains)
        LYCEUM_RETURN_IF_ERROR(AddChain(chain, chains.size() > 1, typed));
    }
  }
  return typed;
}

absl::StatusOr<std::vector<Arc>> TypedArcs::In(const Network& network) const {
  const NameLookup lookup("variable", NamesOfVariables(network));
  std::vector<VariableId> found;
  for (const std::string& name : names) {
    LYCEUM_ASSIGN_OR_RETURN(const size_t index, lookup.Find(name));
    found.emplace_back(index);
  }
  std::vector<Arc> resolved = arcs;
  for (Arc& arc : resolved) arc = {found[arc.parent], found[arc.child]};
  return resolved;
}

absl::Status SetArcs(std::span<const Arc> arcs, Network& network, Context& context) {
  for (const VariableId variable : network.ids()) network.SetTable(variable, {});
  for (const Arc arc : arcs) {
    if (context.ShouldStop(network.size())) return absl::CancelledError();
    if (Contains(network.Parents(arc.child), arc.parent)) continue;
    if (WithAncestors(network, {arc.parent})[arc.child])
      return BadArcs(fmt::format("the arc {} closes a cycle", SpellArc(network, arc)));
    std::vector<VariableId>& family = network.tables[arc.child].variables;
    family.insert(family.end() - 1, arc.parent);
  }
  double all_cells = 0;
  for (const VariableId variable : network.ids()) {
    const double cells = network.CellsOver(network.tables[variable].variables);
    if (cells > kMaxTableCells) {
      return BadArcs(fmt::format("the table of '{}' would have {:.3g} cells, and the limit is {}",
                                 network.variables[variable].name, cells, kMaxTableCells));
    }
    all_cells += cells;
    if (!context.FitsInMemory(static_cast<uint64_t>(all_cells) * sizeof(double)))
      return absl::CancelledError();
    network.SetTable(variable, network.Parents(variable));
  }
  return absl::OkStatus();
}

std::vector<Arc> ArcsOf(const Network& network) {
  std::vector<Arc> arcs;
  for (const VariableId child : network.ids()) {
    for (const VariableId parent : network.Parents(child)) arcs.push_back({parent, child});
  }
  return arcs;
}

std::string SpellArc(const Network& network, Arc arc) {
  return network.variables[arc.parent].name + " -> " + network.variables[arc.child].name;
}

}  // namespace lyceum::inference
