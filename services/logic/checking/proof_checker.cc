#include <fmt/core.h>

#include "absl/container/flat_hash_set.h"
#include "services/logic/checking/checker.h"
#include "services/logic/checking/congruence.h"

namespace lyceum::fol {
namespace {

using Value = Congruence::Value;

class ProofChecker {
 public:
  ProofChecker(const Proof& proof, const ClauseSet& clauses, Vocabulary& vocabulary,
               Context& context)
      : proof_(proof), clauses_(clauses), vocabulary_(vocabulary), context_(context) {}

  bool IsValid(size_t index) {
    const ProofStep& step = proof_.steps[index];
    if (std::ranges::any_of(step.premises, [&](const Premise& it) { return it.step >= index; }))
      return false;
    if (step.rule == Rule::kInput)
      return step.input < clauses_.size() && step.clause == clauses_[step.input].literals;
    if (step.rule == Rule::kNaming) return IsNewConstant(step.clause, index);
    if (step.rule == Rule::kDefinition) return IsNewDefinition(step.clause);
    return step.rule == Rule::kSplit ? IsSplit(step) : Follows(step);
  }

 private:
  Clause Instance(const Premise& premise) {
    Clause instance = proof_.steps[premise.step].clause;
    for (Literal& literal : instance) {
      context_.ShouldStop(50 * literal.atom->size);
      literal.atom = vocabulary_.Substitute(literal.atom, premise.bindings);
    }
    return instance;
  }

  // Assumes the opposite, and seeks a contradiction by unit propagation and equality.
  bool Follows(const ProofStep& step) {
    Congruence known;
    for (const Literal& literal : step.clause) known.Assume({literal.atom, !literal.positive});
    std::vector<Clause> waiting;
    waiting.reserve(step.premises.size());
    for (const Premise& premise : step.premises) waiting.push_back(Instance(premise));
    bool is_refuted = false;
    const auto propagate = [&](const Clause& clause) {
      const Literal* open = nullptr;
      for (const Literal& literal : clause) {
        const Value value = known.ValueOf(literal);
        if (value == Value::kTrue) return true;
        if (value == Value::kFalse) continue;
        if (open != nullptr && !known.AreSame(*open, literal)) return false;
        open = &literal;
      }
      if (open != nullptr) known.Assume(*open);
      is_refuted |= open == nullptr;
      return true;
    };
    while (!is_refuted && std::erase_if(waiting, propagate) > 0) {
      if (context_.ShouldStop(100 * waiting.size())) break;
    }
    return is_refuted || known.IsContradictory();
  }

  // The name is its last literal, and the only one of its kind.
  bool IsNewDefinition(const Clause& clause) {
    const auto is_name = [&](const Literal& it) {
      return vocabulary_.Is(it.atom, SymbolKind::kSplit);
    };
    return std::ranges::count_if(clause, is_name) == 1 && is_name(clause.back()) &&
           !clause.back().positive && clause.back().atom->arity == 0 &&
           defined_.insert(clause.back().atom).second;
  }

  // Nothing that is assumed may say anything of it. Other namings may, after this one.
  bool IsNewConstant(const Clause& clause, size_t index) const {
    if (clause.size() != 1 || !clause[0].positive || !clause[0].is_equation()) return false;
    const Term* named = clause[0].atom->argument(0);
    const Term* name = clause[0].atom->argument(1);
    if (!clause[0].atom->is_ground() || name->arity > 0 || Contains(named, name) ||
        !vocabulary_.symbols[name->head].introduced)
      return false;
    for (size_t i = 0; i < proof_.steps.size(); ++i) {
      const ProofStep& step = proof_.steps[i];
      const auto mentions = [&](const Literal& literal) { return Contains(literal.atom, name); };
      const bool is_assumed =
          step.rule == Rule::kInput || (step.rule == Rule::kNaming && i < index);
      if (is_assumed && std::ranges::any_of(step.clause, mentions)) return false;
    }
    return true;
  }

  // If each named part were false for some values, then so would the whole clause be, provided
  // that the parts are mere renamings of their definitions and share no variable.
  bool IsSplit(const ProofStep& step) {
    const auto is_ground = [](const Literal& it) { return it.atom->is_ground(); };
    if (step.premises.empty() || !std::ranges::all_of(step.clause, is_ground)) return false;
    Congruence known;
    for (const Literal& literal : step.clause) known.Assume({literal.atom, !literal.positive});
    absl::flat_hash_set<const Term*> taken;
    for (const Premise& part : std::span(step.premises).subspan(1)) {
      const ProofStep& definition = proof_.steps[part.step];
      if (definition.rule != Rule::kDefinition || !RenamesApart(part, taken)) return false;
      Clause instance = Instance(part);
      if (std::ranges::count(step.clause, Literal{instance.back().atom, true}) == 0) return false;
      instance.pop_back();
      for (const Literal& literal : instance) known.Assume({literal.atom, !literal.positive});
    }
    const auto is_false = [&](const Literal& it) { return known.ValueOf(it) == Value::kFalse; };
    return known.IsContradictory() || std::ranges::all_of(Instance(step.premises[0]), is_false);
  }

  bool RenamesApart(const Premise& part, absl::flat_hash_set<const Term*>& taken) const {
    return part.bindings.size() >= VariableBound(proof_.steps[part.step].clause) &&
           std::ranges::all_of(part.bindings, [&](const Term* value) {
             return value != nullptr && value->is_variable() && taken.insert(value).second;
           });
  }

  const Proof& proof_;
  const ClauseSet& clauses_;
  Vocabulary& vocabulary_;
  Context& context_;
  absl::flat_hash_set<const Term*> defined_;
};

absl::Status Rejected(const std::string& why) {
  return Error(absl::StatusCode::kInternal, "CHECK_FAILED", "the proof was rejected: " + why);
}

}  // namespace

absl::Status CheckSteps(const Proof& proof, const ClauseSet& clauses, Vocabulary& vocabulary,
                        Context& context) {
  ProofChecker checker(proof, clauses, vocabulary, context);
  for (size_t i = 0; i < proof.steps.size() && !context.ShouldStop(); ++i) {
    if (!checker.IsValid(i))
      return Rejected(fmt::format("step {} ({}) is invalid", i + 1, NameOf(proof.steps[i].rule)));
  }
  return absl::OkStatus();
}

absl::Status CheckProof(const Proof& proof, const ClauseSet& clauses, Vocabulary& vocabulary,
                        Context& context) {
  LYCEUM_RETURN_IF_ERROR(CheckSteps(proof, clauses, vocabulary, context));
  const auto is_contradiction = [&](uint32_t end) {
    return end < proof.steps.size() &&
           std::ranges::all_of(
               proof.steps[end].clause,
               [&](const Literal& literal) {
                 return literal.positive && vocabulary.Is(literal.atom, SymbolKind::kAnswer);
               });
  };
  if (proof.ends.empty() || !std::ranges::all_of(proof.ends, is_contradiction))
    return Rejected("it does not end in a contradiction");
  return absl::OkStatus();
}

}  // namespace lyceum::fol
