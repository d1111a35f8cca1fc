#include "services/inference/operations/operations.h"

namespace lyceum::inference {

void Register(Registry& registry) {
  RegisterNetworkQueries(registry);
  RegisterNetworkTools(registry);
  RegisterNetworkLearning(registry);
  RegisterDecisions(registry);
}

}  // namespace lyceum::inference
