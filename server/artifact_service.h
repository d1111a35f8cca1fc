#pragma once

#include "server/dispatcher.h"

namespace lyceum::server {

void AddArtifactService(Dispatcher& dispatcher, Database& database, Blobs& blobs);

}  // namespace lyceum::server
