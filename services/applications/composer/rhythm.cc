#include "services/applications/composer/rhythm.h"

namespace lyceum::composer {
namespace {

constexpr int kPartsOfBeat = 12;
constexpr int kClosingBeats = 2;

// Lengths in twelfths of a beat, for one beat or two. `motion` is the chance to divide a beat.
std::vector<int> DrawFigure(const Metre& metre, bool may_take_two, double motion, Random& random) {
  const bool divides = random.Fraction() < motion;
  const double variety = random.Fraction();
  if (metre.is_compound()) {
    if (divides) return {4, 4, 4};
    return variety < 0.7 ? std::vector{8, 4} : std::vector{12};
  }
  if (divides) return variety < 0.85 ? std::vector{6, 6} : std::vector{9, 3};
  if (!may_take_two || variety < 0.7) return {12};
  return variety < 0.88 ? std::vector{18, 6} : std::vector{24};
}

Bar DrawBar(const Brief& brief, bool closes, double motion, Random& random) {
  const int beat = brief.metre.beat_ticks();
  const int end = brief.metre.bar_ticks() - (closes ? kClosingBeats * beat : 0);
  Bar bar = {brief.key, brief.metre};
  for (int onset = 0; onset < end;) {
    const bool may_take_two = onset % (2 * beat) == 0 && onset + 2 * beat <= end;
    for (const int parts : DrawFigure(brief.metre, may_take_two, motion, random)) {
      bar.notes.push_back({onset, parts * beat / kPartsOfBeat});
      onset += bar.notes.back().length;
    }
  }
  if (closes) bar.notes.push_back({end, kClosingBeats * beat});
  return bar;
}

}  // namespace

std::vector<Bar> DrawRhythm(const Brief& brief, Random& random) {
  const double motion = 0.15 + 0.7 * random.Fraction();
  std::vector<Bar> bars;
  for (size_t i = 0; i < brief.bar_count(); ++i) {
    const size_t place = i % brief.phrase_bars;
    const bool closes = place + 1 == brief.phrase_bars;
    if (brief.OriginalOf(i) < i) {
      bars.push_back(bars[brief.OriginalOf(i)]);
    } else if (place >= 2 && !closes && random.Fraction() < 0.7) {
      bars.push_back(bars[i - 2]);  // A motif comes back.
    } else {
      bars.push_back(DrawBar(brief, closes, motion, random));
    }
  }
  return bars;
}

}  // namespace lyceum::composer
