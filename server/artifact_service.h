#pragma once

#include "server/dispatcher.h"
#include "server/store/blobs.h"
#include "server/store/references.h"

namespace lyceum::server {

void AddArtifactService(Dispatcher& dispatcher, Blobs& blobs, References& references);

}  // namespace lyceum::server
