#include "services/planning/model/mutexes.h"

#include <algorithm>

namespace lyceum::planning {
namespace {

constexpr size_t kMaxFacts = 16'000;  // Each of two matrices then takes 32 MB.

void Intersect(BitsRef bits, BitsView other) {
  for (size_t i = 0; i < bits.size(); ++i) bits[i] &= other[i];
}

// Each action as it is run in one direction of time. Conditional effects may or may not happen,
// and derived facts are left out.
struct Steps {
  JaggedArray<FactId> before;  // True before, for certain.
  JaggedArray<FactId> after;   // True after, for certain.
  JaggedArray<FactId> gained;  // May become true.
  JaggedArray<FactId> lost;    // False after, unless gained.
};

class PairAnalysis {
 public:
  PairAnalysis(const GroundTask& task, uint64_t budget, Context& context)
      : task_(task),
        context_(context),
        budget_(budget),
        fact_count_(task.facts.size()),
        words_(WordsFor(fact_count_)),
        literals_(words_),
        together_(words_) {
    for (const FactId fact : IdsBelow<FactId>(fact_count_)) {
      if (task.IsLiteral(fact)) Set(literals_, fact);
    }
  }

  std::optional<Mutexes> Run(BitsView initial_state) {
    for (const ActionId action : IdsBelow<ActionId>(task_.actions.size())) {
      if (!Spend(50)) return std::nullopt;
      AddSteps(action);
      known_.usable.push_back(action);
    }
    known_.compatible = BitMatrix(fact_count_, fact_count_);
    ForEachBit<FactId>(literals_, [&](FactId fact) {
      std::ranges::copy(literals_, known_.compatible[fact].begin());
      const FactId opposite = task_.facts[fact].opposite;
      if (opposite.valid()) Clear(known_.compatible[fact], opposite);
    });
    Bits initial(initial_state.begin(), initial_state.end());
    Intersect(initial, literals_);
    std::vector<FactId> initial_facts;
    ForEachBit<FactId>(initial, [&](FactId fact) { initial_facts.push_back(fact); });
    const std::vector<FactId> goal = Literals(task_.goal);

    if (!Explore(forward_, initial)) return std::nullopt;
    for (bool is_forward = false; !known_.proves_unsolvable; is_forward = !is_forward) {
      known_.proves_unsolvable = !FindCompanions(known_.compatible, known_facts_, initial_facts) ||
                                 !FindCompanions(known_.compatible, known_facts_, goal);
      const size_t usable_before = known_.usable.size();
      const bool is_done =
          known_.proves_unsolvable || (has_settled_ && !is_forward) ||
          !Explore(is_forward ? forward_ : backward_, is_forward ? initial : Bits(together_));
      if (is_done) break;
      has_settled_ = known_.usable.size() == usable_before;
    }
    AllowDerivedFacts();
    return std::move(known_);
  }

 private:
  bool Spend(size_t effort) {
    spent_ += effort;
    return spent_ <= budget_ && !context_.ShouldStop(effort / 4);
  }

  std::vector<FactId> Literals(Facts facts) const {
    std::vector<FactId> literals(facts.begin(), facts.end());
    std::erase_if(literals, [&](FactId fact) { return !Test(literals_, fact); });
    return literals;
  }

  void AddSteps(ActionId action) {
    std::vector<FactId> made_true;
    std::vector<FactId> made_false;
    const auto collect = [&](const Operators& operators, size_t index) {
      task_.ForEachMadeTrue(operators, index, [&](FactId fact) { made_true.push_back(fact); });
      task_.ForEachMadeFalse(operators, index, [&](FactId fact) { made_false.push_back(fact); });
    };
    const std::vector<FactId> before = Literals(task_.actions.conditions[action]);
    collect(task_.actions, action);
    forward_.lost.AddRow(made_false);
    std::vector<FactId> after = made_true;
    after.insert(after.end(), before.begin(), before.end());
    for (const EffectId effect : task_.EffectsOf(action)) collect(task_.effects, effect);
    SortUnique(made_true);
    SortUnique(made_false);
    SortUnique(after);
    std::erase_if(after, [&](FactId fact) { return std::ranges::binary_search(made_false, fact); });

    forward_.before.AddRow(before);
    forward_.after.AddRow(after);
    forward_.gained.AddRow(made_true);
    backward_.before.AddRow(after);
    backward_.after.AddRow(before);
    backward_.lost.EndRow();
    // Looking back, whatever the action touches may have been true.
    made_true.insert(made_true.end(), made_false.begin(), made_false.end());
    backward_.gained.AddRow(made_true);
  }

  // Leaves in `together_` the facts that pair with all of `facts`. False if those are not among
  // them.
  bool FindCompanions(const BitMatrix& pairs, BitsView singles, Facts facts) {
    if (!TestAll(singles, facts)) return false;
    std::ranges::copy(singles, together_.begin());
    for (const FactId fact : facts) Intersect(together_, pairs[fact]);
    return TestAll(together_, facts);
  }

  // Narrows `known_` to what is reached from any known pair within `start`. False, and nothing
  // changes, if the budget runs out.
  bool Explore(const Steps& steps, Bits start) {
    pairs_ = BitMatrix(fact_count_, fact_count_);
    singles_ = std::move(start);
    ForEachBit<FactId>(singles_, [&](FactId fact) {
      std::ranges::copy(singles_, pairs_[fact].begin());
      Intersect(pairs_[fact], known_.compatible[fact]);
    });
    clock_ = 1;
    changed_at_.assign(fact_count_, clock_);
    std::vector<uint64_t> tried_at(task_.actions.size());
    std::vector<bool> was_taken(task_.actions.size());
    for (uint64_t pass_began = 0; pass_began != clock_;) {
      pass_began = clock_;
      for (const ActionId action : known_.usable) {
        const Facts before = steps.before[action];
        const auto is_news = [&](FactId fact) { return changed_at_[fact] > tried_at[action]; };
        if (!Spend(4)) return false;
        if (!before.empty() && std::ranges::none_of(before, is_news)) continue;
        tried_at[action] = clock_;
        if (Take(steps, action)) was_taken[action] = true;
      }
    }
    std::erase_if(known_.usable, [&](ActionId action) { return !was_taken[action]; });
    known_.compatible = std::move(pairs_);
    known_facts_ = singles_;
    return true;
  }

  bool Take(const Steps& steps, ActionId action) {
    const Facts after = steps.after[action];
    const Facts gained = steps.gained[action];
    if (!TestAll(singles_, steps.before[action])) return false;
    spent_ += words_ * (steps.before[action].size() + after.size() + gained.size() + 1);
    if (!FindCompanions(pairs_, singles_, steps.before[action])) return false;
    for (const FactId fact : steps.lost[action]) Clear(together_, fact);
    for (const FactId fact : gained) Set(together_, fact);
    for (const FactId fact : after) Intersect(together_, known_.compatible[fact]);
    if (!TestAll(together_, after)) return false;
    for (const FactId fact : gained) {
      if (Test(together_, fact)) PairWithCompanions(fact);
    }
    return true;
  }

  void PairWithCompanions(FactId fact) {
    const BitsRef row = pairs_[fact];
    const BitsView allowed = known_.compatible[fact];
    for (size_t i = 0; i < words_; ++i) {
      const Word fresh = together_[i] & allowed[i] & ~row[i];
      if (fresh == 0) continue;
      row[i] |= fresh;
      Set(singles_, fact);
      changed_at_[fact] = ++clock_;
      ForEachBitOfWord<FactId>(fresh, i, [&](FactId other) {
        Set(pairs_[other], fact);
        changed_at_[other] = clock_;
        spent_ += 4;
      });
    }
  }

  void AllowDerivedFacts() {
    for (const FactId fact : IdsBelow<FactId>(fact_count_)) {
      const BitsRef row = known_.compatible[fact];
      for (size_t i = 0; i < words_; ++i)
        row[i] |= Test(literals_, fact) ? ~literals_[i] : ~Word{0};
    }
  }

  const GroundTask& task_;
  Context& context_;
  uint64_t budget_;
  uint64_t spent_ = 0;
  size_t fact_count_;
  size_t words_;
  Bits literals_;
  Steps forward_;
  Steps backward_;
  Mutexes known_;
  Bits known_facts_;
  bool has_settled_ = false;

  // The exploration in hand.
  BitMatrix pairs_;
  Bits singles_;
  Bits together_;
  std::vector<uint64_t> changed_at_;
  uint64_t clock_ = 0;
};

}  // namespace

std::optional<Mutexes> FindMutexes(const GroundTask& task, BitsView initial_state, uint64_t budget,
                                   Context& context) {
  const size_t least_work = task.actions.size() * WordsFor(task.facts.size()) * 10;
  if (task.facts.size() > kMaxFacts || least_work > budget) return std::nullopt;
  return PairAnalysis(task, budget, context).Run(initial_state);
}

}  // namespace lyceum::planning
