#include "services/applications/composer/variants.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "services/applications/composer/features.h"

namespace lyceum::composer {
namespace {

// One note in this many is moved.
constexpr size_t kOneIn = 6;

int UpOrDown(Random& random) { return random.Below(2) == 0 ? 1 : -1; }

void BreakKey(Tune& tune, Random& random) {
  for (Bar& bar : tune.bars) {
    for (Note& note : bar.notes) {
      if (random.Below(kOneIn) == 0) note.pitch += UpOrDown(random);
    }
  }
}

// In half of the bars, the notes start at random quarters of a beat, or sixths of a compound one.
void BreakMetre(Tune& tune, Random& random) {
  for (Bar& bar : tune.bars) {
    const int grain = bar.metre.beat_ticks() / (bar.metre.is_compound() ? 6 : 4);
    std::vector<int> places(bar.metre.bar_ticks() / grain);
    if (random.Below(2) == 0 || places.size() < bar.notes.size()) continue;
    std::iota(places.begin(), places.end(), 0);
    random.Shuffle(places);
    places.resize(bar.notes.size());
    std::ranges::sort(places);
    places.push_back(bar.metre.bar_ticks() / grain);
    for (size_t i = 0; i < bar.notes.size(); ++i) {
      bar.notes[i].onset = grain * places[i];
      bar.notes[i].length = grain * (places[i + 1] - places[i]);
    }
  }
}

void BreakProgression(Tune& tune, Random& random) {
  for (Bar& bar : tune.bars) {
    const Chord chord = bar.key.TriadOn(static_cast<int>(random.Below(7)));
    for (Note& note : bar.notes) {
      if (note.chord) note.chord = chord;
    }
  }
}

// A quarter of the tune moves by two octaves.
void BreakRange(Tune& tune, Random& random) {
  const size_t count = (tune.bars.size() + 3) / 4;
  const size_t first = random.Below(tune.bars.size() - count + 1);
  const int shift = 2 * kOctave * UpOrDown(random);
  for (size_t i = first; i < first + count; ++i) {
    for (Note& note : tune.bars[i].notes) note.pitch += shift;
  }
}

// Notes move by an octave towards the other end of the range.
void BreakLeaps(Tune& tune, Random& random) {
  const int middle = tune.bars.back().notes.back().pitch + kWidestThird;
  for (Bar& bar : tune.bars) {
    for (Note& note : bar.notes) {
      if (random.Below(kOneIn) == 0) note.pitch += note.pitch < middle ? kOctave : -kOctave;
    }
  }
}

// The last note becomes the nearest root of another chord of the key.
void BreakCadence(Tune& tune, Random& random) {
  const Chord chord = tune.bars.back().key.TriadOn(1 + static_cast<int>(random.Below(6)));
  Note& last = tune.bars.back().notes.back();
  last.pitch += Modulo(PitchClassOf(chord.root) - last.pitch + kTritone, kOctave) - kTritone;
  if (last.chord) last.chord = chord;
}

// A bar that was heard before gets its pitches in another order.
void BreakRepeats(Tune& tune, Random& random) {
  const std::vector<bool> repeats = HeardBefore(tune, true);
  for (size_t i = 0; i + 1 < tune.bars.size(); ++i) {
    std::vector<Note>& notes = tune.bars[i].notes;
    for (size_t left = notes.size(); repeats[i] && left > 1; --left)
      std::swap(notes[left - 1].pitch, notes[random.Below(left)].pitch);
  }
}

}  // namespace

std::vector<Variant> RuleBreakingVariants(const Tune& tune, Random& random) {
  using Breaker = std::pair<std::string_view, void (*)(Tune&, Random&)>;
  constexpr auto kBreakers = std::to_array<Breaker>({{"key", BreakKey},
                                                     {"metre", BreakMetre},
                                                     {"progression", BreakProgression},
                                                     {"range", BreakRange},
                                                     {"leaps", BreakLeaps},
                                                     {"cadence", BreakCadence},
                                                     {"repeats", BreakRepeats}});
  std::vector<Variant> variants;
  for (const auto& [rule, breaker] : kBreakers) {
    Tune broken = tune;
    breaker(broken, random);
    if (broken.bars != tune.bars) variants.push_back({rule, std::move(broken)});
  }
  return variants;
}

}  // namespace lyceum::composer
