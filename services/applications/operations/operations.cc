#include "services/applications/operations/operations.h"

namespace lyceum::applications {

void Register([[maybe_unused]] Registry& registry) {}

}  // namespace lyceum::applications
