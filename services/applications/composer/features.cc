#include "services/applications/composer/features.h"

#include <algorithm>
#include <set>

namespace lyceum::composer {
namespace {

constexpr int kFifth = 7;

// Each feature is a mean, and zero if there is nothing to take it over.
class Means {
 public:
  void Add(Feature feature, double value, double weight = 1) {
    sums_[feature] += weight * value;
    weights_[feature] += weight;
  }

  Features Result() const {
    Features features{};
    for (size_t i = 0; i < kFeatureCount; ++i)
      features[i] = weights_[i] > 0 ? static_cast<float>(sums_[i] / weights_[i]) : 0;
    return features;
  }

 private:
  std::array<double, kFeatureCount> sums_{};
  std::array<double, kFeatureCount> weights_{};
};

void HearNote(const Note& note, const Bar& bar, Means& means) {
  const int pitch_class = Modulo(note.pitch, kOctave);
  const bool is_in_chord = note.chord && note.chord->Tones()[pitch_class];
  if (note.chord) means.Add(kTension, !is_in_chord, note.length);
  if (note.chord && bar.metre.IsStrong(note.onset)) means.Add(kAccentedTension, !is_in_chord);
  means.Add(kOutsideKey, !is_in_chord && !bar.key.Scale()[pitch_class]);
  const int beat = bar.metre.beat_ticks();
  means.Add(kSyncopation, note.onset % beat != 0 && note.onset % beat + note.length > beat);
}

void HearLine(const std::vector<Note>& notes, Means& means) {
  int last_move = 0;
  for (size_t i = 1; i < notes.size(); ++i) {
    const int move = notes[i].pitch - notes[i - 1].pitch;
    means.Add(kMeanInterval, std::abs(move) / double{kOctave});
    means.Add(kSteps, move != 0 && std::abs(move) <= kWidestStep);
    means.Add(kWideLeaps, std::abs(move) > kFifth);
    if (move != 0 && last_move != 0) means.Add(kTurns, move * last_move < 0);
    if (move != 0) last_move = move;
    const std::optional<Chord>& from = notes[i - 1].chord;
    const std::optional<Chord>& to = notes[i].chord;
    if (from && to && from->root != to->root)
      means.Add(kProgression, std::abs(to->root - from->root) == 1);
  }
  const auto [lowest, highest] = std::ranges::minmax(notes, {}, &Note::pitch);
  means.Add(kRange, (highest.pitch - lowest.pitch) / double{kOctave});
}

void HearCadence(const std::vector<Note>& notes, const Key& key, Means& means) {
  const Note& last = notes.back();
  means.Add(kCadence, Modulo(last.pitch, kOctave) == PitchClassOf(key.tonic));
  if (!last.chord) return;
  const int root = last.chord->root;
  means.Add(kCadence, root == key.tonic);
  int before = root;
  for (const Note& note : notes) {
    if (note.chord && note.chord->root != root) before = note.chord->root;
  }
  means.Add(kCadence, before == root + 1);
}

}  // namespace

std::vector<bool> HeardBefore(const Tune& tune, bool pitches_count) {
  std::set<std::vector<int>> heard;
  std::vector<bool> repeats;
  for (const Bar& bar : tune.bars) {
    std::vector<int> sound;
    for (const Note& note : bar.notes)
      sound.insert(sound.end(), {note.onset, pitches_count ? note.pitch : 0});
    repeats.push_back(!heard.insert(std::move(sound)).second);
  }
  return repeats;
}

Features FeaturesOf(const Tune& tune) {
  Means means;
  std::vector<Note> notes;
  for (const Bar& bar : tune.bars) {
    means.Add(kNotesPerBeat, static_cast<double>(bar.notes.size()) / bar.metre.beats());
    for (const Note& note : bar.notes) HearNote(note, bar, means);
    notes.insert(notes.end(), bar.notes.begin(), bar.notes.end());
  }
  HearLine(notes, means);
  for (const bool is_old : HeardBefore(tune, false)) means.Add(kRhythmVariety, !is_old);
  // One bar may recur by chance, so a repeated phrase takes two.
  const std::vector<bool> repeats = HeardBefore(tune, true);
  for (size_t i = 1; i < repeats.size(); ++i) {
    means.Add(kRepetition, repeats[i - 1] && repeats[i],
              static_cast<double>(tune.bars[i].notes.size()));
  }
  HearCadence(notes, tune.bars.back().key, means);
  return means.Result();
}

}  // namespace lyceum::composer
