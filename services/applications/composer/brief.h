// What the composer is asked for.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "services/applications/composer/music.h"
#include "services/core/errors.h"

namespace lyceum::composer {

inline constexpr int kTonic = 0;
inline constexpr int kSubdominant = 3;
inline constexpr int kDominant = 4;

// As a user gives it. What is empty or zero has its default.
struct BriefText {
  std::string key;
  std::string metre;
  std::string form;
  uint32_t phrase_bars = 0;
  std::string chords;
  std::string cadence;
  std::string range;
  uint32_t max_leap = 0;
  uint32_t tempo = 0;
};

struct Brief {
  static absl::StatusOr<Brief> Parse(const BriefText& text);

  size_t bar_count() const { return form.size() * phrase_bars; }
  // The bar that this one repeats, or itself.
  size_t OriginalOf(size_t bar) const {
    return form.find(form[bar / phrase_bars]) * phrase_bars + bar % phrase_bars;
  }

  Key key;
  Metre metre;
  std::string form = "AABA";  // A letter for each phrase.
  size_t phrase_bars = 4;
  std::vector<Chord> chords;  // One for each bar, or none if the composer chooses.
  int cadence = kDominant;    // Then, the degree of the chord before the last.
  int lowest = 60;
  int highest = 79;
  int max_leap = 7;
  int tempo = 108;  // In beats a minute.
};

// The degrees of the chords that the composer may put after the one on `degree`.
const std::vector<int>& SuccessorsOf(int degree, const Key& key);

}  // namespace lyceum::composer
