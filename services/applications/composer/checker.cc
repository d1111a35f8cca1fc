#include "services/applications/composer/checker.h"

#include <algorithm>

namespace lyceum::composer {
namespace {

bool IsInChord(const Note& note) { return note.chord && note.chord->Tones()[note.pitch % kOctave]; }

std::string_view BrokenInBar(const Bar& bar, const Brief& brief) {
  int filled = 0;
  for (const Note& note : bar.notes) {
    if (note.onset != filled) return "metre";
    filled += note.length;
    if (!note.chord || note.chord != bar.notes[0].chord) return "progression";
    if (note.pitch < brief.lowest || note.pitch > brief.highest) return "range";
    if (IsInChord(note)) continue;
    if (!brief.key.Scale()[note.pitch % kOctave]) return "key";
    if (brief.metre.IsStrong(note.onset)) return "harmony";
  }
  if (bar.key != brief.key) return "key";
  return bar.metre == brief.metre && filled == brief.metre.bar_ticks() ? "" : "metre";
}

std::string_view BrokenInLine(const std::vector<Note>& notes, const Brief& brief) {
  for (size_t i = 1; i < notes.size(); ++i) {
    const int in = notes[i].pitch - notes[i - 1].pitch;
    if (std::abs(in) > brief.max_leap || std::abs(in) == kTritone) return "leaps";
    const bool is_step = in != 0 && std::abs(in) <= kWidestStep;
    if (!is_step && !(IsInChord(notes[i - 1]) && IsInChord(notes[i]))) return "harmony";
    if (i + 1 == notes.size()) break;
    const int out = notes[i + 1].pitch - notes[i].pitch;
    if (in == 0 && out == 0) return "leaps";
    const int back = in > 0 ? -out : out;
    if (std::abs(in) > kWidestThird && (back < 1 || back > kWidestThird)) return "leaps";
  }
  return "";
}

std::string_view BrokenInChords(const Tune& tune, const Brief& brief) {
  std::vector<int> degrees;
  for (size_t i = 0; i < tune.bars.size(); ++i) {
    const std::optional<Chord>& chord = tune.bars[i].notes[0].chord;
    if (!brief.chords.empty()) {
      if (chord != brief.chords[i]) return "progression";
      continue;
    }
    for (const int degree :
         i == 0 ? std::vector{kTonic} : SuccessorsOf(degrees[i - 1], brief.key)) {
      if (chord == brief.key.TriadOn(degree)) degrees.push_back(degree);
    }
    if (degrees.size() == i) return "progression";
    if ((i + 1) % brief.phrase_bars != 0) continue;
    const bool is_sound = brief.form[i / brief.phrase_bars] == brief.form.back()
                              ? degrees[i - 1] == brief.cadence && degrees[i] == kTonic
                              : degrees[i] == kDominant;
    if (!is_sound) return "cadence";
  }
  return "";
}

}  // namespace

std::string_view BrokenRule(const Tune& tune, const Brief& brief) {
  if (tune.bars.size() != brief.bar_count()) return "form";
  std::vector<Note> notes;
  for (size_t i = 0; i < tune.bars.size(); ++i) {
    const Bar& bar = tune.bars[i];
    if (const std::string_view rule = BrokenInBar(bar, brief); !rule.empty()) return rule;
    if (bar != tune.bars[brief.OriginalOf(i)]) return "form";
    if ((i + 1) % brief.phrase_bars == 0 && !IsInChord(bar.notes.back())) return "cadence";
    notes.insert(notes.end(), bar.notes.begin(), bar.notes.end());
  }
  const Note& last = notes.back();
  if (last.chord && last.chord->root == brief.key.tonic &&
      last.pitch % kOctave != PitchClassOf(brief.key.tonic))
    return "cadence";
  const std::string_view rule = BrokenInChords(tune, brief);
  return rule.empty() ? BrokenInLine(notes, brief) : rule;
}

}  // namespace lyceum::composer
