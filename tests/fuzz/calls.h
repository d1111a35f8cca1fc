// Runs the registered operations in this process, on a tiny budget.
#pragma once

#include "services/runtime/messages.h"
#include "tests/fuzz/target.h"

namespace lyceum::fuzz {

absl::Status Answer(const Message& request, Message& reply);

// Null if no operation takes a request of this name, such as "Solve" for SolveRequest.
const MethodDescriptor* MethodFor(const std::string& name);

// As a server would: the request must decode, and so must the reply.
absl::Status Serve(const MethodDescriptor& method, const std::string& request);

// Each call is a request's name and its fields, as in a form: "Solve domain=$1 problem=$2". A value
// may be `$N` for a part of the input, `$model` for all of it with the length and checksum of a
// model file put right, or `@PATH` for a file. The first call gives the verdict, and the others are
// made only if it was accepted.
Consumer Calls(std::vector<std::string> calls);

}  // namespace lyceum::fuzz
