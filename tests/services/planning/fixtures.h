#pragma once

#include <string>
#include <vector>

#include "services/planning/pddl/reader.h"
#include "services/planning/solver.h"
#include "tests/support/planning_tasks.h"
#include "tests/support/scratch.h"

namespace lyceum::planning {

// A task read from text. Asking a mistaken one for anything but its diagnostics throws.
class Parsed {
 public:
  explicit Parsed(const test::TaskText& text)
      : sources_{{"domain", text.domain}, {"problem", text.problem}} {
    Context context;
    task_ = pddl::ReadTask(sources_, pddl::Problem::kRequired, diagnostics_, context);
  }
  Parsed(const Parsed&) = delete;
  Parsed& operator=(const Parsed&) = delete;

  Diagnostics& diagnostics() { return diagnostics_; }

  const pddl::Task& task() const {
    if (diagnostics_.has_errors()) throw std::runtime_error(diagnostics_.ToStatus("").ToString());
    return task_;
  }

  Solution Solved(const MethodNames& names = {}, Context::Options options = {}) const {
    Context context(std::move(options));
    return test::Must(
        Solve(task(), test::Must(Method::Choose(names)), FinalState::kInclude, context));
  }

  Verdict Judge(const std::string& plan_text) const {
    Context context;
    Diagnostics diagnostics;
    const SourceText source{"plan", plan_text};
    const pddl::Plan plan = pddl::ReadPlan(source, diagnostics, context);
    if (diagnostics.has_errors()) throw std::runtime_error(diagnostics.ToStatus("").ToString());
    return Validate(task(), plan, FinalState::kInclude, context);
  }

 private:
  std::vector<SourceText> sources_;
  Diagnostics diagnostics_;
  pddl::Task task_;
};

// A task from the sections of its two files.
inline test::TaskText Sections(const std::string& domain, const std::string& problem) {
  return {"(define (domain d)\n" + domain + ")",
          "(define (problem p) (:domain d)\n" + problem + ")"};
}

inline std::string StepsOf(const Solution& solution) {
  std::string steps;
  for (const pddl::PlanStep& step : solution.plan) steps += step.ToString();
  return steps;
}

}  // namespace lyceum::planning
