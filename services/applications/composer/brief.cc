#include "services/applications/composer/brief.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "services/core/text.h"

namespace lyceum::composer {
namespace {

constexpr size_t kMaxPhrases = 16;

absl::Status Refusal(const std::string& why) { return BadInput("INVALID_BRIEF", why); }

absl::Status Unreadable(std::string_view what, std::string_view text, std::string_view wanted) {
  return Refusal(fmt::format("'{}' is no {}; give {}", Abbreviate(text, 40), what, wanted));
}

std::vector<std::string> WordsOf(const std::string& text) {
  return absl::StrSplit(text, absl::ByAnyChar(" \t\r\n,;|-"), absl::SkipEmpty());
}

template <typename Number>
absl::Status ReadNumber(std::string_view what, uint32_t given, uint32_t least, uint32_t most,
                        Number& number) {
  if (given == 0) return absl::OkStatus();
  if (given < least || given > most)
    return Refusal(fmt::format("{} must be from {} to {}, not {}", what, least, most, given));
  number = given;
  return absl::OkStatus();
}

// Capitals are major and small letters minor.
std::optional<Chord> ChordOfNumeral(std::string_view word, const Key& key) {
  constexpr auto kNumerals = std::to_array({"i", "ii", "iii", "iv", "v", "vi", "vii"});
  const std::string numeral(word.substr(0, word.find_first_not_of("IViv")));
  const auto found = std::ranges::find(kNumerals, absl::AsciiStrToLower(numeral));
  if (found == kNumerals.end()) return std::nullopt;
  std::string kind(word.substr(numeral.size()));
  if (kind == "o" || kind == "°") kind = "dim";
  if (kind != "dim" && absl::ascii_islower(numeral[0])) kind.insert(kind.begin(), 'm');
  return Chord::On(key.NameOfDegree(static_cast<int>(found - kNumerals.begin())), kind);
}

absl::Status ReadChords(const BriefText& text, Brief& brief) {
  const std::string cadence = absl::AsciiStrToLower(text.cadence);
  if (cadence == "plagal") {
    brief.cadence = kSubdominant;
  } else if (!cadence.empty() && cadence != "perfect") {
    return Unreadable("cadence", cadence, "perfect or plagal");
  }
  const std::vector<std::string> words = WordsOf(text.chords);
  if (words.empty()) {
    if (brief.key.mode == Key::kMajor || brief.key.mode == Key::kMinor) return absl::OkStatus();
    return Refusal("the composer chooses chords in major and minor keys; for a mode, give them");
  }
  if (!cadence.empty()) return Refusal("the chords have their own cadence; give one or the other");
  if (brief.bar_count() % words.size() != 0) {
    return Refusal(fmt::format("{} do not fill {} bars evenly, at one to a bar",
                               Counted(words.size(), "chord"), brief.bar_count()));
  }
  for (size_t bar = 0; bar < brief.bar_count(); ++bar) {
    const std::string& word = words[bar % words.size()];
    std::optional<Chord> chord = ChordOfNumeral(word, brief.key);
    if (!chord) chord = Chord::Parse(word);
    if (!chord) return Unreadable("chord", word, "numerals such as I vi V7, or names such as Am");
    brief.chords.push_back(*chord);
    if (*chord == brief.chords[brief.OriginalOf(bar)]) continue;
    return Refusal(
        fmt::format("in the form {}, bar {} repeats bar {}, but their chords differ; give a form "
                    "that fits the chords",
                    brief.form, bar + 1, brief.OriginalOf(bar) + 1));
  }
  return absl::OkStatus();
}

std::optional<int> PitchNamed(std::string_view text) {
  const std::optional<int> name = TakeName(text);
  if (!name || text.size() != 1 || text[0] < '2' || text[0] > '7') return std::nullopt;
  return MiddlePitchOf(*name) + kOctave * (text[0] - '4');
}

absl::Status ReadRange(const std::string& text, Brief& brief) {
  if (text.empty()) return absl::OkStatus();
  const std::vector<std::string> ends = WordsOf(text);
  const std::optional<int> lowest = ends.size() == 2 ? PitchNamed(ends[0]) : std::nullopt;
  const std::optional<int> highest = ends.size() == 2 ? PitchNamed(ends[1]) : std::nullopt;
  if (!lowest || !highest)
    return Unreadable("range", text, "two notes in octaves 2 to 7, such as C4-G5");
  std::tie(brief.lowest, brief.highest) = std::minmax(*lowest, *highest);
  const int tonic = brief.lowest + Modulo(PitchClassOf(brief.key.tonic) - brief.lowest, kOctave);
  if (brief.highest - brief.lowest >= 7 && tonic <= brief.highest) return absl::OkStatus();
  return Refusal("the range must span a fifth or more, and hold the key's tonic");
}

}  // namespace

absl::StatusOr<Brief> Brief::Parse(const BriefText& text) {
  Brief brief;
  const std::optional<Key> key = text.key.empty() ? Key() : Key::Parse(text.key);
  if (!key) return Unreadable("key", text.key, "one with up to 7 sharps or flats, such as G or Em");
  brief.key = *key;
  const std::optional<Metre> metre = text.metre.empty() ? Metre() : Metre::Parse(text.metre);
  if (!metre || metre->beats() < 2 || metre->beats() > 7 || metre->unit < 2 || metre->unit > 8)
    return Unreadable("metre that the composer has", text.metre, "2 to 7 beats, as in 3/4 or 6/8");
  brief.metre = *metre;
  if (!text.form.empty()) brief.form = absl::AsciiStrToUpper(text.form);
  std::erase_if(brief.form, [](char letter) { return letter == ' ' || letter == '-'; });
  if (brief.form.empty() || brief.form.size() > kMaxPhrases ||
      !std::ranges::all_of(brief.form, absl::ascii_isupper))
    return Unreadable("form", text.form, "a letter for each of up to 16 phrases, such as AABA");
  LYCEUM_RETURN_IF_ERROR(
      ReadNumber("the bars of a phrase", text.phrase_bars, 3, 16, brief.phrase_bars));
  LYCEUM_RETURN_IF_ERROR(
      ReadNumber("the widest leap, in semitones,", text.max_leap, 2, kOctave, brief.max_leap));
  LYCEUM_RETURN_IF_ERROR(ReadNumber("the tempo", text.tempo, 30, 300, brief.tempo));
  LYCEUM_RETURN_IF_ERROR(ReadRange(text.range, brief));
  LYCEUM_RETURN_IF_ERROR(ReadChords(text, brief));
  return brief;
}

const std::vector<int>& SuccessorsOf(int degree, const Key& key) {
  using Table = std::array<std::vector<int>, 7>;
  static const Table major = {{{0, 1, 2, 3, 4, 5}, {4}, {3, 5}, {0, 1, 4}, {0, 5}, {1, 3, 4}, {}}};
  static const Table minor = {
      {{0, 2, 3, 4, 5, 6}, {}, {3, 5, 6}, {0, 4, 6}, {0, 5}, {2, 3, 4, 6}, {0, 2}}};
  return (key.mode == Key::kMinor ? minor : major)[degree];
}

}  // namespace lyceum::composer
