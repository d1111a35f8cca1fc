#include "services/applications/operations/operations.h"

namespace lyceum::applications {

void Register(Registry& registry) {
  RegisterHandwriting(registry);
  RegisterComposer(registry);
  RegisterWeather(registry);
  RegisterIntrusion(registry);
}

}  // namespace lyceum::applications
