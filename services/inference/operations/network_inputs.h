// From the fields of a request to a network and its variables.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "services/inference/queries/named_network.h"
#include "services/runtime/messages.h"

namespace lyceum::inference {

// From the cache if it is there. Null if the context has stopped.
absl::StatusOr<std::shared_ptr<const NamedNetwork>> NetworkFrom(const v1::Source& source,
                                                                Context& context);

// In their order, and each once.
absl::StatusOr<std::vector<VariableId>> VariablesFrom(
    const NamedNetwork& named, const google::protobuf::RepeatedPtrField<std::string>& names);

template <typename Reply>
Reply StoppedReply(const Context& context) {
  Reply reply;
  reply.set_outcome(ToProto(context.stop_reason()));
  return reply;
}

}  // namespace lyceum::inference
