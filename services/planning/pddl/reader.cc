#include "services/planning/pddl/reader.h"

#include <deque>
#include <optional>

#include "services/planning/pddl/definition.h"
#include "services/planning/pddl/domain_reader.h"
#include "services/planning/pddl/problem_reader.h"
#include "services/planning/pddl/syntax.h"
#include "services/planning/pddl/vocabulary.h"

namespace lyceum::pddl {
namespace {

struct Definitions {
  std::optional<Definition> domain;
  std::optional<Definition> problem;

  void Add(const Definition& definition, Diagnostics& diagnostics) {
    std::optional<Definition>& slot = definition.is_domain() ? domain : problem;
    if (slot) {
      diagnostics.Error(
          definition.position(),
          definition.is_domain() ? "this is a second domain" : "this is a second problem",
          "give one domain and one problem");
    } else {
      slot = definition;
    }
  }
};

}  // namespace

Task ReadTask(std::span<const SourceText> sources, Problem problem, Diagnostics& diagnostics,
              Context& context) {
  std::deque<SyntaxTree> trees;
  Definitions found;
  for (const SourceText& source : sources) {
    const size_t errors_before = diagnostics.error_count();
    const SyntaxTree& tree = trees.emplace_back(source, diagnostics, context);
    if (context.stopped()) return {};
    if (diagnostics.error_count() > errors_before) continue;
    for (const Definition& definition : Definition::FindAll(source, tree, diagnostics)) {
      found.Add(definition, diagnostics);
    }
  }
  const bool lacks_problem = !found.problem && problem == Problem::kRequired;
  if (!diagnostics.has_errors() && (!found.domain || lacks_problem)) {
    diagnostics.Error({&sources.front(), 0}, found.domain ? "found no problem" : "found no domain",
                      "give one domain and one problem");
  }
  if (!found.domain) return {};

  Task task;
  Vocabulary vocabulary(task, diagnostics);
  ReadDeclarations(*found.domain, vocabulary);
  if (found.problem) ReadObjects(*found.problem, vocabulary);
  ReadRulesAndActions(*found.domain, vocabulary, context);
  if (found.problem) ReadProblem(*found.problem, vocabulary, context);
  task.types = vocabulary.types().WithMembers(task.objects);
  return task;
}

}  // namespace lyceum::pddl
