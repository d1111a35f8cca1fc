#include "clients/cli/batch/configurations.h"

#include <fmt/format.h>

#include "absl/strings/str_split.h"

namespace lyceum::cli::batch {
namespace {

std::vector<Parameter> PlannerParameters() {
  std::vector<Parameter> parameters = PlanCommand().parameters;
  std::erase_if(parameters, [](const Parameter& each) {
    return !each.name.starts_with("--") || each.name == "--graphviz";
  });
  return parameters;
}

// From words such as "astar --heuristic hmax".
absl::StatusOr<Arguments> ParseWords(const std::string& text) {
  const std::vector<Parameter> known = PlannerParameters();
  std::vector<std::string> words = absl::StrSplit(text, ' ', absl::SkipEmpty());
  if (!words.empty() && !words[0].starts_with('-')) words.insert(words.begin(), "--planner");
  Arguments arguments;
  for (size_t i = 0; i < words.size(); ++i) {
    const size_t equals = words[i].find('=');
    const std::string name = words[i].substr(0, equals);
    const auto parameter = std::ranges::find(known, name, &Parameter::name);
    if (parameter == known.end())
      return BadInput("USAGE", fmt::format("'{}' is not --planner, --heuristic, --optimal or "
                                           "--option; limits go outside, and hold for all",
                                           name));
    std::vector<std::string> values = arguments.All(name);
    if (parameter->value.empty()) {
      if (equals != std::string::npos) return BadInput("USAGE", name + " takes no value");
      values.emplace_back();
    } else if (equals != std::string::npos) {
      values.push_back(words[i].substr(equals + 1));
    } else if (++i < words.size()) {
      values.push_back(words[i]);
    } else {
      return BadInput("USAGE", name + " needs a value");
    }
    arguments.Set(name, std::move(values));
  }
  return arguments;
}

// Here first, since a server may keep the call waiting. Only the server knows its own planners.
absl::Status Try(v1::SolveRequest request, Session& session) {
  request.clear_run();
  request.mutable_domain()->set_text(
      "(define (domain d) (:predicates (p)) (:action a :effect (p)))");
  request.mutable_problem()->set_text("(define (problem p) (:domain d) (:goal (p)))");
  v1::SolveResponse reply;
  absl::Status status = ConnectLocally()->Call(request, reply, nullptr);
  if (status.ok() || !session.has_server()) return status;
  LYCEUM_ASSIGN_OR_RETURN(Connection* const server, session.Server());
  return server->Call(request, reply, nullptr);
}

absl::StatusOr<Configuration> Configure(std::string name, const Arguments& arguments,
                                        Session& session) {
  Configuration made{.name = std::move(name)};
  v1::SolveRequest& request = made.request;
  LYCEUM_RETURN_IF_ERROR(ReadPlannerChoice(arguments, request));
  *request.mutable_run() = session.run_options();
  LYCEUM_RETURN_IF_ERROR(Try(request, session));
  // A map's entries are serialized in no fixed order.
  v1::SolveRequest rest = request;
  rest.clear_options();
  made.fingerprint = rest.SerializeAsString();
  for (const auto& [option, value] :
       std::map<std::string, std::string>(request.options().begin(), request.options().end()))
    made.fingerprint += fmt::format("\n{}={}", option, value);
  return made;
}

// Empty if no planner was chosen outside --config.
std::string NameFromOptions(const Arguments& arguments) {
  std::vector<std::string> words;
  for (const Parameter& parameter : PlannerParameters()) {
    for (const std::string& value : arguments.All(parameter.name))
      words.push_back(parameter.value.empty() ? parameter.name.substr(2) : value);
  }
  return Abbreviate(fmt::format("{}", fmt::join(words, "-")), 60);
}

}  // namespace

std::vector<Parameter> ConfigurationParameters() {
  std::vector<Parameter> parameters = PlannerParameters();
  parameters.insert(parameters.begin(),
                    {"--config", "NAME=OPTIONS",
                     "A planner to compare, such as 'best=--optimal', or just a planner's name",
                     Parameter::Count::kRepeated});
  return parameters;
}

absl::StatusOr<std::vector<Configuration>> ReadConfigurations(const Arguments& arguments,
                                                              Session& session) {
  std::vector<Configuration> all;
  const std::string own_name = NameFromOptions(arguments);
  if (arguments.All("--planner").size() > 1 || (!own_name.empty() && arguments.Has("--config")))
    return BadInput("USAGE", "to compare planners, give each as --config 'NAME=OPTIONS'");
  if (!arguments.Has("--config")) {
    LYCEUM_ASSIGN_OR_RETURN(all.emplace_back(),
                            Configure(own_name.empty() ? "default" : own_name, arguments, session));
  }
  for (const std::string& given : arguments.All("--config")) {
    const std::string text = Printable(given);
    const std::string name = text.substr(0, text.find('='));
    if (name.empty() || name.size() > 60 ||
        std::ranges::find(all, name, &Configuration::name) != all.end())
      return BadInput("USAGE", "each --config needs a name of its own, of up to 60 bytes");
    const absl::StatusOr<Arguments> words =
        ParseWords(name == text ? text : text.substr(name.size() + 1));
    absl::StatusOr<Configuration> made =
        words.ok() ? Configure(name, *words, session) : words.status();
    if (!made.ok()) return Within("--config " + name, made.status());
    all.push_back(*std::move(made));
  }
  return all;
}

}  // namespace lyceum::cli::batch
