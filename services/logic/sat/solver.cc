#include "services/logic/sat/solver.h"

#include <cadical.hpp>

namespace lyceum::sat {
namespace {

class Cadical final : public Solver, CaDiCaL::Terminator {
 public:
  Cadical() {
    solver_.set("quiet", 1);
    solver_.set("phase", 0);  // In most encodings few variables are true.
    solver_.connect_terminator(this);
  }

  void Add(std::span<const Literal> clause) override {
    for (const Literal literal : clause) solver_.add(literal);
    solver_.add(0);
  }

  Answer Solve(int steps, Context& context) override {
    constexpr int kSatisfiable = 10;
    constexpr int kUnsatisfiable = 20;
    context_ = &context;
    solver_.limit("conflicts", steps);
    const int result = solver_.solve();
    if (result == kSatisfiable) return Answer::kSatisfiable;
    return result == kUnsatisfiable ? Answer::kUnsatisfiable : Answer::kUnknown;
  }

  bool Holds(Literal literal) override { return solver_.val(literal) > 0; }

 private:
  bool terminate() override { return context_->ShouldStop(5000); }

  CaDiCaL::Solver solver_;
  Context* context_ = nullptr;
};

template <typename Implementation>
std::unique_ptr<Solver> New() {
  return std::make_unique<Implementation>();
}

}  // namespace

std::unique_ptr<Solver> NewSolver(size_t index) {
  static constexpr std::array<std::unique_ptr<Solver> (*)(), kSolverNames.size()> kMakers = {
      New<Cadical>};
  return kMakers[index]();
}

}  // namespace lyceum::sat
