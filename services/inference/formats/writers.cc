#include "services/inference/formats/writers.h"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "services/inference/networks/graph.h"

namespace lyceum::inference {
namespace {

std::string Quoted(const std::string& name) {
  return fmt::format("\"{}\"", absl::StrReplaceAll(name, {{"\\", "\\\\"}, {"\"", "\\\""}}));
}

std::string BifName(const std::string& name) {
  const auto is_plain = [](char byte) {
    return absl::ascii_isalnum(byte) || Contains(std::string_view("_-+.<>=/"), byte);
  };
  return std::ranges::all_of(name, is_plain) && name.find("//") == std::string::npos ? name
                                                                                     : Quoted(name);
}

std::string NameOrUnknown(const Network& network) {
  return network.name.empty() ? "unknown" : network.name;
}

// `spelt` is the network's variables with their names as BIF has them.
void WriteBifTable(const Factor& table, const std::vector<Variable>& spelt, std::string& text) {
  const size_t parents = table.variables.size() - 1;
  std::vector<std::string_view> labels(parents);
  for (size_t i = 0; i < parents; ++i) labels[i] = spelt[table.variables[i]].name;
  const auto out = std::back_inserter(text);
  fmt::format_to(out, "probability ( {}{}{} ) {{\n", spelt[table.variables.back()].name,
                 parents == 0 ? "" : " | ", fmt::join(labels, ", "));
  const size_t size = table.sizes.back();
  for (size_t row = 0; row * size < table.values.size(); ++row) {
    for (size_t i = parents, rest = row; i-- > 0; rest /= table.sizes[i]) {
      labels[i] = spelt[table.variables[i]].states[rest % table.sizes[i]];
    }
    text += parents == 0 ? "  table" : fmt::format("  ({})", fmt::join(labels, ", "));
    fmt::format_to(out, " {};\n", fmt::join(std::span(&table.values[row * size], size), ", "));
  }
  text += "}\n";
}

}  // namespace

std::string WriteBif(const Network& network) {
  std::string text = fmt::format("network {} {{\n}}\n", BifName(NameOrUnknown(network)));
  std::vector<Variable> spelt = network.variables;
  for (Variable& variable : spelt) {
    variable.name = BifName(variable.name);
    for (std::string& state : variable.states) state = BifName(state);
    text += fmt::format("variable {} {{\n  type discrete [ {} ] {{ {} }};\n}}\n", variable.name,
                        variable.states.size(), fmt::join(variable.states, ", "));
  }
  for (const Factor& table : network.tables) WriteBifTable(table, spelt, text);
  return text;
}

std::string WriteXmlBif(const Network& network) {
  const auto add = [](pugi::xml_node parent, const char* tag, const std::string& text) {
    parent.append_child(tag).text() = text.c_str();
  };
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("BIF");
  root.append_attribute("VERSION") = "0.3";
  pugi::xml_node body = root.append_child("NETWORK");
  add(body, "NAME", NameOrUnknown(network));
  for (const Variable& variable : network.variables) {
    pugi::xml_node element = body.append_child("VARIABLE");
    element.append_attribute("TYPE") = "nature";
    add(element, "NAME", variable.name);
    for (const std::string& state : variable.states) add(element, "OUTCOME", state);
  }
  for (const VariableId child : network.ids()) {
    const pugi::xml_node element = body.append_child("DEFINITION");
    add(element, "FOR", network.variables[child].name);
    for (const VariableId parent : network.Parents(child)) {
      add(element, "GIVEN", network.variables[parent].name);
    }
    add(element, "TABLE", fmt::format("{}", fmt::join(network.tables[child].values, " ")));
  }
  std::ostringstream text;
  document.save(text, "  ");
  return std::move(text).str();
}

std::string WriteGraphviz(const Network& network) {
  std::string text = fmt::format("{} {} {{\n", network.is_markov ? "graph" : "digraph",
                                 Quoted(NameOrUnknown(network)));
  const auto name = [&](VariableId variable) { return Quoted(network.variables[variable].name); };
  for (const VariableId variable : network.ids()) text += fmt::format("  {};\n", name(variable));
  const JaggedArray<uint32_t> tables_of = TablesByVariable(network);
  for (const VariableId to : network.ids()) {
    if (network.is_markov) {
      for (const VariableId from : MarkovBlanket(network, tables_of, to)) {
        if (from < to) text += fmt::format("  {} -- {};\n", name(from), name(to));
      }
    } else {
      for (const VariableId from : network.Parents(to)) {
        text += fmt::format("  {} -> {};\n", name(from), name(to));
      }
    }
  }
  return text + "}\n";
}

}  // namespace lyceum::inference
