#include "services/inference/operations/operations.h"

namespace lyceum::inference {

void Register(Registry& registry) {
  RegisterNetworkQueries(registry);
  RegisterNetworkTools(registry);
  RegisterNetworkLearning(registry);
  RegisterDecisions(registry);
  RegisterSequences(registry);
  RegisterMdps(registry);
}

}  // namespace lyceum::inference
