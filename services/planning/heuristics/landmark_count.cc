#include "services/planning/heuristics/landmark_count.h"

#include <algorithm>

#include "services/core/row_arena.h"
#include "services/planning/heuristics/landmark_graph.h"

namespace lyceum::planning {
namespace {

// Follows, along the path by which a state was first reached, which landmarks have been true and
// which are still to come, by the rules of Büchner, Eriksson, Keller and Helmert (2023).
class LandmarkCount final : public Heuristic {
 public:
  explicit LandmarkCount(AnalysedTask& task)
      : context_(task.context()),
        landmarks_(FindLandmarks(task)),
        words_(WordsFor(landmarks_.size())),
        landmark_of_(task.task().facts.size()),
        landmark_facts_(WordsFor(landmark_of_.size())),
        goals_(words_),
        ordered_(words_),
        start_(3 * words_),
        histories_(3 * words_) {
    for (const LandmarkId id : IdsBelow<LandmarkId>(landmarks_.size())) {
      const Landmark& landmark = landmarks_[id];
      for (const FactId fact : landmark.facts) {
        landmark_of_[fact] = id;
        Set(landmark_facts_, fact);
      }
      if (landmark.is_goal) Set(goals_, id);
      if (!landmark.needs.empty() || !landmark.postpones.empty()) Set(ordered_, id);
      Set(Split(start_).future, id);
    }
  }

  uint32_t Evaluate(BitsView state, StateId id, StateId parent) override {
    context_.ShouldStop(landmarks_.size());
    while (histories_.size() <= id) histories_.AddRow();
    const History before = Split(parent.valid() ? histories_[parent] : start_);
    const History now = Split(histories_[id]);
    std::ranges::fill(now.present, 0);
    for (size_t i = 0; i < state.size(); ++i) {
      ForEachBitOfWord<FactId>(state[i] & landmark_facts_[i], i,
                               [&](FactId fact) { Set(now.present, landmark_of_[fact]); });
    }
    for (size_t i = 0; i < words_; ++i) {
      const Word achieved = now.present[i] & ~before.present[i];
      now.past[i] = before.past[i] | now.present[i];
      now.future[i] = (before.future[i] & ~achieved) | (goals_[i] & ~now.present[i]);
    }
    for (size_t i = 0; i < words_; ++i) {
      ForEachBitOfWord<LandmarkId>(ordered_[i] & ~now.past[i], i,
                                   [&](LandmarkId open) { ApplyOrders(landmarks_[open], now); });
    }
    return static_cast<uint32_t>(CountBits(now.future));
  }

 private:
  struct History {
    BitsRef past;
    BitsRef present;
    BitsRef future;
  };

  History Split(BitsRef row) const {
    return {row.first(words_), row.subspan(words_, words_), row.last(words_)};
  }

  static void ApplyOrders(const Landmark& unreached, const History& now) {
    for (const LandmarkId needed : unreached.needs) {
      now.future[needed / kWordBits] |= MaskOf(needed) & ~now.present[needed / kWordBits];
    }
    for (const LandmarkId postponed : unreached.postpones) Set(now.future, postponed);
  }

  Context& context_;
  std::vector<Landmark> landmarks_;
  size_t words_;
  std::vector<LandmarkId> landmark_of_;
  Bits landmark_facts_;
  Bits goals_;
  Bits ordered_;
  Bits start_;
  RowArena<Word> histories_;  // By state.
};

}  // namespace

HeuristicEntry LandmarkCountHeuristic() {
  return {{.name = "landmarks",
           .help = "The number of landmarks still to be reached, or reached again (Richter and "
                   "Westphal 2010). Depends on the path. Not admissible."},
          Create<LandmarkCount>};
}

}  // namespace lyceum::planning
