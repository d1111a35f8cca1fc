#pragma once

#include "services/core/context.h"
#include "services/planning/pddl/definition.h"
#include "services/planning/pddl/vocabulary.h"

namespace lyceum::pddl {

// Types, constants, predicates and functions.
void ReadDeclarations(const Definition& domain, Vocabulary& vocabulary);

// Derivation rules and actions. Declaring a problem's objects first lets these name them, as
// domains that were written for one problem do.
void ReadRulesAndActions(const Definition& domain, Vocabulary& vocabulary, Context& context);

}  // namespace lyceum::pddl
