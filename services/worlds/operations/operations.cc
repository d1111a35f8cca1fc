#include "services/worlds/operations/operations.h"

namespace lyceum::worlds {

void Register([[maybe_unused]] Registry& registry) {}

}  // namespace lyceum::worlds
