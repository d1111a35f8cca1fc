// A lesson is a request that adds to a model, and stores the result under a name. Unless it says
// otherwise it goes on from that name, so that a second lesson does not undo the first.
#pragma once

#include "services/runtime/messages.h"

namespace lyceum::server {

// Makes a lesson without a model ask for its own name. Returns the source that does so, or null.
// While the name holds nothing, that source is to be left empty.
v1::Source* ContinueOwnName(Message& request);

}  // namespace lyceum::server
