#include "services/worlds/operations/operations.h"

namespace lyceum::worlds {

void Register(Registry& registry) {
  RegisterTanks(registry);
  RegisterTerrarium(registry);
}

}  // namespace lyceum::worlds
