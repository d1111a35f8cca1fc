#include "services/games/training/compiled_model.h"

#include <fmt/core.h>

#include "services/core/text.h"

namespace lyceum::games {
namespace {

bool Fits(const learning::NetworkShape& shape, const TrainingEntry& entry,
          const Encoding& encoding) {
  const std::span<const size_t> hidden = std::span(shape.sizes).subspan(1, shape.sizes.size() - 2);
  const learning::NetworkShape wanted = ShapeFor(entry, encoding, hidden);
  return !hidden.empty() && hidden.size() <= kMostHiddenLayers &&
         std::ranges::max(hidden) <= kMostUnits && shape.sizes == wanted.sizes &&
         shape.hidden == wanted.hidden && shape.output == wanted.output;
}

}  // namespace

size_t CompiledModel::MemoryBytes() const {
  size_t bytes = 0;
  for (const learning::QuantisedNetwork& network : networks) bytes += network.MemoryBytes();
  return bytes;
}

absl::Status CheckGame(std::string_view of_model, std::string_view wanted) {
  if (of_model == wanted) return absl::OkStatus();
  return BadInput("INVALID_MODEL",
                  fmt::format("the model plays {}, not {}", Abbreviate(of_model, 40), wanted));
}

learning::NetworkShape ShapeFor(const TrainingEntry& entry, const Encoding& encoding,
                                std::span<const uint64_t> hidden_layers) {
  learning::NetworkShape shape{{InputCount(encoding.features)}};
  for (const uint64_t units : hidden_layers) shape.sizes.push_back(units);
  shape.sizes.push_back(entry.payoffs.size());
  return shape;
}

absl::StatusOr<CompiledModel> Compile(const Model& model, const TrainingEntry& entry) {
  LYCEUM_ASSIGN_OR_RETURN(const Encoding* encoding,
                          FindByName(entry.encodings, "encoding", model.encoding));
  const auto fits = [&](const learning::Network& network) {
    return Fits(network.shape(), entry, *encoding);
  };
  if (model.networks.size() != entry.phases || !std::ranges::all_of(model.networks, fits))
    return BadInput("INVALID_MODEL", "the model's networks do not fit its game and encoding");
  CompiledModel compiled{model.game, static_cast<size_t>(encoding - entry.encodings.data())};
  for (const learning::Network& network : model.networks)
    compiled.networks.emplace_back(network, encoding->features);
  return compiled;
}

CompiledModel CompileShipped(std::string_view game, const TrainingEntry& entry) {
  if (const absl::StatusOr<Model> model = LoadModel({"", std::string(entry.shipped)}); model.ok()) {
    if (absl::StatusOr<CompiledModel> compiled = Compile(*model, entry); compiled.ok())
      return *std::move(compiled);
  }
  const Encoding& encoding = entry.encodings.front();
  const learning::Network blank(ShapeFor(entry, encoding, std::array<uint64_t, 1>{1}));
  return {std::string(game), 0,
          std::vector(entry.phases, learning::QuantisedNetwork(blank, encoding.features))};
}

ModelRunner::ModelRunner(const CompiledModel& model) {
  evaluators_.reserve(2 * model.networks.size());
  for (size_t i = 0; i < 2 * model.networks.size(); ++i)
    evaluators_.emplace_back(model.networks[i / 2]);
}

}  // namespace lyceum::games
