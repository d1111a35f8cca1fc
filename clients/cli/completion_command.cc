#include <fmt/core.h>

#include "clients/cli/common_options.h"

namespace lyceum::cli {
namespace {

// Where it has no words to offer, the shell completes file names.
constexpr const char* kBashScript = R"sh(_lyceum() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  case "${{COMP_WORDS[*]:1:COMP_CWORD-1}} $word" in
{}  esac
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _lyceum lyceum)sh";

std::string NamesOf(const std::string& kind) {
  return fmt::format(R"($("${{COMP_WORDS[0]}}" list {} --names 2>/dev/null))", kind);
}

std::string BashScript() {
  std::string cases;
  std::map<std::string, std::string> members;  // By group.
  for (const Command& command : AllCommands()) {
    const size_t blank = command.name.find(' ');
    members[blank == std::string::npos ? "" : command.name.substr(0, blank)] +=
        command.name.substr(blank + 1) + " ";
    if (command.run == nullptr) continue;
    std::string flags;
    std::string values;
    for (const Parameter& parameter : AllParameters(command)) {
      const bool is_flag = parameter.name.starts_with("--");
      if (is_flag) flags += parameter.name + " ";
      if (parameter.catalog_kind.empty()) continue;
      values += fmt::format("    \"{} \"{}\"$word\") words={} ;;\n", command.name,
                            is_flag ? "*\"" + parameter.name + " \"" : "",
                            NamesOf(parameter.catalog_kind));
    }
    cases +=
        fmt::format("    \"{} \"*\"-${{word#-}}\") words=\"{}--help\" ;;\n", command.name, flags) +
        values;
  }
  for (const auto& [group, words] : members)
    cases += fmt::format("    \"{} $word\") words=\"{}--help\" ;;\n", group, words);
  return fmt::format(kBashScript, cases);
}

absl::StatusOr<ExitStatus> PrintScript(const Arguments& arguments, Session& session) {
  const std::string shell = arguments.Get("SHELL");
  if (shell != "bash" && shell != "zsh") return BadInput("USAGE", "the shell must be bash or zsh");
  if (shell == "zsh") session.PrintLine("autoload -U +X bashcompinit && bashcompinit");
  session.PrintLine(BashScript());
  return ExitStatus::kAnswered;
}

}  // namespace

Command CompletionCommand() {
  return {.name = "completion",
          .summary = "Print a script that completes these commands in a shell",
          .example = "source <(lyceum completion bash)",
          .needs = Command::Needs::kNothing,
          .parameters = {{"SHELL", "NAME", "bash or zsh", Parameter::Count::kRequired}},
          .run = PrintScript};
}

}  // namespace lyceum::cli
