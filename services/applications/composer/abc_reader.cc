#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "services/applications/composer/abc.h"
#include "services/applications/composer/staff.h"
#include "services/core/diagnostics.h"
#include "services/core/scanner.h"
#include "services/core/text.h"

namespace lyceum::composer {
namespace {

constexpr int kLongestNote = 64 * kTicksPerWhole;

// What fields set.
struct Settings {
  std::string title;
  Key key;
  Metre metre;
  int unit = 0;  // In ticks. Zero until it is given, or follows from the metre.
};

// Where the reader is within a tune.
struct Place {
  bool has_number = false;
  bool is_in_body = false;
  std::optional<std::string> first_voice;
  bool is_other_voice = false;
  std::optional<Chord> chord;
  std::array<std::optional<int>, kSharp> signs;  // The bar's accidentals, by letter.
  int tuplet_notes = 0;
  double tuplet_scale = 1;
  double next_scale = 1;  // After a > or <.
};

class AbcReader {
 public:
  AbcReader(const SourceText& source, Context& context) : source_(source), context_(context) {}

  absl::StatusOr<std::vector<Tune>> Read() {
    std::string_view text = source_.bytes;
    while (!text.empty() && !IsOver()) {
      const size_t end = std::min(text.find_first_of("\r\n"), text.size());
      rest_ = text.substr(0, end);
      text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
      ReadLine();
    }
    EndTune();
    LYCEUM_RETURN_IF_ERROR(diagnostics_.ToStatus("INVALID_ABC"));
    if (!tunes_.empty()) return std::move(tunes_);
    return BadInput("INVALID_ABC",
                    fmt::format("{}: there is no tune; in ABC, the notes follow a line such as K:G",
                                source_.name));
  }

 private:
  bool IsOver() {
    return diagnostics_.has_errors() || context_.ShouldStop(20) ||
           !context_.FitsInMemory(notes_ * 400);
  }

  void Fail(std::string_view message, std::string_view hint = "") {
    const auto offset = static_cast<uint32_t>(rest_.data() - source_.bytes.data());
    if (!diagnostics_.has_errors()) diagnostics_.Error({&source_, offset}, message, hint);
  }

  bool At(std::string_view any) const { return !rest_.empty() && any.find(rest_[0]) != any.npos; }

  bool Accept(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  std::string_view TakeAll(std::string_view any) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_not_of(any));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view TakeUntil(char closer) {
    const std::string_view taken = rest_.substr(0, rest_.find(closer));
    if (taken.size() == rest_.size()) Fail(fmt::format("no {} closes this on its line", closer));
    rest_.remove_prefix(std::min(rest_.size(), taken.size() + 1));
    return taken;
  }

  int TakeNumber(int otherwise) {
    const std::string_view digits = TakeAll("0123456789");
    if (digits.empty()) return otherwise;
    const int number = digits.size() <= 3 ? std::stoi(std::string(digits)) : 0;
    if (number == 0) Fail("a number here must be from 1 to 999");
    return std::max(number, 1);
  }

  bool AtField() const {
    return rest_.size() >= 2 && rest_[1] == ':' && (absl::ascii_isalpha(rest_[0]) || At("+"));
  }

  void ReadLine() {
    Accept(kByteOrderMark);
    TakeAll(" \t");
    if (rest_.empty() && (place_.is_in_body || !place_.has_number)) return EndTune();
    if (AtField() && !rest_.substr(2).starts_with('|'))
      return ReadField(rest_[0], rest_.substr(2, rest_.find('%') - 2));
    // Free text is passed over, but a piece of a tune must not be lost in that way.
    if (!place_.is_in_body && rest_.substr(0, rest_.find('%')).find('|') != rest_.npos)
      return Fail("these bars are in no tune",
                  "a K: line starts a tune, and an empty line ends it");
    while (place_.is_in_body && !rest_.empty() && !At("%") && !IsOver()) ReadSymbol();
  }

  void EndTune() {
    if (std::vector<Bar> bars = std::exchange(staff_, {}).Finish(); !bars.empty()) {
      tunes_.push_back({settings_.title, std::move(bars)});
    } else if (tunes_.empty() && !place_.has_number) {
      file_header_ = {.metre = settings_.metre, .unit = settings_.unit};
    }
    settings_ = file_header_;
    place_ = {};
  }

  void ReadField(char field, std::string_view text) {
    const std::string value(absl::StripAsciiWhitespace(Abbreviate(text, 200)));
    if (field == 'X') {
      EndTune();
      place_.has_number = true;
    } else if (field == 'T' && settings_.title.empty()) {
      settings_.title = value;
    } else if (field == 'V') {
      const std::string voice = value.substr(0, value.find(' '));
      if (!place_.first_voice) place_.first_voice = voice;
      place_.is_other_voice = place_.is_in_body && voice != place_.first_voice;
    } else if (place_.is_other_voice) {
      return;
    } else if (field == 'K') {
      ReadKey(value);
    } else if ((field == 'M' && value != "none") || field == 'L') {
      const std::optional<Metre> fraction = Metre::Parse(value);
      if (!fraction) return Fail("expected a fraction, such as M:6/8 or L:1/8");
      if (field == 'M') settings_.metre = *fraction;
      if (field == 'L') settings_.unit = fraction->bar_ticks();
    }
  }

  void ReadKey(const std::string& value) {
    std::string name;
    for (const absl::string_view word : absl::StrSplit(value, ' ', absl::SkipEmpty())) {
      const bool is_for_typesetting = (word.find('=') != word.npos && word[0] != '=') ||
                                      word == "treble" || word == "bass" || word == "none";
      if (!is_for_typesetting) name.append(word.data(), word.size());
    }
    const std::optional<Key> key = name.empty() ? settings_.key : Key::Parse(name);
    if (!key) {
      return Fail(fmt::format("'{}' is not a key that can be read", Abbreviate(value, 40)),
                  "write a note from A to G, # or b if any, and a mode if any, as in K:G, K:F#m "
                  "or K:Ddor, with at most seven sharps or flats");
    }
    settings_.key = *key;
    place_.is_in_body = true;
    if (settings_.unit == 0) {
      const bool is_short = 4 * settings_.metre.bar_ticks() < 3 * kTicksPerWhole;
      settings_.unit = kTicksPerWhole / (is_short ? 16 : 8);
    }
  }

  void ReadSymbol() {
    if (Accept("\"")) return ReadChordSymbol(TakeUntil('"'));
    if (Accept("[")) return ReadAfterBracket();
    if (place_.is_other_voice) return rest_.remove_prefix(1);
    if (At("|:")) return ReadBarLine();
    if (At("^_=ABCDEFGabcdefg")) {
      const int pitch = TakePitch();
      return Put(pitch, TakeScale());
    }
    if (At("zx")) {
      rest_.remove_prefix(1);
      return Put(std::nullopt, TakeScale());
    }
    if (Accept("(")) return ReadTuplet();
    if (Accept("-")) return staff_.Tie();
    if (Accept("Z")) {
      TakeNumber(1);
    } else if (Accept("{")) {
      TakeUntil('}');
    } else if (Accept("!")) {
      // Alone, it is the older mark for the end of a line.
      if (rest_.find('!') < rest_.find_first_of("| ")) TakeUntil('!');
    } else if (Accept("+")) {
      TakeUntil('+');
    } else if (TakeAll(" \t\\`$)y.~HJLMOPRSTuv").empty() && !Accept("\xC2\xA0")) {
      Fail("this is no note, rest, bar line or ornament of ABC",
           "an empty line must come between a tune and any free text");
    }
  }

  void ReadChordSymbol(std::string_view text) {
    // Any other text in quotes is an annotation.
    if (text.empty() || !absl::ascii_isupper(text[0]) || place_.is_other_voice) return;
    if (const std::optional<Chord> chord = Chord::Parse(text)) place_.chord = chord;
  }

  void ReadAfterBracket() {
    if (AtField()) {
      const std::string_view field = TakeUntil(']');
      return ReadField(field[0], field.substr(2));
    }
    if (place_.is_other_voice || At("|")) return;
    if (At("123456789")) return ReadEnding();
    int top = -1;
    double scale = 0;
    for (TakeAll(" +.~"); At("^_=ABCDEFGabcdefg"); TakeAll(" +.~-")) {
      top = std::max(top, TakePitch());
      const double own = TakeScale();
      if (scale == 0) scale = own;
    }
    if (top < 0) return Fail("expected notes that sound together, such as [CEG]");
    Accept("]");  // Typed collections sometimes lack it.
    Put(top, scale * TakeScale());
  }

  void ReadEnding() {
    if (TakeAll("0123456789,-").starts_with('1')) staff_.StartFirstEnding();
  }

  void ReadBarLine() {
    const std::string_view line = TakeAll("|:]");
    staff_.EndBar();
    place_.signs = {};
    if (line.starts_with(':')) staff_.Repeat();
    if (line.ends_with(':') || line.starts_with("||") || line.ends_with(']'))
      staff_.StartSection(line.ends_with(':'));
    if (At("123456789")) ReadEnding();
  }

  // Without a number, the bracket opens a slur.
  void ReadTuplet() {
    if (!At("23456789")) return;
    const int notes = TakeNumber(3);
    const bool takes_three = notes == 2 || notes == 4 || notes == 8 ||
                             (notes != 3 && notes != 6 && settings_.metre.is_compound());
    const int usual = takes_three ? 3 : 2;
    place_.tuplet_scale = static_cast<double>(Accept(":") ? TakeNumber(usual) : usual) / notes;
    place_.tuplet_notes = Accept(":") ? TakeNumber(notes) : notes;
  }

  int TakePitch() {
    const std::string_view signs = TakeAll("^_=");
    const std::optional<int> natural = rest_.empty() ? std::nullopt : NaturalNamed(rest_[0]);
    if (!natural || signs.size() > 2) {
      Fail("expected a note after the accidental");
      return 0;
    }
    std::optional<int>& sharps = place_.signs[*natural + 1];
    if (!signs.empty()) sharps = std::ranges::count(signs, '^') - std::ranges::count(signs, '_');
    const int name = sharps ? *natural + kSharp * *sharps : settings_.key.Signed(*natural);
    int64_t octave = absl::ascii_islower(rest_[0]) ? 1 : 0;
    rest_.remove_prefix(1);
    for (const char mark : TakeAll(",'")) octave += mark == ',' ? -1 : 1;
    if (std::abs(octave) <= 4) return MiddlePitchOf(name) + kOctave * static_cast<int>(octave);
    Fail("this note is over four octaves from the middle one");
    return 0;
  }

  double TakeScale() {
    double scale = TakeNumber(1);
    while (Accept("/")) scale /= TakeNumber(2);
    return scale;
  }

  void Put(std::optional<int> pitch, double scale) {
    scale *= std::exchange(place_.next_scale, 1);
    TakeAll(" )");
    if (const std::string_view broken = TakeAll("<>"); !broken.empty()) {
      const double shorter = std::pow(0.5, broken.size());
      scale *= broken[0] == '<' ? shorter : 2 - shorter;
      place_.next_scale = broken[0] == '<' ? 2 - shorter : shorter;
    }
    if (place_.tuplet_notes > 0) {
      --place_.tuplet_notes;
      scale *= place_.tuplet_scale;
    }
    const double ticks = std::round(scale * settings_.unit);
    if (ticks < 1 || ticks + staff_.filled() > kLongestNote)
      return Fail("this note is too short, or it or its bar is longer than 64 whole notes");
    ++notes_;
    staff_.Add(settings_.key, settings_.metre, static_cast<int>(ticks), pitch, place_.chord);
  }

  const SourceText& source_;
  Context& context_;
  Diagnostics diagnostics_;
  std::string_view rest_;  // Of the line.
  Settings file_header_;
  Settings settings_;
  Place place_;
  Staff staff_;
  std::vector<Tune> tunes_;
  uint64_t notes_ = 0;
};

}  // namespace

absl::StatusOr<std::vector<Tune>> ReadAbc(const SourceText& source, Context& context) {
  return AbcReader(source, context).Read();
}

}  // namespace lyceum::composer
