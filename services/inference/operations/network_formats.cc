#include "services/inference/operations/network_formats.h"

#include <algorithm>

#include "services/inference/formats/writers.h"

namespace lyceum::inference {
namespace {

// An upper bound for any format, in which each row may repeat its parents' longest states.
uint64_t WrittenBytes(const Network& network) {
  constexpr uint64_t kBytesPerNumber = 26;
  uint64_t bytes = 8 * network.MemoryBytes();
  for (const Factor& table : network.tables) {
    if (network.is_markov) break;
    uint64_t row = kBytesPerNumber * table.sizes.back();
    for (const VariableId parent : network.Parents(table.variables.back())) {
      row += 4 + std::ranges::max(network.variables[parent].states, {}, &std::string::size).size();
    }
    bytes += row * (table.values.size() / table.sizes.back());
  }
  return bytes;
}

}  // namespace

absl::StatusOr<const NetworkFormat*> NetworkFormat::Named(std::string_view name) {
  static const std::vector<NetworkFormat> formats = {
      {{"bif"}, WriteBif}, {{"xmlbif"}, WriteXmlBif}, {{"graphviz"}, WriteGraphviz}};
  return FindByName(formats, "format", name);
}

std::string NetworkFormat::WriteIfItFits(const Network& network, Context& context) const {
  return context.FitsInMemory(2 * WrittenBytes(network)) ? write(network) : "";
}

}  // namespace lyceum::inference
