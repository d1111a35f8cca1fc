#include "services/applications/handwriting/characters.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "services/applications/handwriting/formats.h"
#include "services/core/scanner.h"
#include "services/core/text.h"
#include "services/learning/input/cells.h"
#include "services/learning/input/records.h"

namespace lyceum::handwriting {
namespace {

// A line for each character from the blank on: a number of five places, a count of three, and then
// pairs of letters that stand for coordinates. The first pair is the margins, and " R" lifts the
// pen.
Characters ReadHersheyFont(std::string_view text) {
  constexpr size_t kFirstPoint = 10;
  Characters glyphs;
  learning::ForEachLine(text, [&](std::string_view line, uint32_t number) {
    const size_t label = kAlphabet.find(static_cast<char>(' ' + number - 1));
    if (label == std::string_view::npos) return true;
    Strokes strokes(1);
    for (size_t i = kFirstPoint; i + 1 < line.size(); i += 2) {
      if (line[i] == ' ') {
        strokes.emplace_back();
      } else {
        strokes.back().push_back({static_cast<float>(line[i]), static_cast<float>(line[i + 1])});
      }
    }
    glyphs.push_back({.label = label, .picture = Draw(strokes), .strokes = std::move(strokes)});
    return kAlphabet[label] != kAlphabet.back();
  });
  return glyphs;
}

absl::StatusOr<Characters> ReadAnyFormat(const SourceText& file, Labels labels, Context& context,
                                         const SourceText* idx_labels) {
  std::string_view text = file.bytes;
  if (text.starts_with("\x89PNG")) {
    if (labels == Labels::kRequired)
      return Refusal(file, 0, "a picture has no label; to teach it, say what it shows with --as");
    LYCEUM_ASSIGN_OR_RETURN(const Picture picture, ReadPng(file, context));
    return Characters{{.picture = picture}};
  }
  for (const std::string_view magic : {"\xFF\xD8\xFF", "GIF8", "RIFF", "%PDF", "<svg", "<?xml"}) {
    if (text.starts_with(magic)) return Refusal(file, 0, "save this picture as a PNG");
  }
  // A font starts with its blank.
  if (text.size() > 10 && text.substr(5, 5) == "  1JZ") return ReadHersheyFont(text);
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  text = Trimmed(text);
  if (text.starts_with('{') || text.starts_with('[')) return ReadStrokeLines(file, labels, context);
  return ReadPixelRows(file, idx_labels, labels, context);
}

}  // namespace

absl::Status Refusal(const SourceText& file, uint32_t line, std::string_view message) {
  return BadInput("INVALID_DATA", line == 0 ? fmt::format("{}: {}", file.name, message)
                                            : fmt::format("{}:{}: {}", file.name, line, message));
}

bool HasRoomFor(size_t characters, Context& context) {
  constexpr size_t kBytesEach = 6000;  // With its strokes, and its inputs to a network.
  constexpr size_t kEffortEach = 2000;
  return context.FitsInMemory(characters * kBytesEach) && !context.ShouldStop(kEffortEach);
}

absl::StatusOr<uint32_t> LabelOf(std::string_view text) {
  text = Trimmed(text);
  const size_t label =
      text.size() == 1 ? kAlphabet.find(absl::ascii_toupper(text[0])) : std::string_view::npos;
  if (label != std::string_view::npos) return label;
  return BadInput("INVALID_DATA",
                  fmt::format("a label is one of 0-9 and A-Z, not '{}'", Abbreviate(text, 20)));
}

absl::StatusOr<Character> CharacterOf(Strokes strokes) {
  constexpr float kFarthest = 1e12F;
  const auto is_sound = [](Point at) { return std::abs(at.x) + std::abs(at.y) <= kFarthest; };
  for (const Stroke& stroke : strokes) {
    if (!std::ranges::all_of(stroke, is_sound))
      return BadInput("INVALID_DATA", "a coordinate must be a number within 1e12");
  }
  std::erase(strokes, Stroke());
  return Character{.picture = Draw(strokes), .strokes = std::move(strokes)};
}

absl::StatusOr<Characters> ReadCharacters(const SourceText& file, Labels labels, Context& context,
                                          const SourceText* idx_labels) {
  LYCEUM_ASSIGN_OR_RETURN(Characters characters, ReadAnyFormat(file, labels, context, idx_labels));
  if (characters.empty() && !context.stopped()) return Refusal(file, 0, "it has no characters");
  return characters;
}

}  // namespace lyceum::handwriting
