#include "services/runtime/messages.h"

#include <algorithm>
#include <stdexcept>

#include "absl/strings/ascii.h"

namespace lyceum {
namespace {

using google::protobuf::FieldDescriptor;

template <typename Predicate>
const FieldDescriptor* FindField(const Message& message, Predicate matches) {
  const google::protobuf::Descriptor* type = message.GetDescriptor();
  for (int i = 0; i < type->field_count(); ++i) {
    if (!type->field(i)->is_repeated() && matches(*type->field(i))) return type->field(i);
  }
  return nullptr;
}

const FieldDescriptor* OutcomeField(const Message& reply) {
  return FindField(reply, [](const FieldDescriptor& field) {
    return field.enum_type() == v1::Outcome_descriptor();
  });
}

const MethodDescriptor* FindMethod(const google::protobuf::Descriptor& request, bool streams) {
  for (int i = 0; i < request.file()->service_count(); ++i) {
    const google::protobuf::ServiceDescriptor& service = *request.file()->service(i);
    for (int k = 0; k < service.method_count(); ++k) {
      const MethodDescriptor* method = service.method(k);
      if (method->input_type() == &request && method->server_streaming() == streams) return method;
    }
  }
  return nullptr;
}

}  // namespace

const MethodDescriptor& UnaryMethodTaking(const google::protobuf::Descriptor& request) {
  const MethodDescriptor* method = FindMethod(request, false);
  if (method == nullptr) throw std::logic_error("no method takes " + request.full_name());
  return *method;
}

const MethodDescriptor* StreamingTwin(const MethodDescriptor& unary) {
  return FindMethod(*unary.input_type(), true);
}

std::string PathOf(const MethodDescriptor& method) {
  return "/" + method.service()->full_name() + "/" + method.name();
}

MessagePtr NewMessage(const google::protobuf::Descriptor& type) {
  return MessagePtr(
      google::protobuf::MessageFactory::generated_factory()->GetPrototype(&type)->New());
}

const FieldDescriptor* FieldOfType(const Message& message,
                                   const google::protobuf::Descriptor* type) {
  return FindField(message,
                   [&](const FieldDescriptor& field) { return field.message_type() == type; });
}

bool SetPart(Message& message, const Message& part) {
  const FieldDescriptor* field = FieldOfType(message, part.GetDescriptor());
  if (field != nullptr) message.GetReflection()->MutableMessage(&message, field)->CopyFrom(part);
  return field != nullptr;
}

std::vector<v1::Source*> SourcesOf(Message& request) {
  const google::protobuf::Reflection& reflection = *request.GetReflection();
  std::vector<const FieldDescriptor*> set_fields;
  reflection.ListFields(request, &set_fields);
  std::vector<v1::Source*> sources;
  for (const FieldDescriptor* field : set_fields) {
    if (field->message_type() != v1::Source::descriptor()) continue;
    for (int i = 0; i < (field->is_repeated() ? reflection.FieldSize(request, field) : 1); ++i) {
      sources.push_back(static_cast<v1::Source*>(
          field->is_repeated() ? reflection.MutableRepeatedMessage(&request, field, i)
                               : reflection.MutableMessage(&request, field)));
    }
  }
  return sources;
}

v1::Outcome OutcomeOf(const Message& reply) {
  const FieldDescriptor* field = OutcomeField(reply);
  if (field == nullptr) return v1::OUTCOME_UNSPECIFIED;
  return static_cast<v1::Outcome>(reply.GetReflection()->GetEnumValue(reply, field));
}

absl::Status SetStopped(Message& reply, Outcome reason) {
  const FieldDescriptor* field = OutcomeField(reply);
  if (field == nullptr) {
    return Error(absl::StatusCode::kResourceExhausted, "STOPPED", InWords(ToProto(reason)));
  }
  reply.Clear();
  reply.GetReflection()->SetEnumValue(&reply, field, ToProto(reason));
  return absl::OkStatus();
}

std::string InWords(v1::Outcome outcome) {
  const std::string& name = v1::Outcome_Name(outcome);
  std::string words = absl::AsciiStrToLower(name.substr(name.find('_') + 1));
  std::ranges::replace(words, '_', ' ');
  return words;
}

v1::Progress ToProto(const Progress& progress) {
  v1::Progress message;
  message.set_phase(progress.phase);
  for (const auto& [name, value] : progress.figures) {
    v1::Progress::Figure& figure = *message.add_figures();
    figure.set_name(name);
    figure.set_value(value);
  }
  return message;
}

v1::Trace ToProto(const Trace& trace) {
  v1::Trace message;
  message.set_truncated(trace.truncated);
  for (const TraceStep& step : trace.steps) {
    v1::Trace::Step& copy = *message.add_steps();
    copy.set_kind(step.kind);
    copy.set_depth(step.depth);
    copy.set_subject(step.subject);
    copy.set_detail(step.detail);
  }
  return message;
}

v1::Diagnostic ToProto(const Diagnostic& diagnostic) {
  v1::Diagnostic message;
  message.set_severity(static_cast<v1::Severity>(diagnostic.severity));
  message.set_file(diagnostic.file);
  message.set_line(diagnostic.line);
  message.set_column(diagnostic.column);
  message.set_message(diagnostic.message);
  message.set_hint(diagnostic.hint);
  message.set_excerpt(diagnostic.excerpt);
  return message;
}

Diagnostic FromProto(const v1::Diagnostic& diagnostic) {
  return {.severity = static_cast<Severity>(diagnostic.severity()),
          .file = diagnostic.file(),
          .line = diagnostic.line(),
          .column = diagnostic.column(),
          .message = diagnostic.message(),
          .hint = diagnostic.hint(),
          .excerpt = diagnostic.excerpt()};
}

}  // namespace lyceum
