#include "clients/cli/model_names.h"

#include "absl/strings/numbers.h"
#include "services/runtime/artifact.h"
#include "services/runtime/built_in_model.h"

namespace lyceum::cli {

Parameter ModelParameter() {
  return {"MODEL", "FILE", "A model file, or 'handwriting'; with a server, NAME or NAME@VERSION",
          Parameter::Count::kRequired};
}

v1::StoredName ParseStoredName(const std::string& text) {
  const size_t mark = text.rfind('@');
  uint64_t version = 0;
  const bool has_version =
      mark != std::string::npos && absl::SimpleAtoi(text.substr(mark + 1), &version) && version > 0;
  v1::StoredName stored;
  stored.set_name(Printable(has_version ? text.substr(0, mark) : text));
  if (has_version) stored.set_version(version);
  return stored;
}

absl::StatusOr<std::string> NewName(const std::string& text) {
  LYCEUM_RETURN_IF_ERROR(CheckStoredName(text));
  if (ParseStoredName(text).version() == 0) return text;
  return BadInput("USAGE", "the server numbers the versions; give a name without '@'");
}

absl::StatusOr<v1::Source> ModelSource(const std::string& model, Session& session) {
  v1::Source source;
  if (model == kBuiltInModel) {
    source.set_name(model);
  } else if (session.has_server()) {
    *source.mutable_stored() = ParseStoredName(model);
  } else {
    return session.ReadSource(model);
  }
  return source;
}

}  // namespace lyceum::cli
