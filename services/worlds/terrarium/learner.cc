#include "services/worlds/terrarium/learner.h"

#include "services/core/file_frame.h"
#include "services/learning/neural/network_archive.h"

namespace lyceum::terrarium {
namespace {

constexpr FileFrame kFrame{.magic = "LYCEUM GRAZER\r\n\x1a",
                           .format = 1,
                           .reason = "INVALID_MODEL",
                           .noun = "herbivore's model",
                           .maker = "lyceum terrarium train"};

constexpr float kBlocked = -1;

bool FitsAHerbivore(const learning::NetworkShape& shape) {
  const std::vector<size_t>& sizes = shape.sizes;
  return sizes.size() == 3 && sizes[0] == kInputCount && sizes[1] <= kMostHiddenUnits &&
         (sizes[2] == 1 || sizes[2] == kMoveCount) &&
         shape.output == learning::Activation::kSigmoid;
}

}  // namespace

std::string SaveModel(const Model& model) {
  learning::ArchiveWriter writer;
  writer.Put(model.steps);
  SaveNetwork(model.network, writer);
  return kFrame.Around(writer.bytes());
}

absl::StatusOr<Model> LoadModel(const SourceText& file) {
  LYCEUM_ASSIGN_OR_RETURN(const std::string_view body, kFrame.BodyOf(file));
  learning::ArchiveReader reader(body);
  const auto steps = reader.Get<uint64_t>();
  std::optional<learning::Network> network = LoadNetwork(reader);
  if (!network || !reader.at_end() || !FitsAHerbivore(network->shape()))
    return kFrame.Refusal(file, "its network is not a herbivore's");
  return Model{*std::move(network), steps};
}

std::span<const uint32_t> Judge::InputsFor(const Sight& sight, Move move) {
  const Offset centre = kSteps[values_moves_ ? kStay : move];
  ones_.clear();
  uint32_t cell = 0;
  for (int y = -kViewRange; y <= kViewRange; ++y) {
    for (int x = -kViewRange; x <= kViewRange; ++x, ++cell) {
      const Offset at = centre + Offset{x, y};
      const char thing = sight[at];
      if (thing == kBare || (at == Offset() && IsHerbivore(thing))) continue;
      ones_.push_back(cell + kViewCells * (thing == kPlant ? 0 : thing == kCarnivore ? 1 : 2));
    }
  }
  return ones_;
}

std::array<float, kMoveCount> Judge::ValuesOfMoves(const Sight& sight) {
  std::array<float, kMoveCount> values{};
  if (values_moves_)
    std::ranges::copy(evaluator_.EvaluateSparse(InputsFor(sight, kStay)), values.begin());
  for (Move move = 0; move < kMoveCount; ++move) {
    if (move != kStay && !IsOpenToHerbivores(sight[kSteps[move]])) {
      values[move] = kBlocked;
    } else if (!values_moves_) {
      values[move] = evaluator_.EvaluateSparse(InputsFor(sight, move))[0];
    }
  }
  return values;
}

Judge::Choice Judge::Choose(const Sight& sight, Move heading, Random& random) {
  // Smaller differences are noise, and a herbivore that followed them would walk in circles.
  constexpr float kIndifference = 0.01F;
  const std::array<float, kMoveCount> values = ValuesOfMoves(sight);
  const auto best = static_cast<Move>(std::ranges::max_element(values) - values.begin());
  const Move onward = Wander(sight, heading, random, IsOpenToHerbivores);
  const Move move = values[onward] + kIndifference >= values[best] ? onward : best;
  return {move, values[move]};
}

float Judge::ValueOfPlace(const Sight& sight) {
  if (!values_moves_) return evaluator_.EvaluateSparse(InputsFor(sight, kStay))[0];
  float sum = 0;
  for (Move move = 0; move < kStay; ++move)
    sum += evaluator_.EvaluateSparse(InputsFor(sight.From(kSteps[Turned(move, 4)]), move))[move];
  return sum / kStay;
}

}  // namespace lyceum::terrarium
