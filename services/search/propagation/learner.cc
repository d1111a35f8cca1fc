#include "services/search/propagation/learner.h"

#include <algorithm>

#include "services/core/luby.h"

namespace lyceum::csp {
namespace {

constexpr uint64_t kRestartUnit = 100;

}  // namespace

Learner::Learner(const Compiler& compiler, std::unique_ptr<Network> network,
                 bool follows_annotations, Solutions& solutions)
    : Searcher(compiler, std::move(network), follows_annotations, solutions),
      analysis_(*network_),
      activity_(*network_),
      last_atoms_(domains_.size(), kTrue),
      has_annotations_(follows_annotations && !compiler.model().phases.empty()),
      conflicts_left_(kRestartUnit) {
  for (const Var variable : IdsBelow<Var>(domains_.size()))
    targets_.push_back(FirstToTry(domains_, variable));
  if (compiler.model().objective.valid()) {
    const View cost = compiler.Cost();
    targets_[cost.variable] = cost.Inward(network_->RangeOf(cost).min);
  }
}

void Learner::Step() {
  if (Improvement() != improvement_) {
    Backtrack(0);
    improvement_ = Improvement();
    network_->PostClause({improvement_});
  }
  if (!network_->Propagate()) {
    if (context_.stopped()) return;
    return domains_.level() == 0 ? solutions_.MarkExhausted() : LearnFromConflict();
  }
  if (conflicts_left_ == 0) return Restart();
  if (domains_.level() == 0 && network_->clauses.learned() > max_learned_) {
    network_->clauses.Reduce();
    max_learned_ += 300;
  }
  const std::optional<Atom> decision = NextDecision();
  if (!decision) return AcceptSolution();
  decisions_.push_back(*decision);
  Decide(*decision);
}

void Learner::LearnFromConflict() {
  ++solutions_.statistics.failures;
  if (conflicts_left_ > 0) --conflicts_left_;
  const Lesson& lesson = analysis_.Learn(decisions_, [&](size_t position) { Reopen(position); });
  if (lesson.clause.empty()) return solutions_.MarkExhausted();
  activity_.NoteConflict(analysis_.involved());
  for (const Atom& atom : analysis_.involved()) last_atoms_[atom.variable] = atom;
  Backtrack(lesson.level);
  Record("learn", lesson.clause[0]);
  const bool is_unit = lesson.clause.size() == 1;
  domains_.Assert(lesson.clause[0],
                  is_unit ? Reason() : network_->clauses.Add(lesson.clause, lesson.glue));
}

void Learner::Backtrack(size_t level) {
  if (level >= domains_.level()) return;
  Reopen(domains_.StartOf(level + 1));
  analysis_.Forget(domains_.StartOf(level + 1));
  domains_.Backtrack(level);
  decisions_.resize(level);
  cursors_.resize(level);
}

void Learner::Reopen(size_t position) {
  const std::span<const Change> undone =
      domains_.trail().subspan(std::min(position, domains_.trail().size()));
  for (const Change& change : undone) {
    activity_.Restore(change.variable);
    const Domain& domain = domains_[change.variable];
    if (!has_solution_ && domain.is_fixed()) targets_[change.variable] = domain.min;
  }
  context_.ShouldStop(3 * undone.size());
}

void Learner::Restart() {
  Backtrack(0);
  ++solutions_.statistics.restarts;
  conflicts_left_ = kRestartUnit * Luby(++restarts_ / 2 + 1);
  stride_ = 0;
}

Atom Learner::SplitOf(Var variable) const {
  const Domain& domain = domains_[variable];
  const Value target = targets_[variable];
  const Atom& last = last_atoms_[variable];
  if (!domains_.Holds(last) && !domains_.Fails(last) && !domain.is_narrow())
    return Atom{target, variable, Op::kIs}.Implies(last) ? last : !last;
  if (target <= domain.min) return {domain.min, variable, Op::kAtMost};
  if (target >= domain.max) return {domain.max, variable, Op::kAtLeast};
  return {domains_.AtOrBelow(variable, target), variable, Op::kIs};
}

std::optional<Atom> Learner::NextDecision() {
  cursors_.push_back(cursors_.empty() ? 0 : cursors_.back());
  // While solutions come easily, it asks for ever greater improvements.
  if (domains_.level() == 0 && stride_ > 0) {
    const Range range = network_->RangeOf(compiler_.Cost());
    stride_ = std::min(stride_, range.max - range.min);
    if (stride_ > 0) return compiler_.Cost().AtMost(range.max - stride_);
  }
  if (has_annotations_ && restarts_ % 4 == 0) return brancher_.Decide(cursors_.back());
  const Var variable = activity_.Best();
  if (!variable.valid()) return std::nullopt;
  // A huge domain is better left to follow from the model's own choices.
  const bool is_huge = domains_[variable].max - domains_[variable].min >= Domains::kMaxDenseSpan;
  return is_huge ? brancher_.Decide(cursors_.back()) : SplitOf(variable);
}

void Learner::AcceptSolution() {
  OfferSolution();
  cursors_.pop_back();
  if (compiler_.model().objective.valid()) {
    for (const Var variable : IdsBelow<Var>(domains_.size()))
      targets_[variable] = domains_[variable].min;
    has_solution_ = true;
    stride_ = std::min(2 * stride_ + 1, kMaxValue);
    return;
  }
  std::vector<Atom> differs;
  for (const Var shown : compiler_.model().ShownVariables()) {
    const Var variable = compiler_.ViewOf(shown).variable;
    differs.push_back({domains_[variable].min, variable, Op::kIsNot});
  }
  Backtrack(0);
  network_->PostClause(std::move(differs));
}

}  // namespace lyceum::csp
