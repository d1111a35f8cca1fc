// Keys, metres, chords and tunes. A pitch is a MIDI number. A note's name is its place on the line
// of fifths, with F at -1, C at 0 and G at 1, so that a sharp adds 7.
#pragma once

#include <bitset>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lyceum::composer {

inline constexpr int kTicksPerWhole = 1920;
inline constexpr int kOctave = 12;
inline constexpr int kSharp = 7;
// In semitones.
inline constexpr int kWidestStep = 2;
inline constexpr int kWidestThird = 4;
inline constexpr int kTritone = 6;

using PitchClasses = std::bitset<kOctave>;

constexpr int Modulo(int value, int modulus) { return (value % modulus + modulus) % modulus; }
constexpr int PitchClassOf(int name) { return Modulo(7 * name, kOctave); }
constexpr char LetterOf(int name) { return "FCGDAEB"[Modulo(name + 1, kSharp)]; }
// Negative for flats.
constexpr int SharpsOf(int name) { return (name + 1 - Modulo(name + 1, kSharp)) / kSharp; }
// Of a letter in either case.
std::optional<int> NaturalNamed(char letter);
// The pitch of a name in the octave from middle C.
constexpr int MiddlePitchOf(int name) {
  return 60 + PitchClassOf(name - kSharp * SharpsOf(name)) + SharpsOf(name);
}
// Takes a name such as "F#" or "Bb" off the front of `text`.
std::optional<int> TakeName(std::string_view& text);

struct Chord {
  // Such as "D", "F#m", "A7" or "Cdim". A bass note after a slash is passed over.
  static std::optional<Chord> Parse(std::string_view text);
  // `kind` is what follows the root in such a name.
  static std::optional<Chord> On(int root, std::string_view kind);

  std::string Text() const;
  std::vector<int> Names() const;  // The root first.
  PitchClasses Tones() const;
  bool operator==(const Chord&) const = default;

  int root = 0;
  int kind = 0;
};

struct Key {
  // How many fifths the tonic is above that of the major key with the same signature.
  static constexpr int kMajor = 0;
  static constexpr int kMinor = 3;

  // Such as "G", "F#m", "Bb major" or "D dorian".
  static std::optional<Key> Parse(std::string_view text);

  std::string Text() const;
  int signature() const { return tonic - mode; }
  // The name that a natural has under the signature.
  int Signed(int natural) const {
    return signature() - 1 + Modulo(natural - signature() + 1, kSharp);
  }
  // From 0 for the tonic.
  int NameOfDegree(int degree) const { return Signed(tonic + 2 * degree); }
  PitchClasses Scale() const;
  // Of the scale's own notes, except that the dominant of a minor key is major.
  Chord TriadOn(int degree) const;
  bool operator==(const Key&) const = default;

  int tonic = 0;
  int mode = kMajor;
};

struct Metre {
  // Such as "6/8", "C" or "C|".
  static std::optional<Metre> Parse(std::string_view text);

  bool is_compound() const { return count > 3 && count % 3 == 0; }
  int beats() const { return is_compound() ? count / 3 : count; }
  int bar_ticks() const { return count * kTicksPerWhole / unit; }
  int beat_ticks() const { return bar_ticks() / beats(); }
  bool IsStrong(int onset) const {
    return onset == 0 || (beats() % 2 == 0 && 2 * onset == bar_ticks());
  }
  bool operator==(const Metre&) const = default;

  int count = 4;
  int unit = 4;
};

struct Note {
  int onset = 0;   // In ticks from the start of its bar.
  int length = 0;  // A tied note may outlast the bar.
  int pitch = 0;
  std::optional<Chord> chord;

  bool operator==(const Note&) const = default;
};

struct Bar {
  Key key;
  Metre metre;
  std::vector<Note> notes;

  bool operator==(const Bar&) const = default;
};

// As it is played, with its repeats written out. Each bar has a note.
struct Tune {
  std::string title;
  std::vector<Bar> bars;
};

}  // namespace lyceum::composer
