// What a user of SAT needs of a solver. To add one, list it in solver.cc.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>

#include "services/core/context.h"

namespace lyceum::sat {

// As in DIMACS: variables count from 1, and a negative number is a negation.
using Literal = int;

enum class Answer : uint8_t { kUnknown, kSatisfiable, kUnsatisfiable };

class Solver {
 public:
  virtual ~Solver() = default;

  virtual void Add(std::span<const Literal> clause) = 0;
  void AddClause(std::initializer_list<Literal> clause) { Add(clause); }

  // Unknown if the steps (conflicts, for a complete solver) run out or the context stops. Another
  // call goes on from there.
  virtual Answer Solve(int steps, Context& context) = 0;
  // After a satisfiable answer, for a variable that is in some clause.
  virtual bool Holds(Literal literal) = 0;
};

// The default is first.
inline constexpr auto kSolverNames = std::to_array<std::string_view>({"cadical"});
std::unique_ptr<Solver> NewSolver(size_t index);

}  // namespace lyceum::sat
