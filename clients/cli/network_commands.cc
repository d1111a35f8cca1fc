#include <fmt/format.h>

#include "clients/cli/command.h"
#include "clients/cli/network_arguments.h"
#include "clients/cli/output_file.h"
#include "lyceum/v1/inference.pb.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;

template <typename Reply, typename Request>
absl::StatusOr<Reply> CallOnNetwork(Request& request, const Arguments& arguments,
                                    Session& session) {
  if (arguments.Has("--out")) {
    LYCEUM_RETURN_IF_ERROR(CheckOutputPath(arguments.Get("--out"), {arguments.Get("NETWORK")}));
  }
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_network(), session.ReadSource(arguments.Get("NETWORK")));
  Reply reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  return reply;
}

absl::StatusOr<ExitStatus> Describe(const Arguments& arguments, Session& session) {
  v1::DescribeNetworkRequest request;
  AddNames(arguments, "--variable", *request.mutable_variables());
  LYCEUM_ASSIGN_OR_RETURN(const auto reply,
                          CallOnNetwork<v1::DescribeNetworkResponse>(request, arguments, session));
  if (reply.outcome() != v1::OUTCOME_SOLVED) return session.Conclude(reply.outcome());
  session.PrintLine(fmt::format("{} network: {}, {}{}", reply.markov() ? "Markov" : "Bayesian",
                                Counted(reply.variable_count(), "variable"),
                                reply.markov() ? "" : Counted(reply.arc_count(), "arc") + ", ",
                                Counted(reply.parameter_count(), "parameter")));
  session.PrintLine(fmt::format("junction tree: {}{:.10g} cells",
                                reply.junction_tree_cells() >= 1e15 ? "over " : "",
                                reply.junction_tree_cells()));
  const auto print = [&](std::string_view label, const Names& names) {
    if (!names.empty()) session.PrintLine(fmt::format("  {:16}{}", label, fmt::join(names, ", ")));
  };
  for (const v1::DescribeNetworkResponse::Variable& variable : reply.variables()) {
    session.PrintLine(variable.name());
    print("states", variable.states());
    print("parents", variable.parents());
    print("children", variable.children());
    print("Markov blanket", variable.markov_blanket());
  }
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> Separated(const Arguments& arguments, Session& session) {
  v1::TestSeparationRequest request;
  AddNames(arguments, "FIRST", *request.mutable_first());
  AddNames(arguments, "SECOND", *request.mutable_second());
  AddNames(arguments, "--given", *request.mutable_given());
  LYCEUM_ASSIGN_OR_RETURN(const auto reply,
                          CallOnNetwork<v1::TestSeparationResponse>(request, arguments, session));
  if (reply.outcome() != v1::OUTCOME_SOLVED) return session.Conclude(reply.outcome());
  std::string line = reply.separated() ? "separated" : "not separated: " + reply.path(0);
  for (int i = 0; i < reply.links_size(); ++i)
    line += fmt::format(" {} {}", reply.links(i), reply.path(i + 1));
  session.PrintLine(line);
  return reply.separated() ? ExitStatus::kAnswered : ExitStatus::kDefiniteNo;
}

absl::StatusOr<ExitStatus> Convert(const Arguments& arguments, Session& session) {
  v1::ConvertNetworkRequest request;
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_format(), FormatFrom(arguments));
  LYCEUM_ASSIGN_OR_RETURN(const auto reply,
                          CallOnNetwork<v1::ConvertNetworkResponse>(request, arguments, session));
  return Deliver(reply.outcome(), reply.text(), arguments, session);
}

absl::StatusOr<ExitStatus> Sample(const Arguments& arguments, Session& session) {
  v1::SampleNetworkRequest request;
  LYCEUM_ASSIGN_OR_RETURN(const uint64_t rows, ReadNumber<uint64_t>(arguments, "--rows"));
  request.set_rows(rows);
  LYCEUM_ASSIGN_OR_RETURN(const auto reply,
                          CallOnNetwork<v1::SampleNetworkResponse>(request, arguments, session));
  return DeliverSample(reply, arguments, session);
}

}  // namespace

std::vector<Command> NetworkCommands() {
  const Parameter network{"NETWORK", "FILE", "In any format that 'lyceum infer' reads", kRequired};
  const Parameter out{"--out", "FILE", "Write there, not to standard output"};
  return {
      {.name = "network",
       .summary = "Describe, convert, sample and learn Bayesian networks",
       .example = "lyceum network describe examples/networks/burglary.bif",
       .needs = Command::Needs::kNothing},
      {.name = "network describe",
       .summary = "Count the parameters, and list each variable's neighbours",
       .example = "lyceum network describe examples/networks/burglary.bif --variable Burglary",
       .parameters = {network, {"--variable", "VAR", "List only this one", kRepeated}},
       .run = Describe},
      {.name = "network separated",
       .summary = "Test two variables for d-separation, and show an open path",
       .example = "lyceum network separated examples/networks/burglary.bif JohnCalls MaryCalls "
                  "--given Alarm",
       .parameters = {network,
                      {"FIRST", "VAR", "A variable", kRequired},
                      {"SECOND", "VAR", "Another one", kRequired},
                      {"--given", "VAR", "A variable that is observed", kRepeated}},
       .run = Separated},
      {.name = "network convert",
       .summary = "Write a network as BIF, XMLBIF or Graphviz",
       .example = "lyceum network convert examples/networks/sprinkler.net --to graphviz",
       .parameters = {network,
                      {"--to", "FORMAT",
                       "bif, xmlbif or graphviz; by default as --out ends, or bif"},
                      out},
       .run = Convert},
      {.name = "network sample",
       .summary = "Draw rows from a network, as CSV",
       .example = "lyceum network sample examples/networks/sprinkler.net --rows 10 --seed 1",
       .parameters = {network, {"--rows", "N", "How many; 1000 by default"}, out},
       .run = Sample},
  };
}

}  // namespace lyceum::cli
