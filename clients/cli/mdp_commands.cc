#include <fmt/core.h>

#include <array>

#include "clients/cli/command.h"
#include "clients/cli/row_printer.h"
#include "lyceum/v1/mdp.pb.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;

template <typename Request>
absl::StatusOr<Request> RequestForModel(const Arguments& arguments, Session& session) {
  Request request;
  LYCEUM_ASSIGN_OR_RETURN(const auto discount, ReadNumber<double>(arguments, "--discount", true));
  if (arguments.Has("--discount")) request.set_discount(discount);
  LYCEUM_RETURN_IF_ERROR(
      ReadAssignments(arguments.All("--option"), "--option", *request.mutable_options()));
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_model(), session.ReadSource(arguments.Get("MODEL")));
  return request;
}

// `spell` gives the text of a state's cell.
template <typename Spell>
void DrawGrid(const v1::MdpPolicy& policy, const Session& session, Spell spell) {
  std::vector<std::string> cells;
  size_t width = 1;
  for (const int32_t state : policy.cells()) {
    cells.push_back(state < 0 ? "#" : spell(state));
    // An arrow has three bytes, and is one character wide.
    if ((cells.back()[0] & 0x80) == 0) width = std::max(width, cells.back().size());
  }
  std::string line;
  for (size_t i = 0; i < cells.size(); ++i) {
    line += fmt::format("{:>{}}", cells[i], line.empty() ? width : width + 1);
    if ((i + 1) % policy.columns() == 0) session.PrintLine(std::exchange(line, ""));
  }
}

void PrintPolicy(const v1::MdpPolicy& policy, const Arguments& arguments, const Session& session) {
  // A grid's actions are N, E, S, W and then the end.
  constexpr auto kArrows = std::to_array<const char*>({"↑", "→", "↓", "←"});
  if (policy.columns() > 0 && (PrintsToTerminal() || arguments.Has("--draw"))) {
    DrawGrid(policy, session, [&](int state) -> std::string {
      if (policy.choices(state) < kArrows.size()) return kArrows[policy.choices(state)];
      return fmt::format("{:+.3g}", policy.values(state));
    });
    session.PrintLine("");
    DrawGrid(policy, session,
             [&](int state) { return fmt::format("{:.3f}", policy.values(state)); });
    return;
  }
  RowPrinter rows(session, {"state", "action", policy.costs() ? "cost" : "value"});
  for (int i = 0; i < policy.states_size(); ++i)
    rows.Text(policy.states(i))
        .Text(policy.actions(policy.choices(i)))
        .Real(policy.values(i))
        .EndRow();
}

absl::StatusOr<ExitStatus> Solve(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(auto request, RequestForModel<v1::SolveMdpRequest>(arguments, session));
  LYCEUM_ASSIGN_OR_RETURN(const auto tolerance, ReadNumber<double>(arguments, "--tolerance"));
  request.set_tolerance(tolerance);
  request.set_solver(Printable(arguments.Get("--solver")));
  v1::SolveMdpResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  PrintNotes(reply, session);
  if (!reply.explanation().empty()) {
    const bool diverges = reply.outcome() == v1::OUTCOME_UNSOLVABLE;
    session.Remark(fmt::format("{}: {}", diverges ? "diverges" : "gave up", reply.explanation()));
    return ExitStatusOf(reply.outcome());
  }
  if (reply.has_policy()) {
    PrintPolicy(reply.policy(), arguments, session);
    session.Remark(fmt::format("{}, error at most {:.2g}", Counted(reply.iterations(), "iteration"),
                               reply.error_bound()));
  }
  return session.Conclude(reply.outcome());
}

void PrintCurve(const v1::LearnMdpResponse& reply, const Session& session) {
  RowPrinter rows(session, {"episodes", "steps", "mean return", "value error"},
                  RowPrinter::Headings::kAlways);
  for (const v1::LearnMdpResponse::Point& point : reply.curve()) {
    rows.Whole(point.episodes()).Whole(point.steps()).Real(point.mean_return());
    (point.has_value_error() ? rows.Real(point.value_error()) : rows.Text("")).EndRow();
  }
}

absl::StatusOr<ExitStatus> Learn(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(auto request, RequestForModel<v1::LearnMdpRequest>(arguments, session));
  LYCEUM_ASSIGN_OR_RETURN(const auto episodes, ReadNumber<uint32_t>(arguments, "--episodes"));
  request.set_episodes(episodes);
  request.set_learner(Printable(arguments.Get("--learner")));
  v1::LearnMdpResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  PrintNotes(reply, session);
  if (arguments.Has("--curve")) {
    PrintCurve(reply, session);
  } else if (reply.has_policy()) {
    PrintPolicy(reply.policy(), arguments, session);
  }
  if (reply.has_optimal_states()) {
    session.Remark(fmt::format("the learned action is optimal in {} of {}", reply.optimal_states(),
                               Counted(reply.policy().states_size(), "state")));
  }
  return session.Conclude(reply.outcome());
}

std::vector<Parameter> WithModel(std::vector<Parameter> own) {
  own.insert(own.begin(),
             {"MODEL", "FILE", "In Cassandra's format, in JSON, or a grid", kRequired});
  own.insert(own.end(), {{"--option", "NAME=VALUE", "Set an option of the algorithm", kRepeated},
                         {"--discount", "X", "From 0 to 1, in place of the model's"},
                         {"--draw", "", "Draw a grid's policy as arrows even without a terminal"}});
  return own;
}

}  // namespace

std::vector<Command> MdpCommands() {
  return {{.name = "mdp",
           .summary = "Solve Markov decision processes, and learn to act in them",
           .example = "lyceum mdp solve examples/mdp/4x3.grid",
           .needs = Command::Needs::kNothing},
          {.name = "mdp solve",
           .summary = "Find the optimal policy and values",
           .example = "lyceum mdp solve examples/mdp/4x3.grid",
           .parameters = WithModel(
               {{"--solver", "NAME", "From 'lyceum list mdp-solver'", kOptional, "mdp-solver"},
                {"--tolerance", "X", "The error that a value may have; 0.000001 by default"}}),
           .run = Solve},
          {.name = "mdp learn",
           .summary = "Learn a policy by acting in the model",
           .example = "lyceum mdp learn examples/mdp/cliff.grid --learner sarsa",
           .parameters = WithModel(
               {{"--learner", "NAME", "From 'lyceum list mdp-learner'", kOptional, "mdp-learner"},
                {"--episodes", "N", "10,000 by default"},
                {"--curve", "", "Print the learning curve in place of the policy"}}),
           .run = Learn}};
}

}  // namespace lyceum::cli
