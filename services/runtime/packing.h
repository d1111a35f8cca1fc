#pragma once

#include <google/protobuf/any.pb.h>

#include "services/runtime/messages.h"

namespace lyceum {

// Null if this build does not know its type, or cannot decode it.
MessagePtr Unpack(const google::protobuf::Any& packed);

}  // namespace lyceum
