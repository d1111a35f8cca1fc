// Requests and replies carry their common parts (sources, limits, outcome, usage, trace) as
// ordinary fields. These functions find them by type, so that no operation has to.
#pragma once

#include <google/protobuf/message.h>

#include <memory>
#include <vector>

#include "lyceum/v1/common.pb.h"
#include "services/core/context.h"
#include "services/core/diagnostics.h"
#include "services/core/errors.h"

namespace lyceum {

using Message = google::protobuf::Message;
using MessagePtr = std::unique_ptr<Message>;

using MethodDescriptor = google::protobuf::MethodDescriptor;

// The one method that takes this request and returns one reply.
const MethodDescriptor& UnaryMethodTaking(const google::protobuf::Descriptor& request);
// The method that takes the same request and streams either replies, or events that hold progress
// or the reply, or null.
const MethodDescriptor* StreamingTwin(const MethodDescriptor& unary);
// "/lyceum.v1.PlanningService/Solve"
std::string PathOf(const MethodDescriptor& method);

MessagePtr NewMessage(const google::protobuf::Descriptor& type);

// The first singular field of the given message type, or null.
const google::protobuf::FieldDescriptor* FieldOfType(const Message& message,
                                                     const google::protobuf::Descriptor* type);

// Null if `message` has no field of that type.
template <typename Part>
Part* MutablePart(Message& message) {
  const auto* field = FieldOfType(message, Part::descriptor());
  if (field == nullptr) return nullptr;
  return static_cast<Part*>(message.GetReflection()->MutableMessage(&message, field));
}

// Null also if the field is not set.
template <typename Part>
Part* PresentPart(Message& message) {
  const auto* field = FieldOfType(message, Part::descriptor());
  const bool is_set = field != nullptr && message.GetReflection()->HasField(message, field);
  return is_set ? MutablePart<Part>(message) : nullptr;
}

// `reply` must be a `Reply`.
template <typename Reply>
absl::Status MoveInto(Message& reply, absl::StatusOr<Reply> result) {
  LYCEUM_ASSIGN_OR_RETURN(dynamic_cast<Reply&>(reply), std::move(result));
  return absl::OkStatus();
}

// Copies `part` into the field of its type. False if there is none.
bool SetPart(Message& message, const Message& part);

// The sources that a request has set.
std::vector<v1::Source*> SourcesOf(Message& request);

// Unspecified if the reply has none.
v1::Outcome OutcomeOf(const Message& reply);

// Makes `reply` say only that the work was stopped. An error if it has no field to say so.
absl::Status SetStopped(Message& reply, Outcome reason);

inline v1::Outcome ToProto(Outcome outcome) { return static_cast<v1::Outcome>(outcome); }

// A reply that says only why the context has stopped.
template <typename Reply>
Reply Stopped(const Context& context) {
  Reply reply;
  reply.set_outcome(ToProto(context.stop_reason()));
  return reply;
}

// "out of time"
std::string InWords(v1::Outcome outcome);

v1::Progress ToProto(const Progress& progress);
v1::Trace ToProto(const Trace& trace);
v1::Diagnostic ToProto(const Diagnostic& diagnostic);
Diagnostic FromProto(const v1::Diagnostic& diagnostic);

}  // namespace lyceum
