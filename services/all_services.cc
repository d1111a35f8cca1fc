#include "services/all_services.h"

#include "services/applications/operations/operations.h"
#include "services/games/operations/operations.h"
#include "services/inference/operations/operations.h"
#include "services/learning/operations/operations.h"
#include "services/logic/operations/operations.h"
#include "services/planning/operations/operations.h"
#include "services/runtime/catalog.h"
#include "services/search/operations/operations.h"
#include "services/worlds/operations/operations.h"

namespace lyceum {

namespace {

struct Services {
  Services() {
    planning::Register(registry);
    games::Register(registry);
    learning::Register(registry);
    inference::Register(registry);
    logic::Register(registry);
    search::Register(registry);
    worlds::Register(registry);
    applications::Register(registry);
    RegisterCatalog(registry);
  }

  Registry registry;
};

}  // namespace

const Registry& AllServices() {
  static const Services all;
  return all.registry;
}

}  // namespace lyceum
