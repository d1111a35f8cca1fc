#include "services/games/training/model.h"

#include "services/core/file_frame.h"
#include "services/learning/neural/network_archive.h"

namespace lyceum::games {
namespace {

constexpr FileFrame kFrame{.magic = "LYCEUM PLAYER\r\n\x1a",
                           .format = 1,
                           .reason = "INVALID_MODEL",
                           .noun = "game model",
                           .maker = "lyceum game train"};

}  // namespace

std::string SaveModel(const Model& model) {
  learning::ArchiveWriter writer;
  writer.PutArray(model.game);
  writer.PutArray(model.encoding);
  std::vector<std::string> words;
  for (const auto& [name, value] : model.options) words.insert(words.end(), {name, value});
  writer.PutStrings(words);
  writer.Put(model.seed);
  writer.Put(model.games);
  writer.PutArray(model.curve);
  writer.Put<uint64_t>(model.networks.size());
  for (const learning::Network& network : model.networks) SaveNetwork(network, writer);
  return kFrame.Around(writer.bytes());
}

absl::StatusOr<Model> LoadModel(const SourceText& file) {
  constexpr size_t kMostPhases = 64;
  LYCEUM_ASSIGN_OR_RETURN(const std::string_view body, kFrame.BodyOf(file));
  learning::ArchiveReader reader(body);
  Model model{.game = reader.GetString(), .encoding = reader.GetString()};
  const std::vector<std::string> words = reader.GetStrings();
  for (size_t i = 0; i + 1 < words.size(); i += 2) model.options[words[i]] = words[i + 1];
  model.seed = reader.Get<uint64_t>();
  model.games = reader.Get<uint64_t>();
  model.curve = reader.GetArray<CurvePoint>();
  const size_t phases = reader.GetCount();
  while (reader.Require(phases > 0 && phases <= kMostPhases) && model.networks.size() < phases) {
    if (std::optional<learning::Network> network = LoadNetwork(reader))
      model.networks.push_back(*std::move(network));
  }
  if (!reader.ok() || !reader.at_end())
    return kFrame.Refusal(file, "the parts of the model do not fit together");
  return model;
}

}  // namespace lyceum::games
