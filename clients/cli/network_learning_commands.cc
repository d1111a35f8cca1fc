// The commands that bring a table and a Bayesian network together: fit, score and learn.
#include <fmt/format.h>

#include "absl/strings/str_split.h"
#include "clients/cli/network_arguments.h"
#include "clients/cli/output_file.h"
#include "lyceum/v1/network_learning.pb.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;
using Parameters = std::vector<Parameter>;

Parameters Joined(std::initializer_list<Parameters> groups) {
  Parameters all;
  for (const Parameters& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

// What the three have in common.
template <typename Request>
absl::Status ReadTableAndOutput(const Arguments& arguments, Session& session, Request& request) {
  v1::NetworkTableSettings& table = *request.mutable_table();
  AddNames(arguments, "--missing", *table.mutable_missing_words());
  AddNames(arguments, "--ignore", *table.mutable_ignored_columns());
  table.set_count_column(Printable(arguments.Get("--count")));
  std::map<std::string, std::string> lists;
  LYCEUM_RETURN_IF_ERROR(ReadAssignments(arguments.All("--states"), "--states", lists));
  for (const auto& [column, list] : lists) {
    for (const absl::string_view state : absl::StrSplit(list, ','))
      (*table.mutable_states())[column].add_names(std::string(state));
  }
  v1::NetworkEstimator& estimator = *request.mutable_estimator();
  estimator.set_estimate(Printable(arguments.Get("--estimate")));
  LYCEUM_ASSIGN_OR_RETURN(const double alpha, ReadNumber<double>(arguments, "--alpha"));
  estimator.set_alpha(alpha);
  LYCEUM_ASSIGN_OR_RETURN(const double rows, ReadNumber<double>(arguments, "--prior-rows"));
  estimator.set_prior_rows(rows);
  LYCEUM_ASSIGN_OR_RETURN(const double size, ReadNumber<double>(arguments, "--sample-size"));
  request.set_sample_size(size);
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_format(), FormatFrom(arguments));
  if (arguments.Has("--out")) {
    LYCEUM_RETURN_IF_ERROR(CheckOutputPath(arguments.Get("--out"),
                                           {arguments.Get("DATA"), arguments.Get("--network")}));
  }
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_data(), session.ReadSource(arguments.Get("DATA")));
  return absl::OkStatus();
}

// A line break separates arcs, and `Printable` would make it a blank.
void AddArcs(const Arguments& arguments, const std::string& parameter, Names& arcs) {
  for (const std::string& text : arguments.All(parameter)) {
    for (const absl::string_view line : absl::StrSplit(text, '\n'))
      arcs.Add(Printable({line.data(), line.size()}));
  }
}

absl::Status ReadEm(const Arguments& arguments, v1::FitNetworkRequest& request) {
  for (const std::string& given : arguments.All("--hidden")) {
    const size_t equals = given.rfind('=');
    Arguments states;
    if (equals != std::string::npos) states.Set("--hidden VAR=", {given.substr(equals + 1)});
    LYCEUM_ASSIGN_OR_RETURN((*request.mutable_hidden())[Printable(given.substr(0, equals))],
                            ReadNumber<uint32_t>(states, "--hidden VAR="));
  }
  LYCEUM_ASSIGN_OR_RETURN(const uint32_t starts, ReadNumber<uint32_t>(arguments, "--starts"));
  request.set_starts(starts);
  LYCEUM_ASSIGN_OR_RETURN(const uint32_t most, ReadNumber<uint32_t>(arguments, "--iterations"));
  request.set_iterations(most);
  LYCEUM_ASSIGN_OR_RETURN(const double tolerance, ReadNumber<double>(arguments, "--tolerance"));
  request.set_tolerance(tolerance);
  request.set_start_from_network(arguments.Has("--start-from-network"));
  return absl::OkStatus();
}

std::vector<std::string> ReportOn(const v1::LearnedNetwork& network) {
  std::vector<std::string> lines;
  const auto add = [&](std::string_view label, const auto& value) {
    lines.push_back(fmt::format("{:16}{}", label, value));
  };
  const auto add_score = [&](std::string_view label, double score) {
    add(label, fmt::format("{:.4f}", score));
  };
  add("rows", network.rows());
  if (network.missing_values() > 0) add("missing values", network.missing_values());
  add("variables", network.variable_count());
  add("arcs", network.arcs_size());
  add("parameters", network.parameter_count());
  if (network.has_em()) {
    add("EM", fmt::format("{} after {}; the best of {}",
                          network.em().converged() ? "converged" : "not converged",
                          Counted(network.em().log_likelihoods_size() - 1, "iteration"),
                          Counted(network.em().starts(), "start")));
  }
  if (const v1::LearnedNetwork::Scores& scores = network.scores(); network.has_scores()) {
    add_score("log-likelihood", scores.log_likelihood());
    add_score("BIC", scores.bic());
    add_score("AIC", scores.aic());
    if (scores.has_bdeu()) add_score("BDeu", scores.bdeu());
    if (scores.has_k2()) add_score("K2", scores.k2());
  }
  for (const std::string& note : network.notes()) add("note", note);
  return lines;
}

// The report goes to standard output unless the file does.
absl::StatusOr<ExitStatus> Present(const v1::LearnedNetwork& network, v1::Outcome outcome,
                                   const std::vector<std::string>& report,
                                   const Arguments& arguments, const Session& session) {
  const bool has_file = !network.text().empty();
  if (has_file) {
    LYCEUM_RETURN_IF_ERROR(
        Deliver(v1::OUTCOME_SOLVED, network.text(), arguments, session).status());
  }
  for (const std::string& line : report)
    has_file && !arguments.Has("--out") ? session.Remark(line) : session.PrintLine(line);
  if (outcome != v1::OUTCOME_SOLVED)
    session.Remark(fmt::format("stopped: {}; this is the best network so far", InWords(outcome)));
  return ExitStatus::kAnswered;
}

template <bool kScoresOnly>
absl::StatusOr<ExitStatus> Fit(const Arguments& arguments, Session& session) {
  if (arguments.Has("--network") == arguments.Has("--arcs"))
    return BadInput("USAGE", "give either --network FILE or --arcs 'A -> B, B -> C'");
  v1::FitNetworkRequest request;
  request.set_scores_only(kScoresOnly);
  AddArcs(arguments, "--arcs", *request.mutable_arcs());
  LYCEUM_RETURN_IF_ERROR(ReadEm(arguments, request));
  LYCEUM_RETURN_IF_ERROR(ReadTableAndOutput(arguments, session, request));
  if (arguments.Has("--network")) {
    LYCEUM_ASSIGN_OR_RETURN(*request.mutable_network(),
                            session.ReadSource(arguments.Get("--network")));
  }
  v1::FitNetworkResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (!reply.remark().empty()) session.Remark(reply.remark());
  if (!reply.has_network()) return session.Conclude(reply.outcome());
  return Present(reply.network(), reply.outcome(), ReportOn(reply.network()), arguments, session);
}

absl::StatusOr<ExitStatus> Learn(const Arguments& arguments, Session& session) {
  v1::LearnNetworkRequest request;
  request.set_score(Printable(arguments.Get("--score")));
  AddArcs(arguments, "--require", *request.mutable_required_arcs());
  AddArcs(arguments, "--forbid", *request.mutable_forbidden_arcs());
  LYCEUM_ASSIGN_OR_RETURN(const auto most, ReadNumber<uint32_t>(arguments, "--max-parents", true));
  if (arguments.Has("--max-parents")) request.set_max_parents(most);
  LYCEUM_ASSIGN_OR_RETURN(const double effort, ReadNumber<double>(arguments, "--effort"));
  request.set_effort(effort);
  LYCEUM_RETURN_IF_ERROR(ReadTableAndOutput(arguments, session, request));
  v1::LearnNetworkResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (!reply.has_network()) return session.Conclude(reply.outcome());
  std::vector<std::string> report = ReportOn(reply.network());
  for (const v1::LearnedNetwork::Arc& arc : reply.network().arcs())
    report.push_back(arc.parent() + " -> " + arc.child());
  return Present(reply.network(), reply.outcome(), report, arguments, session);
}

Parameters TableParameters() {
  return {{"DATA", "FILE", "CSV, TSV or ARFF, with a column for each variable", kRequired},
          {"--count", "COLUMN", "It says how often each row occurred"},
          {"--ignore", "COLUMN", "Leave it out", kRepeated},
          {"--states", "COLUMN=A,B,...", "Its states, in place of those that occur", kRepeated},
          {"--missing", "WORD", "A further mark of a missing value, beside ?, NA and the like",
           kRepeated},
          {"--sample-size", "N", "BDeu's equivalent sample size; 1 by default"}};
}

Parameters GraphParameters() {
  return {
      {"--network", "FILE", "Take the variables, states and arcs from it"},
      {"--arcs", "ARCS", "Or type them: 'A -> B -> C, D -> C'", kRepeated},
      {"--hidden", "VAR[=N]", "A variable without a column, and its number of states", kRepeated},
      {"--starts", "N", "Of EM; by default 5 with a hidden variable, or else 1"},
      {"--iterations", "N", "The most for each start; 1000 by default"},
      {"--tolerance", "X", "Stop when an iteration gains less for each row; 1e-7 by default"},
      {"--start-from-network", "", "Start EM from the probabilities in the network file"}};
}

Parameters ResultParameters() {
  return {{"--estimate", "NAME", "ml (maximum likelihood, the default), map or bayes"},
          {"--alpha", "X", "The prior of each cell; by default 2 for map and 1 for bayes"},
          {"--prior-rows", "N", "In place of --alpha: imagined rows, spread over each table"},
          {"--to", "FORMAT", "bif, xmlbif or graphviz; by default as --out ends, or bif"},
          {"--out", "FILE", "Write the network there, not to standard output"}};
}

}  // namespace

std::vector<Command> NetworkLearningCommands() {
  const Parameters search = {
      {"--score", "NAME", "bic (the default) or bdeu"},
      {"--max-parents", "N", "For each variable; 10 by default and at most"},
      {"--require", "ARCS", "Arcs that the graph must have: 'A -> B, B -> C'", kRepeated},
      {"--forbid", "ARCS", "Arcs that it must not have", kRepeated},
      {"--effort", "X", "Search so many times as long after the last gain; 1 by default"}};
  return {
      {.name = "network fit",
       .summary = "Estimate a network's probabilities from a table, by EM if values are missing",
       .example = "lyceum network fit examples/networks/candy.csv --count Count --hidden Bag=2 "
                  "--arcs 'Flavor <- Bag -> Wrapper, Bag -> Hole'",
       .parameters = Joined({TableParameters(), GraphParameters(), ResultParameters()}),
       .run = Fit<false>},
      {.name = "network learn",
       .summary = "Search for the network that best accounts for a table",
       .example = "lyceum network learn examples/networks/candy.csv --count Count",
       .parameters = Joined({TableParameters(), search, ResultParameters()}),
       .run = Learn},
      {.name = "network score",
       .summary = "Score a graph on a table: likelihood, BIC, AIC, BDeu and K2",
       .example = "lyceum network score examples/networks/candy.csv --count Count "
                  "--arcs 'Wrapper <- Flavor -> Hole'",
       .parameters = Joined({TableParameters(), GraphParameters()}),
       .run = Fit<true>}};
}

}  // namespace lyceum::cli
