#include "services/worlds/terrarium/value_map.h"

#include <fmt/core.h>

#include "absl/strings/ascii.h"
#include "services/core/diagnostics.h"
#include "services/search/paths/reading.h"

namespace lyceum::terrarium {
namespace {

constexpr size_t kLongestSide = 100;

absl::Status BadScene(Position at, std::string_view message, std::string_view hint = "") {
  Diagnostics diagnostics;
  diagnostics.Error(at, message, hint);
  return diagnostics.ToStatus("INVALID_SCENE");
}

// In either letter case; or else unseen.
char ThingFor(char letter) {
  if (letter == 'x' || letter == kCarnivore) return kCarnivore;
  if (const char small = absl::ascii_tolower(letter); IsHerbivore(small)) return small;
  return letter == kBare || letter == kRock || letter == kPlant ? letter : kUnseen;
}

}  // namespace

absl::StatusOr<Ground> ReadScene(const SourceText& source) {
  std::vector<std::string_view> rows;
  search::LineReader reader(source);
  for (search::Line line; !(line = reader.Next()).text.empty(); rows.push_back(line.text)) {
    if (rows.size() == kLongestSide || line.text.size() > kLongestSide)
      return BadScene(line.at, fmt::format("a scene has at most {0} by {0} cells", kLongestSide));
    for (uint32_t x = 0; x < line.text.size(); ++x) {
      if (ThingFor(line.text[x]) != kUnseen) continue;
      return BadScene({&source, line.at.offset + x}, "this is not a thing in a scene",
                      "use . for bare ground, * a plant, X a carnivore, # a rock, a a herbivore");
    }
    if (!rows.empty() && line.text.size() != rows.front().size()) {
      return BadScene(line.at, fmt::format("this row has {} cells, and the first {}",
                                           line.text.size(), rows.front().size()));
    }
  }
  if (rows.empty()) return BadScene({&source}, "the scene is empty");
  Ground scene(static_cast<int>(rows.front().size()), static_cast<int>(rows.size()), kBare);
  for (int y = 0; y < scene.height(); ++y)
    std::ranges::transform(rows[y], &scene[scene.CellAt({0, y})], ThingFor);
  return scene;
}

Ground ExampleScene() {
  Ground scene(17, 9, kBare);
  scene[scene.CellAt({4, 4})] = kPlant;
  scene[scene.CellAt({12, 4})] = kCarnivore;
  return scene;
}

std::vector<float> MapValues(const Model& model, const Ground& scene) {
  Judge judge(model.network);
  std::vector<float> values;
  for (int y = 0; y < scene.height(); ++y) {
    for (int x = 0; x < scene.width(); ++x)
      values.push_back(judge.ValueOfPlace(scene.SightFrom(scene.CellAt({x, y}))));
  }
  return values;
}

}  // namespace lyceum::terrarium
