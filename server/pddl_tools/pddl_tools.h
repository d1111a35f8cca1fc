// The HTTP interfaces that existing PDDL tools speak: Planning-as-a-Service, and the older /solve.
// The tools cannot always send a token, so each path holds a key. docs/pddl-tools.md lists them.
#pragma once

#include "server/dispatcher.h"
#include "server/gateway/http.h"
#include "server/pddl_tools/packages.h"

namespace lyceum::server {

class PddlTools {
 public:
  static bool Serves(std::string_view path);

  // The dispatcher has all its routes.
  PddlTools(Dispatcher& dispatcher, const Accounts& accounts, const Registry& registry)
      : dispatcher_(dispatcher), accounts_(accounts), packages_(registry.algorithms()) {}

  HttpPlan Plan(const HttpHead& head) const;

 private:
  class Visit;

  Dispatcher& dispatcher_;
  const Accounts& accounts_;
  Packages packages_;
};

}  // namespace lyceum::server
