#include <fmt/core.h>

#include <array>
#include <numeric>

#include "absl/strings/ascii.h"
#include "services/applications/composer/abc.h"

namespace lyceum::composer {
namespace {

constexpr int kUnit = kTicksPerWhole / 8;
constexpr size_t kBarsPerLine = 4;

int NameOf(const Note& note, const Key& key) {
  for (const int name : note.chord ? note.chord->Names() : std::vector<int>()) {
    if (PitchClassOf(name) == note.pitch % kOctave && std::abs(SharpsOf(name)) <= 2) return name;
  }
  const int flattest = key.signature() - 3;
  return flattest + Modulo(7 * note.pitch - flattest, kOctave);
}

void WriteBar(const Bar& bar, std::string& text) {
  constexpr auto kSigns = std::to_array({"__", "_", "=", "^", "^^"});
  // Programs differ on whether a sign reaches other octaves, so once a letter has had one, it keeps
  // getting them.
  std::bitset<kSharp> has_had_sign;
  for (const Note& note : bar.notes) {
    if (note.onset % bar.metre.beat_ticks() == 0) text += ' ';
    if (note.onset == 0 && note.chord) text += fmt::format("\"{}\"", note.chord->Text());
    const int name = NameOf(note, bar.key);
    if (name != bar.key.Signed(name)) has_had_sign.set(Modulo(name, kSharp));
    if (has_had_sign[Modulo(name, kSharp)]) text += kSigns[SharpsOf(name) + 2];
    const int octave = (note.pitch - MiddlePitchOf(name)) / kOctave;
    text += octave > 0 ? absl::ascii_tolower(LetterOf(name)) : LetterOf(name);
    text.append(octave > 0 ? octave - 1 : -octave, octave > 0 ? '\'' : ',');
    const int common = std::gcd(note.length, kUnit);
    if (note.length != common) text += std::to_string(note.length / common);
    if (kUnit != common) text += fmt::format("/{}", kUnit / common);
  }
}

}  // namespace

std::string WriteAbc(const Tune& tune, size_t number, int tempo) {
  const Metre metre = tune.bars[0].metre;
  std::string text = fmt::format("X:{}\nT:{}\nM:{}/{}\nL:1/8\nQ:{}/{}={}\nK:{}\n", number,
                                 tune.title, metre.count, metre.unit, metre.is_compound() ? 3 : 1,
                                 metre.unit, tempo, tune.bars[0].key.Text());
  for (size_t i = 0; i < tune.bars.size(); ++i) {
    const size_t start = text.size();
    WriteBar(tune.bars[i], text);
    if (i % kBarsPerLine == 0) text.erase(start, 1);
    text += i + 1 == tune.bars.size() ? " |]\n" : (i + 1) % kBarsPerLine == 0 ? " |\n" : " |";
  }
  return text;
}

}  // namespace lyceum::composer
