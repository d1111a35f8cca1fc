// Strokes as JSON: a value on each line, or one that takes the whole file.
#include <nlohmann/json.hpp>

#include "services/applications/handwriting/formats.h"
#include "services/core/input_limits.h"
#include "services/core/scanner.h"
#include "services/learning/input/cells.h"
#include "services/learning/input/records.h"

namespace lyceum::handwriting {
namespace {

using Json = nlohmann::json;

constexpr size_t kLongestValue = 4 * kMebibyte;

absl::Status Malformed(const std::string& why) { return BadInput("INVALID_DATA", why); }

// [x, y], with anything after those, or {"x": x, "y": y}.
std::optional<Point> PointOf(const Json& value) {
  const bool is_pair = value.is_array() && value.size() >= 2;
  if (!is_pair && !(value.contains("x") && value.contains("y"))) return std::nullopt;
  const Json& x = is_pair ? value[0] : value["x"];
  const Json& y = is_pair ? value[1] : value["y"];
  if (!x.is_number() || !y.is_number()) return std::nullopt;
  return Point{x.get<float>(), y.get<float>()};
}

absl::StatusOr<Character> Parse(const Json& value, Labels labels) {
  const auto misshapen = [] {
    return Malformed(R"(a character is written {"strokes": [[[x, y], [x, y], ...], ...]})");
  };
  const Json& lists = value.contains("strokes") ? value["strokes"] : value;
  if (!lists.is_array()) return misshapen();
  Strokes strokes;
  for (const Json& list : lists) {
    if (!list.is_array()) return misshapen();
    strokes.emplace_back().reserve(list.size());
    for (const Json& each : list) {
      const std::optional<Point> point = PointOf(each);
      if (!point) return misshapen();
      strokes.back().push_back(*point);
    }
  }
  LYCEUM_ASSIGN_OR_RETURN(Character character, CharacterOf(std::move(strokes)));
  if (labels == Labels::kIgnored) return character;
  if (!value.contains("label") || value["label"].is_structured())
    return Malformed(R"(this character needs a "label")");
  const Json& label = value["label"];
  LYCEUM_ASSIGN_OR_RETURN(character.label,
                          LabelOf(label.is_string() ? label.get<std::string>() : label.dump()));
  return character;
}

// One character, or a list of them.
absl::Status Add(std::string_view text, Labels labels, Characters& characters) {
  if (text.size() > kLongestValue)
    return Malformed("a line may have 4 MB; put each character on its own");
  const Json value = Json::parse(text, nullptr, false);
  if (value.is_discarded()) return Malformed("this is not JSON");
  const bool is_list = value.is_array() && !value.empty() && value[0].is_object();
  for (size_t i = 0; i < (is_list ? value.size() : 1); ++i) {
    LYCEUM_ASSIGN_OR_RETURN(characters.emplace_back(), Parse(is_list ? value[i] : value, labels));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Characters> ReadStrokeLines(const SourceText& file, Labels labels,
                                           Context& context) {
  std::string_view text = file.bytes;
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  const bool is_one_value = text.size() <= kLongestValue && Json::accept(text);
  Characters characters;
  absl::Status status;
  const auto add = [&](std::string_view value, uint32_t line) {
    if (!Trimmed(value).empty()) status = Add(value, labels, characters);
    if (!status.ok()) status = Refusal(file, line, MessageOf(status));
    return status.ok() && !context.ShouldStop(value.size()) &&
           HasRoomFor(characters.size(), context);
  };
  if (is_one_value) {
    add(text, 0);
  } else {
    learning::ForEachLine(text, add);
  }
  LYCEUM_RETURN_IF_ERROR(status);
  return characters;
}

}  // namespace lyceum::handwriting
