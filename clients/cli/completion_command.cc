#include <fmt/core.h>

#include "clients/cli/common_options.h"
#include "services/core/options.h"

namespace lyceum::cli {
namespace {

// Where it has no words to offer, the shell completes file names.
constexpr const char* kBashScript = R"sh(_lyceum() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  if [[ $COMP_CWORD == 1 ]]; then
    words="{commands}--help --version"
  elif [[ $word == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{flags}    esac
  else
    case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD-1]}}" in
{values}    esac
  fi
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _lyceum lyceum)sh";

std::string BashScript() {
  std::string commands;
  std::string flags;
  std::string values;
  for (const Command& command : AllCommands()) {
    commands += command.name + " ";
    flags += fmt::format("      {}) words=\"", command.name);
    for (const Parameter& parameter : AllParameters(command)) {
      if (parameter.name.starts_with("--")) flags += parameter.name + " ";
      if (parameter.catalog_kind.empty()) continue;
      values += fmt::format(
          "      \"{} {}\") words=$(\"${{COMP_WORDS[0]}}\" list {} --names 2>/dev/null) ;;\n",
          command.name, parameter.name, parameter.catalog_kind);
    }
    flags += "--help\" ;;\n";
  }
  return fmt::format(kBashScript, fmt::arg("commands", commands), fmt::arg("flags", flags),
                     fmt::arg("values", values));
}

absl::StatusOr<ExitStatus> PrintScript(const Arguments& arguments, Session& session) {
  const std::string shell = arguments.Get("SHELL");
  if (shell != "bash" && shell != "zsh")
    return UnknownName("shell", shell, std::vector<std::string_view>{"bash", "zsh"});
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
