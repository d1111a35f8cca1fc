#include "clients/cli/network_arguments.h"

#include <filesystem>

#include "absl/strings/ascii.h"

namespace lyceum::cli {

absl::Status AddGiven(const Arguments& arguments,
                      google::protobuf::RepeatedPtrField<v1::VariableState>& evidence) {
  for (const std::string& given : arguments.All("--given")) {
    const std::string text = Printable(given);
    const size_t equals = text.find('=');
    if (equals == std::string::npos) {
      return BadInput("USAGE", fmt::format("--given takes VAR=STATE, not '{}'", text));
    }
    v1::VariableState& observed = *evidence.Add();
    observed.set_variable(text.substr(0, equals));
    observed.set_state(text.substr(equals + 1));
  }
  return absl::OkStatus();
}

void AddNames(const Arguments& arguments, const std::string& parameter, Names& names) {
  for (const std::string& name : arguments.All(parameter)) names.Add(Printable(name));
}

absl::StatusOr<std::string> FormatFrom(const Arguments& arguments) {
  if (arguments.Has("--to")) return Printable(arguments.Get("--to"));
  const std::string ending =
      absl::AsciiStrToLower(std::filesystem::path(arguments.Get("--out")).extension().string());
  if (!arguments.Has("--out") || ending == ".bif") return "bif";
  if (ending == ".xml" || ending == ".xmlbif" || ending == ".bifxml") return "xmlbif";
  if (ending == ".dot" || ending == ".gv") return "graphviz";
  return BadInput("USAGE", "end the file's name with .bif, .xml or .dot, or give --to");
}

}  // namespace lyceum::cli
