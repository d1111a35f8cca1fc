#include "services/inference/operations/operations.h"

namespace lyceum::inference {

void Register(Registry& registry) {
  RegisterNetworkQueries(registry);
  RegisterNetworkTools(registry);
}

}  // namespace lyceum::inference
