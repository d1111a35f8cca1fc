// Random tasks with every supported feature, and a plain model of what they mean. The model shares
// no code with the planner: it tries every binding of every variable.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "tests/support/planning_tasks.h"

namespace lyceum::planning {

class RandomTask {
 public:
  using State = uint64_t;  // Nine bits for each predicate.
  using Binding = std::vector<int>;

  struct Step {
    size_t action;
    Binding arguments;
  };
  struct Result {
    State state;
    double cost;
  };

  explicit RandomTask(uint32_t seed);

  test::TaskText Text() const;
  static std::string Spell(const Step& step);

  State initial() const { return initial_; }
  bool IsGoal(State state) const;
  // Applicable or not.
  std::vector<Step> AllSteps() const;
  std::optional<Result> Apply(State state, const Step& step) const;
  // Nothing if there is no plan.
  std::optional<double> CheapestCost() const;

 private:
  // A term below zero is an object; any other is a position in the binding.
  struct Atom {
    int predicate = 0;
    std::array<int, 2> terms{};
  };
  struct Formula {
    std::string head;  // Empty for an atom.
    Atom atom;
    int range = 0;  // A quantifier's type, as its number of objects.
    std::vector<Formula> parts;
  };
  struct Effect {
    int range = 0;  // Zero without a quantifier.
    Formula condition;
    Atom atom;
    bool adds = false;
    double cost = 0;
  };
  struct Action {
    std::vector<int> ranges;
    Formula precondition;
    std::vector<Effect> effects;
  };
  struct Rule {
    int head;
    Formula body;
  };

  int Draw(int below) { return static_cast<int>(random_() % static_cast<uint32_t>(below)); }
  Atom DrawAtom(int first_predicate, int last_predicate, int variables);
  // Predicates from `monotone_from` on occur only unnegated.
  Formula DrawFormula(int depth, int variables, int predicates, int monotone_from);
  Action DrawAction();

  static std::string Spell(const Atom& atom);
  static std::string Spell(const Formula& formula, int variables);
  static std::string Spell(const Action& action, size_t index);
  static State BitOf(const Atom& atom, const Binding& binding);
  static bool Holds(const Formula& formula, State state, Binding& binding);
  State WithDerived(State state) const;
  std::optional<Result> ApplyToDerived(State derived, const Step& step) const;

  std::mt19937 random_;
  std::vector<Rule> rules_;
  std::vector<Action> actions_;
  State initial_ = 0;
  Formula goal_;
};

}  // namespace lyceum::planning
