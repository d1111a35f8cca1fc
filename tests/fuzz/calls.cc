#include "tests/fuzz/calls.h"

#include "absl/strings/str_split.h"
#include "server/gateway/form.h"
#include "services/all_services.h"
#include "services/core/file_frame.h"
#include "services/core/input_limits.h"
#include "tests/support/scratch.h"

namespace lyceum::fuzz {
namespace {

const Operation* OperationFor(const std::string& request_type) {
  for (const Operation& operation : AllServices().operations()) {
    if (operation.empty_request->GetDescriptor()->name() == request_type) return &operation;
  }
  return nullptr;
}

std::string Resealed(std::string_view file) {
  constexpr size_t kMagicBytes = 16;
  constexpr size_t kFrameBytes = 32;
  if (file.size() < kFrameBytes) return std::string(file);
  return FileFrame{file.substr(0, kMagicBytes), 1}.Around(file.substr(kFrameBytes));
}

absl::Status Call(const std::string& call, const std::string& input) {
  const std::vector<std::string> words = absl::StrSplit(call, ' ');
  const std::vector<std::string> parts = PartsOf(input);
  server::FormFields fields;
  for (const std::string& word : std::span(words).subspan(1)) {
    const std::pair<std::string, std::string> field = absl::StrSplit(word, '=');
    const auto& [path, value] = field;
    if (value == "$model") {
      fields.emplace_back(path, Resealed(input));
    } else if (value.starts_with('@')) {
      fields.emplace_back(path, test::Contents(LYCEUM_SOURCE_DIR "/" + value.substr(1)));
    } else if (!value.starts_with('$')) {
      fields.push_back(field);
    } else if (const size_t part = value[1] - '1'; part < parts.size()) {
      fields.emplace_back(path, parts[part]);
    }
  }
  const MethodDescriptor* method = MethodFor(words[0]);
  if (method == nullptr) return absl::InternalError("no method for " + call);
  const MessagePtr request = NewMessage(*method->input_type());
  if (const absl::Status filled = server::FillFromForm(fields, *request); !filled.ok())
    return absl::InternalError(call + ": " + MessageOf(filled));
  const google::protobuf::LogSilencer quiet_about_bad_utf8;
  return Serve(*method, request->SerializeAsString());
}

}  // namespace

absl::Status Answer(const Message& request, Message& reply) {
  return OperationFor(request.GetDescriptor()->name())
      ->Execute(request, reply,
                {.cpu_seconds = LYCEUM_CALL_SECONDS,
                 .memory_bytes = 128 * kMebibyte,
                 .work = 50,
                 .seed = 1,
                 .trace = true});
}

const MethodDescriptor* MethodFor(const std::string& name) {
  const Operation* operation = OperationFor(name + "Request");
  return operation == nullptr ? nullptr : &operation->method();
}

absl::Status Serve(const MethodDescriptor& method, const std::string& request) {
  const MessagePtr decoded = NewMessage(*method.input_type());
  if (!decoded->ParseFromString(request)) return absl::InvalidArgumentError("malformed");
  const MessagePtr reply = NewMessage(*method.output_type());
  LYCEUM_RETURN_IF_ERROR(Answer(*decoded, *reply));
  if (reply->ParseFromString(reply->SerializeAsString())) return absl::OkStatus();
  return absl::InternalError("a client could not decode the " + reply->GetTypeName());
}

Consumer Calls(std::vector<std::string> calls) {
  return [calls = std::move(calls)](const std::string& input) {
    LYCEUM_RETURN_IF_ERROR(Call(calls[0], input));
    for (const std::string& call : std::span(calls).subspan(1)) {
      if (absl::Status verdict = Call(call, input); IsFault(verdict)) return verdict;
    }
    return absl::OkStatus();
  };
}

}  // namespace lyceum::fuzz
