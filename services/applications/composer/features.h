// What the critic hears in a tune. Stored critics rely on each feature's place and meaning.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "services/applications/composer/music.h"

namespace lyceum::composer {

enum Feature : uint8_t {
  kNotesPerBeat,
  kTension,          // The share of the time in which the note is outside its chord.
  kAccentedTension,  // The share of the notes on strong beats that are.
  kOutsideKey,       // The share of the notes that are in neither the key nor their chord.
  kRange,            // In octaves.
  kMeanInterval,     // In octaves.
  kSteps,            // The share of the moves that are a tone or a semitone,
  kWideLeaps,        // and of those that are over a fifth.
  kTurns,            // The share of the moves that change direction.
  kSyncopation,      // The share of the notes that start off the beat and last over the next.
  kRhythmVariety,    // The share of the bars whose rhythm is new.
  kRepetition,       // The share of the notes in bars that, like the one before, are repeats.
  kProgression,      // The share of the chord changes by a fourth or fifth.
  kCadence,          // A third each for ending on the tonic, its chord, and a falling fifth.
  kFeatureCount,
};

inline constexpr std::array<std::string_view, kFeatureCount> kFeatureNames = {
    "notes_per_beat", "tension",    "accented_tension", "outside_key", "range",
    "mean_interval",  "steps",      "wide_leaps",       "turns",       "syncopation",
    "rhythm_variety", "repetition", "progression",      "cadence"};

using Features = std::array<float, kFeatureCount>;

// The tune must have a bar.
Features FeaturesOf(const Tune& tune);

// For each bar, whether an earlier one has its rhythm and, if they count, its pitches.
std::vector<bool> HeardBefore(const Tune& tune, bool pitches_count);

}  // namespace lyceum::composer
