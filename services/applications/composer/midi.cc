#include "services/applications/composer/midi.h"

#include <bit>
#include <cstdint>
#include <string_view>
#include <utility>

namespace lyceum::composer {
namespace {

constexpr int kTicksPerQuarter = kTicksPerWhole / 4;
constexpr int kLowestRoot = 43;

enum Meta : uint8_t {
  kName = 0x03,
  kEndOfTrack = 0x2F,
  kTempo = 0x51,
  kTimeSignature = 0x58,
  kKeySignature = 0x59,
};

std::string BigEndian(uint64_t value, int bytes) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(value >> (8 * bytes));
  return text;
}

std::string Bytes(std::initializer_list<int> values) { return {values.begin(), values.end()}; }

// Events must come in the order of their times.
class Track {
 public:
  explicit Track(std::string_view name) { AddMeta(kName, name); }

  void AddMeta(Meta type, std::string_view data) {
    Add(now_, Bytes({0xFF, type}));
    AddQuantity(data.size());
    events_ += data;
  }

  void Play(int channel, const std::vector<int>& pitches, int start, int length, int velocity) {
    for (const int pitch : pitches) Add(start, Bytes({0x90 | channel, pitch, velocity}));
    for (const int pitch : pitches) Add(start + length, Bytes({0x80 | channel, pitch, 0}));
  }

  std::string Finish() {
    AddMeta(kEndOfTrack, "");
    return std::string("MTrk").append(BigEndian(events_.size(), 4)).append(events_);
  }

 private:
  void Add(int time, std::string_view event) {
    AddQuantity(time - std::exchange(now_, time));
    events_ += event;
  }

  void AddQuantity(size_t value, int more_follows = 0) {
    if (value >= 0x80) AddQuantity(value >> 7, 0x80);
    events_ += static_cast<char>((value & 0x7F) | more_follows);
  }

  std::string events_;
  int now_ = 0;
};

std::vector<int> Voicing(const Chord& chord) {
  const int root = kLowestRoot + Modulo(PitchClassOf(chord.root) - kLowestRoot, kOctave);
  std::vector<int> pitches;
  for (const int name : chord.Names()) pitches.push_back(root + PitchClassOf(name - chord.root));
  return pitches;
}

}  // namespace

std::string WriteMidi(const Tune& tune, int tempo) {
  const Key key = tune.bars[0].key;
  const Metre metre = tune.bars[0].metre;
  Track conductor(tune.title);
  conductor.AddMeta(
      kTempo, BigEndian(int64_t{60'000'000} * kTicksPerQuarter / (tempo * metre.beat_ticks()), 3));
  conductor.AddMeta(kTimeSignature,
                    Bytes({metre.count, std::countr_zero(static_cast<unsigned>(metre.unit)),
                           24 * metre.beat_ticks() / kTicksPerQuarter, 8}));
  conductor.AddMeta(kKeySignature, Bytes({key.signature(), key.mode == Key::kMinor ? 1 : 0}));
  Track melody("Melody");
  Track chords("Chords");
  int start = 0;
  for (const Bar& bar : tune.bars) {
    for (const Note& note : bar.notes) {
      melody.Play(0, {note.pitch}, start + note.onset, note.length,
                  metre.IsStrong(note.onset) ? 100 : 84);
    }
    if (const std::optional<Chord>& chord = bar.notes[0].chord)
      chords.Play(1, Voicing(*chord), start, metre.bar_ticks(), 56);
    start += metre.bar_ticks();
  }
  return std::string("MThd") + BigEndian(6, 4) + BigEndian(1, 2) + BigEndian(3, 2) +
         BigEndian(kTicksPerQuarter, 2) + conductor.Finish() + melody.Finish() + chords.Finish();
}

}  // namespace lyceum::composer
