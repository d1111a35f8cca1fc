#include "services/applications/composer/music.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"

namespace lyceum::composer {
namespace {

struct ChordKind {
  std::string_view suffix;
  std::string_view synonym;
  std::array<int, 3> fifths;  // Of the other notes, from the root. Zero is none.
};

constexpr auto kChordKinds = std::to_array<ChordKind>({{"", "maj", {4, 1}},
                                                       {"m", "min", {-3, 1}},
                                                       {"dim", "d", {-3, -6}},
                                                       {"aug", "a", {4, 8}},
                                                       {"7", "7b9", {4, 1, -2}},
                                                       {"m7", "min7", {-3, 1, -2}},
                                                       {"maj7", "M7", {4, 1, 5}},
                                                       {"aug7", "a7", {4, 8, -2}},
                                                       {"6", "maj6", {4, 1, 3}},
                                                       {"m6", "min6", {-3, 1, 3}},
                                                       {"sus4", "sus", {-1, 1}}});

constexpr auto kModes = std::to_array<std::pair<std::string_view, int>>({{"", Key::kMajor},
                                                                         {"m", Key::kMinor},
                                                                         {"lydian", -1},
                                                                         {"mixolydian", 1},
                                                                         {"dorian", 2},
                                                                         {"phrygian", 4},
                                                                         {"locrian", 5},
                                                                         {"major", Key::kMajor},
                                                                         {"ionian", Key::kMajor},
                                                                         {"minor", Key::kMinor},
                                                                         {"aeolian", Key::kMinor}});

std::string Spell(int name) {
  const int sharps = SharpsOf(name);
  return std::string(1, LetterOf(name)).append(std::abs(sharps), sharps > 0 ? '#' : 'b');
}

std::string WithoutBlanks(std::string_view text) {
  std::string kept(text);
  std::erase_if(kept, absl::ascii_isspace);
  return kept;
}

}  // namespace

std::optional<int> NaturalNamed(char letter) {
  const size_t place = std::string_view("FCGDAEB").find(absl::ascii_toupper(letter));
  if (place == std::string_view::npos) return std::nullopt;
  return static_cast<int>(place) - 1;
}

std::optional<int> TakeName(std::string_view& text) {
  const std::optional<int> natural = text.empty() ? std::nullopt : NaturalNamed(text[0]);
  if (!natural) return std::nullopt;
  text.remove_prefix(1);
  for (const std::string_view sign : {"#", "♯", "b", "♭"}) {
    if (!text.starts_with(sign)) continue;
    text.remove_prefix(sign.size());
    return *natural + (sign == "#" || sign == "♯" ? kSharp : -kSharp);
  }
  return natural;
}

std::optional<Chord> Chord::Parse(std::string_view text) {
  text = text.substr(0, text.find('/'));
  const std::optional<int> root = TakeName(text);
  return root ? On(*root, text) : std::nullopt;
}

std::optional<Chord> Chord::On(int root, std::string_view kind) {
  for (int i = 0; i < std::ssize(kChordKinds); ++i) {
    if (kind == kChordKinds[i].suffix || kind == kChordKinds[i].synonym) return Chord{root, i};
  }
  return std::nullopt;
}

std::string Chord::Text() const { return Spell(root).append(kChordKinds[kind].suffix); }

std::vector<int> Chord::Names() const {
  std::vector<int> names = {root};
  for (const int fifths : kChordKinds[kind].fifths) {
    if (fifths != 0) names.push_back(root + fifths);
  }
  return names;
}

PitchClasses Chord::Tones() const {
  PitchClasses tones;
  for (const int fifths : kChordKinds[kind].fifths) tones.set(PitchClassOf(root + fifths));
  return tones.set(PitchClassOf(root));
}

std::optional<Key> Key::Parse(std::string_view text) {
  const std::string packed = WithoutBlanks(text);
  text = packed;
  const std::optional<int> tonic = TakeName(text);
  if (!tonic) return std::nullopt;
  const std::string given = absl::AsciiStrToLower(std::string(text));
  for (const auto& [name, mode] : kModes) {
    const bool matches = given == name || (given.size() >= 3 && name.starts_with(given));
    if (matches && std::abs(*tonic - mode) <= kSharp) return Key{*tonic, mode};
  }
  return std::nullopt;
}

std::string Key::Text() const {
  const auto named = std::ranges::find(kModes, mode, &std::pair<std::string_view, int>::second);
  return Spell(tonic).append(named->first.substr(0, 3));
}

PitchClasses Key::Scale() const {
  PitchClasses scale;
  for (int name = signature() - 1; name <= signature() + 5; ++name) scale.set(PitchClassOf(name));
  return scale;
}

Chord Key::TriadOn(int degree) const {
  const int root = NameOfDegree(degree);
  const int place = root - signature();
  const bool is_major = place <= 1 || (mode == kMinor && root == tonic + 1);
  return Chord::On(root, is_major ? "" : place == 5 ? "dim" : "m").value_or(Chord());
}

std::optional<Metre> Metre::Parse(std::string_view text) {
  const std::string packed = WithoutBlanks(text);
  if (packed == "C") return Metre{4, 4};
  if (packed == "C|") return Metre{2, 2};
  const size_t slash = packed.find('/');
  Metre metre;
  const bool is_sound = slash != std::string::npos &&
                        absl::SimpleAtoi(packed.substr(0, slash), &metre.count) &&
                        absl::SimpleAtoi(packed.substr(slash + 1), &metre.unit) &&
                        metre.count >= 1 && metre.count <= 32 && metre.unit <= 32 &&
                        metre.unit >= 1 && std::has_single_bit(static_cast<unsigned>(metre.unit));
  return is_sound ? std::optional(metre) : std::nullopt;
}

}  // namespace lyceum::composer
