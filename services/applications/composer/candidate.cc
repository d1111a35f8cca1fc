#include "services/applications/composer/candidate.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "services/applications/composer/rhythm.h"
#include "services/search/propagation/engine.h"

namespace lyceum::composer {
namespace {

using csp::Value;
using csp::ValueSet;
using csp::Var;
using Rows = std::vector<Value>;

// The key's notes, of which the chord's own take the place of those with the same letters.
PitchClasses ScaleOver(const Chord& chord, const Key& key) {
  PitchClasses scale = key.Scale();
  for (const int name : chord.Names()) scale.reset(PitchClassOf(key.Signed(name)));
  return scale | chord.Tones();
}

// For the moves, in semitones, to a note and from it.
bool MayPassThrough(int in, int out, bool is_in_chord) {
  const auto is_step = [](int move) { return move != 0 && std::abs(move) <= kWidestStep; };
  if (!is_in_chord) return is_step(in) && is_step(out);
  if (std::abs(in) > kWidestThird) return in * out < 0 && std::abs(out) <= kWidestThird;
  return in != 0 || out != 0;
}

class TuneProblem {
 public:
  TuneProblem(const Brief& brief, Random& random)
      : brief_(brief), random_(random), bars_(DrawRhythm(brief, random)) {
    model_.phases = {{.pick = csp::Phase::Pick::kInputOrder}};
    AddChords();
    AddPitches();
    AddMoves();
  }

  absl::StatusOr<Tune> Solve(Context& context) {
    model_.outputs = {{.variables = chords_}};
    for (const Slot& slot : slots_) model_.outputs[0].variables.push_back(slot.pitch);
    csp::Solutions solutions(model_, {}, context);
    csp::SolveByPropagation(model_, {}, solutions, context);
    LYCEUM_RETURN_IF_ERROR(solutions.status());
    if (solutions.size() == 0) return Tune();
    const std::span<const Value> values = solutions[0];
    size_t next = bars_.size();
    for (size_t bar = 0; bar < bars_.size(); ++bar) {
      for (Note& note : bars_[bar].notes) {
        note.pitch = static_cast<int>(values[next++]);
        note.chord = palette_[values[bar]];
      }
    }
    return Tune{.bars = std::move(bars_)};
  }

 private:
  // The variables of a note. A repeated phrase has those of the original.
  struct Slot {
    Var pitch;
    Var is_in_chord;
  };

  // A trace shows the name.
  Var Add(std::string_view what, size_t index, ValueSet domain) {
    return model_.Add({fmt::format("{} {}", what, index + 1), std::move(domain)});
  }

  void Allow(std::vector<Var> variables, Rows rows) {
    if (!constrained_.insert(variables).second) return;
    model_.constraints.push_back(
        {csp::Constraint::Kind::kTable, std::move(variables), std::move(rows)});
  }

  void Fix(Var variable, Value value) {
    ValueSet& domain = model_.variables[variable].domain;
    domain = domain.Intersection({value, value});
  }

  // Has the search try the values in a random order, in which heavier ones tend to come first.
  template <typename Weight>
  void Prefer(Var variable, Weight weight_of) {
    std::vector<std::pair<double, Value>> order;
    for (const Value value : model_.DomainOf(variable).Listed())
      order.emplace_back(-std::log1p(-random_.Fraction()) / weight_of(value), value);
    std::ranges::sort(order);
    Rows rows;
    for (Value rank = 0; rank < std::ssize(order); ++rank)
      rows.insert(rows.end(), {rank, order[rank].second});
    const Var rank =
        model_.Add({"choice of " + model_.variables[variable].name, {0, std::ssize(order) - 1}});
    Allow({rank, variable}, std::move(rows));
    model_.phases[0].variables.push_back(rank);
  }

  void AddChords() {
    if (brief_.chords.empty()) return AddFreeChords();
    for (const Chord& chord : brief_.chords) {
      if (std::ranges::count(palette_, chord) == 0) palette_.push_back(chord);
      chords_.push_back(model_.Constant(std::ranges::find(palette_, chord) - palette_.begin()));
    }
  }

  void AddFreeChords() {
    Rows successions;
    for (int degree = 0; degree < 7; ++degree) {
      palette_.push_back(brief_.key.TriadOn(degree));
      for (const int next : SuccessorsOf(degree, brief_.key))
        successions.insert(successions.end(), {degree, next});
    }
    for (size_t bar = 0; bar < bars_.size(); ++bar) {
      const size_t original = brief_.OriginalOf(bar);
      chords_.push_back(original < bar ? chords_[original] : Add("chord", bar, {0, 6}));
      if (bar > 0) Allow({chords_[bar - 1], chords_[bar]}, successions);
      if (original < bar) continue;
      Prefer(chords_[bar],
             [](Value degree) { return degree == kSubdominant || degree == kDominant ? 2 : 1; });
      if ((bar + 1) % brief_.phrase_bars != 0) continue;
      const bool closes_tune = original == brief_.OriginalOf(bars_.size() - 1);
      Fix(chords_[bar], closes_tune ? kTonic : kDominant);
      if (closes_tune) Fix(chords_[bar - 1], brief_.cadence);
    }
    Fix(chords_[0], kTonic);
  }

  void AddPitches() {
    Rows harmony;
    for (Value chord = 0; chord < std::ssize(palette_); ++chord) {
      const PitchClasses scale = ScaleOver(palette_[chord], brief_.key);
      const PitchClasses tones = palette_[chord].Tones();
      for (int pitch = brief_.lowest; pitch <= brief_.highest; ++pitch) {
        if (!scale[pitch % kOctave]) continue;
        harmony.insert(harmony.end(), {chord, pitch, tones[pitch % kOctave] ? 1 : 0});
        pitches_.insert(pitch);
      }
    }
    std::vector<size_t> first_slots;
    for (size_t bar = 0; bar < bars_.size(); ++bar) {
      first_slots.push_back(slots_.size());
      const size_t original = brief_.OriginalOf(bar);
      const std::vector<Note>& notes = bars_[bar].notes;
      for (size_t i = 0; i < notes.size(); ++i) {
        if (original < bar) {
          slots_.push_back(slots_[first_slots[original] + i]);
          continue;
        }
        const bool closes = (bar + 1) % brief_.phrase_bars == 0 && i + 1 == notes.size();
        const bool must_agree = closes || brief_.metre.IsStrong(notes[i].onset);
        const Slot slot = {Add("note", slots_.size(), {brief_.lowest, brief_.highest}),
                           Add("harmony of note", slots_.size(), {must_agree ? 1 : 0, 1})};
        Allow({chords_[bar], slot.pitch, slot.is_in_chord}, harmony);
        slots_.push_back(slot);
      }
    }
    if (!brief_.chords.empty() && brief_.chords.back().root != brief_.key.tonic) return;
    Rows tonics;
    std::ranges::copy_if(pitches_, std::back_inserter(tonics), [&](int pitch) {
      return pitch % kOctave == PitchClassOf(brief_.key.tonic);
    });
    model_.variables[slots_.back().pitch].domain = ValueSet::Of(std::move(tonics));
  }

  void AddMoves() {
    std::vector<Value> moves;
    for (int move = -brief_.max_leap; move <= brief_.max_leap; ++move) {
      if (std::abs(move) != kTritone) moves.push_back(move);
    }
    Rows arrivals;
    Rows turns;
    for (const Value move : moves) {
      for (const int from : pitches_) {
        if (pitches_.contains(from + move))
          arrivals.insert(arrivals.end(), {from, move, from + move});
      }
      for (const Value out : moves) {
        for (const int is_in_chord : {0, 1}) {
          if (MayPassThrough(move, out, is_in_chord == 1))
            turns.insert(turns.end(), {move, is_in_chord, out});
        }
      }
    }
    const double smoothness = 1 + 2 * random_.Fraction();
    const auto weight_of = [&](Value move) {
      return move == 0 ? 0.15 : std::pow(std::max(std::abs(move) / 2.0, 1.0), -smoothness);
    };
    Prefer(slots_[0].pitch, [](Value /*pitch*/) { return 1; });
    std::map<std::pair<Var, Var>, Var> known_moves;
    Var in;
    for (size_t i = 0; i + 1 < slots_.size(); ++i) {
      Var& out = known_moves[{slots_[i].pitch, slots_[i + 1].pitch}];
      if (!out.valid()) {
        out = Add("move from note", i, ValueSet::Of(moves));
        Allow({slots_[i].pitch, out, slots_[i + 1].pitch}, arrivals);
        Prefer(out, weight_of);
      }
      if (in.valid()) Allow({in, slots_[i].is_in_chord, out}, turns);
      in = out;
    }
  }

  const Brief& brief_;
  Random& random_;
  std::vector<Bar> bars_;
  csp::Model model_;
  std::set<std::vector<Var>> constrained_;
  std::vector<Chord> palette_;
  std::vector<Var> chords_;  // For each bar, a place in the palette.
  std::set<int> pitches_;
  std::vector<Slot> slots_;
};

}  // namespace

absl::StatusOr<Tune> DrawCandidate(const Brief& brief, Random& random, Context& context) {
  return TuneProblem(brief, random).Solve(context);
}

}  // namespace lyceum::composer
