#include "services/core/model_kinds.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "services/core/text.h"

namespace lyceum {
namespace {

struct Entry {
  ModelKind kind;
  std::string_view magic;
  std::string_view noun_and_use;
  std::string_view first_column;  // A handwriting model is a classifier with columns of its own.
};

constexpr std::string_view kReader = "a handwriting model, for 'lyceum handwriting'";
constexpr auto kEntries = std::to_array<Entry>(
    {{ModelKind::kHandwriting, "LYCEUM MODEL\r", kReader, "handwriting outline 0"},
     {ModelKind::kHandwriting, "LYCEUM MODEL\r", kReader, "handwriting ink 0"},
     {ModelKind::kClassifier, "LYCEUM MODEL\r", "a model of a table, for 'lyceum classify'"},
     {ModelKind::kWeather, "LYCEUM WEATHER\r", "a weather model, for 'lyceum weather'"},
     {ModelKind::kCritic, "LYCEUM CRITIC\r", "a critic, for 'lyceum compose'"},
     {ModelKind::kPlayer, "LYCEUM PLAYER\r", "a game's model, for 'lyceum game'"},
     {ModelKind::kGrazer, "LYCEUM GRAZER\r", "a herbivore's model, for 'lyceum terrarium'"}});

}  // namespace

ModelKind KindOfModel(std::string_view bytes) {
  const std::string_view start = bytes.substr(0, kBytesToTellKind);
  for (const Entry& entry : kEntries) {
    if (start.starts_with(entry.magic) && start.find(entry.first_column) != std::string_view::npos)
      return entry.kind;
  }
  return ModelKind::kNone;
}

std::string_view NounAndUse(ModelKind kind) {
  return std::ranges::find(kEntries, kind, &Entry::kind)->noun_and_use;
}

absl::Status CheckSameKind(std::string_view name, ModelKind present, ModelKind coming) {
  if (present == ModelKind::kNone || present == coming) return absl::OkStatus();
  return BadInput("OTHER_KIND_OF_MODEL",
                  fmt::format("'{}' is {}; choose another name, or delete it first",
                              Printable(name), NounAndUse(present)));
}

}  // namespace lyceum
