// lyceum: parses the command line and runs one command.
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>

#include "clients/cli/common_options.h"
#include "clients/cli/jobs.h"
#include "services/core/machine.h"
#include "services/core/options.h"
#include "services/runtime/job_error.h"
#include "services/runtime/json.h"

namespace lyceum::cli {
namespace {

constexpr const char* kFooter = R"(Any input file may be gzipped, and '-' is standard input.
Exit status: 0 answered, 1 fault or no connection, 2 bad input or usage,
3 a definite no, 4 stopped without an answer.

Example:
  lyceum plan --help)";

// Returns the command's own parser.
CLI::App& Declare(const Command& command, CLI::App& root) {
  const size_t blank = command.name.find(' ');
  CLI::App& parent =
      blank == std::string::npos ? root : *root.get_subcommand(command.name.substr(0, blank));
  CLI::App& app = *parent.add_subcommand(command.name.substr(blank + 1), command.summary);
  app.footer("Example:\n  " + command.example);
  for (const Parameter& parameter : AllParameters(command)) {
    if (parameter.value.empty()) {
      app.add_flag(parameter.name)->description(parameter.help)->disable_flag_override();
      continue;
    }
    CLI::Option& option =
        *app.add_option(parameter.name)->description(parameter.help)->type_name(parameter.value);
    option.required(parameter.count == Parameter::Count::kRequired);
    option.allow_extra_args(option.get_positional() &&
                            parameter.count == Parameter::Count::kRepeated);
    option.multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (option.get_positional() && parameter.count == Parameter::Count::kRepeated)
      option.expected(0, -1)->allow_extra_args();
  }
  return app;
}

// A path may have any bytes. In other text, two words would become the same question marks.
bool IsReadable(const Parameter& parameter, const std::string& given) {
  return parameter.value == "FILE" || parameter.value == "FOLDER" || parameter.value == "PATH" ||
         std::ranges::count(Printable(given), '?') == std::ranges::count(given, '?');
}

absl::StatusOr<Arguments> Collect(const Command& command, const CLI::App& parsed) {
  Arguments arguments;
  for (const Parameter& parameter : AllParameters(command)) {
    const CLI::Option& option = *parsed.get_option(parameter.name);
    for (const std::string& given : option.results()) {
      if (!IsReadable(parameter, given))
        return BadInput("USAGE", fmt::format("{} is not UTF-8 text: '{}'", parameter.name,
                                             Abbreviate(given, 60)));
    }
    if (option.count() > 0) arguments.Set(parameter.name, option.results());
  }
  return arguments;
}

absl::Status Become(std::string_view sibling, char** arguments) {
  std::string program = SiblingProgram(sibling);
  arguments[0] = program.data();
  execv(program.c_str(), arguments);
  return SystemError("cannot start " + program);
}

// The command that the first words name, or null if they name none yet.
absl::StatusOr<const Command*> FindCommand(const std::vector<Command>& commands,
                                           std::span<char*> words) {
  const Command* found = nullptr;
  for (const std::string word : words) {
    if (word.starts_with('-') || (found != nullptr && found->run != nullptr)) break;
    const std::string name = found == nullptr ? word : found->name + " " + word;
    const auto command = std::ranges::find(commands, name, &Command::name);
    if (command == commands.end()) {
      std::vector<std::string_view> names(commands.size());
      std::ranges::transform(commands, names.begin(), &Command::name);
      return UnknownName("command", name, names);
    }
    found = &*command;
  }
  return found;
}

// "help plan" is "plan --help".
void RewriteHelp(std::span<char*> words) {
  static std::string flag = "--help";
  if (words.empty() || std::string_view(words[0]) != "help") return;
  words[0] = flag.data();
  std::ranges::rotate(words, words.begin() + 1);
}

absl::StatusOr<ExitStatus> Run(int argc, char** argv) {
  RewriteHelp(std::span(argv + 1, argv + argc));
  if (argc > 1 && std::string_view(argv[1]) == "serve") return Become("lyceumd", argv + 1);
  if (argc > 1 && std::string_view(argv[1]) == "crawl") return Become("lyceum-crawl", argv + 1);
  std::vector<Command> commands = AllCommands();
  // In "job submit COMMAND ...", the rest is that command's line, with a few more options.
  const bool is_job = argc > 3 && std::string_view(argv[1]) == "job" &&
                      std::string_view(argv[2]) == "submit" && argv[3][0] != '-';
  if (is_job) {
    argc -= 2;
    argv += 2;
    for (Command& each : commands) {
      if (each.can_be_job())
        std::ranges::copy(SubmitParameters(), std::back_inserter(each.parameters));
    }
  }
  LYCEUM_ASSIGN_OR_RETURN(const Command* command,
                          FindCommand(commands, std::span(argv + 1, argv + argc)));

  CLI::App app("Lyceum: classical AI, on this machine or through a server.", "lyceum");
  app.set_version_flag("--version", "lyceum " LYCEUM_VERSION);
  app.require_subcommand(0, 1);
  const CLI::App* parser = &app;
  for (const Command& each : commands) {
    // Declaring all the others would slow a small command.
    if (command != nullptr && command->run != nullptr && !command->name.starts_with(each.name))
      continue;
    const CLI::App& declared = Declare(each, app);
    if (&each == command) parser = &declared;
  }
  app.footer(kFooter);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitStatus::kAnswered : ExitStatus::kBadInput;
  }
  if (command == nullptr || command->run == nullptr)
    return BadInput("USAGE", "name a command\n" + app.help());

  LYCEUM_ASSIGN_OR_RETURN(const Arguments arguments, Collect(*command, *parser));
  LYCEUM_ASSIGN_OR_RETURN(CommonOptions options, ReadCommonOptions(arguments));
  Session session(std::move(options));
  absl::StatusOr<ExitStatus> result =
      is_job ? SubmitAsJob(*command, arguments, session) : command->run(arguments, session);
  if (!result.ok() && arguments.Has("--json"))
    std::printf("{\"error\":%s}\n", ToJson(ToJobError(result.status())).value_or("{}").c_str());
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    return SystemError("cannot write the output");
  return result;
}

ExitStatus RunAndReport(int argc, char** argv) try {
  const absl::StatusOr<ExitStatus> result = Run(argc, argv);
  if (result.ok()) return *result;
  std::fprintf(stderr, "lyceum: %s\n", MessageOf(result.status()).c_str());
  return ExitStatusOf(result.status());
} catch (const std::exception& error) {
  std::fprintf(stderr, "lyceum: %s\n", error.what());
  return ExitStatus::kFault;
}

}  // namespace
}  // namespace lyceum::cli

int main(int argc, char** argv) {
  const lyceum::cli::ExitStatus status = lyceum::cli::RunAndReport(argc, argv);
  // Without destroying globals, which gRPC's threads may still use.
  std::fflush(stdout);
  _exit(static_cast<int>(status));
}
