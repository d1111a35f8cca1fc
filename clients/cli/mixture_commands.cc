#include <fmt/format.h>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "clients/cli/learning_requests.h"
#include "clients/cli/learning_text.h"
#include "clients/cli/model_names.h"
#include "clients/cli/output_file.h"
#include "lyceum/v1/mixtures.pb.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;

absl::Status AddArcs(const Arguments& arguments, v1::FitMixtureRequest& request) {
  for (const std::string& given : arguments.All("--arc")) {
    const std::vector<std::string> ends = absl::StrSplit(Printable(given), "->");
    if (ends.size() != 2)
      return BadInput("USAGE", fmt::format("--arc takes 'PARENT->CHILD', in quotes, not '{}'",
                                           Abbreviate(given, 80)));
    v1::FitMixtureRequest::Arc& arc = *request.add_arcs();
    arc.set_parent(std::string(absl::StripAsciiWhitespace(ends[0])));
    arc.set_child(std::string(absl::StripAsciiWhitespace(ends[1])));
  }
  return absl::OkStatus();
}

void PrintFit(const v1::FitMixtureResponse& reply, const Session& session) {
  constexpr int kMostListedMeans = 400;
  session.PrintLine(fmt::format("\nlog-likelihood {:.10g}, {} after {}\nBIC {:.10g}, with {}",
                                *reply.log_likelihoods().rbegin(),
                                reply.converged() ? "converged" : "still rising",
                                Counted(reply.log_likelihoods_size(), "iteration"), reply.bic(),
                                Counted(reply.parameters(), "parameter")));
  if (reply.components().empty() ||
      reply.components_size() * reply.components(0).nodes_size() > kMostListedMeans) {
    return session.PrintLine("'lyceum model describe MODEL --text' prints the networks");
  }
  for (const auto& component : reply.components()) {
    session.PrintLine(fmt::format("\n{} {}, weight {:.6g}", reply.description().label().name(),
                                  component.label(), component.weight()));
    for (const auto& node : component.nodes()) {
      session.PrintLine(fmt::format("  {}: mean {:.6g}, variance {:.6g}{}", node.name(),
                                    node.mean(), node.variance(),
                                    node.weights().empty() ? "" : " given its parents"));
    }
  }
}

absl::StatusOr<ExitStatus> Fit(const Arguments& arguments, Session& session) {
  v1::FitMixtureRequest request;
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_name(),
                          PrepareToKeepModel(ModelKind::kClassifier, arguments, session));
  LYCEUM_RETURN_IF_ERROR(AddArcs(arguments, request));
  LYCEUM_RETURN_IF_ERROR(ReadRowsAndSettings(arguments, session, request));
  v1::FitMixtureResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (!reply.has_model()) return session.Conclude(reply.outcome());
  LYCEUM_RETURN_IF_ERROR(KeepModel(reply.model(), reply.description(), arguments, session));
  PrintNotes(reply.notes(), session);
  PrintFit(reply, session);
  return ConcludeWithModel(reply.outcome(), arguments, session);
}

absl::StatusOr<ExitStatus> Sample(const Arguments& arguments, Session& session) {
  if (arguments.Has("--out"))
    LYCEUM_RETURN_IF_ERROR(CheckOutputPath(arguments.Get("--out"), {arguments.Get("MODEL")}));
  v1::SampleMixtureRequest request;
  LYCEUM_ASSIGN_OR_RETURN(const uint64_t rows, ReadNumber<uint64_t>(arguments, "--rows"));
  LYCEUM_ASSIGN_OR_RETURN(const double scale, ReadNumber<double>(arguments, "--scale", true));
  request.set_rows(rows);
  if (arguments.Has("--scale")) request.set_scale(scale);
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_model(), ModelSource(arguments.Get("MODEL"), session));
  v1::SampleMixtureResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  return DeliverSample(reply, arguments, session);
}

absl::Status AddScales(const Arguments& arguments, v1::CompareSyntheticRequest& request) {
  if (!arguments.Has("--scales")) return absl::OkStatus();
  const std::string list = arguments.Get("--scales");
  for (const absl::string_view text : absl::StrSplit(list, ',')) {
    if (!absl::SimpleAtod(text, request.mutable_scales()->Add()))
      return BadInput("USAGE", fmt::format("--scales takes numbers like 0.5,1,2, not '{}'",
                                           Abbreviate(list, 80)));
  }
  return absl::OkStatus();
}

absl::StatusOr<ExitStatus> Experiment(const Arguments& arguments, Session& session) {
  v1::CompareSyntheticRequest request;
  LYCEUM_RETURN_IF_ERROR(AddScales(arguments, request));
  LYCEUM_ASSIGN_OR_RETURN(const uint64_t rows, ReadNumber<uint64_t>(arguments, "--rows"));
  request.set_synthetic_rows(rows);
  LYCEUM_RETURN_IF_ERROR(ReadAssignments(arguments.All("--network-option"), "--network-option",
                                         *request.mutable_network_options()));
  LYCEUM_RETURN_IF_ERROR(ReadRowsAndSettings(arguments, session, request));
  LYCEUM_RETURN_IF_ERROR(ReadTestRows(arguments, session, request));
  v1::CompareSyntheticResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  PrintNotes(reply.notes(), session);
  if (!reply.has_real_error()) return session.Conclude(reply.outcome());
  session.PrintLine(fmt::format(
      "A network's errors on {} test rows, after {} real rows, {} synthetic ones, or both:",
      reply.test_rows(), reply.real_rows(), reply.synthetic_rows()));
  session.PrintLine("       h     real  synthetic     both");
  for (const auto& trial : reply.trials()) {
    session.PrintLine(fmt::format("{:8g} {:7.2f}% {:9.2f}% {:7.2f}%", trial.scale(),
                                  100 * reply.real_error(), 100 * trial.synthetic_error(),
                                  100 * trial.both_error()));
  }
  session.PrintLine(fmt::format("The mixtures themselves, as a classifier: {:.2f}%",
                                100 * reply.mixture_error()));
  return session.Conclude(reply.outcome());
}

}  // namespace

std::vector<Command> MixtureCommands() {
  const Parameter option{"--option", "NAME=VALUE",
                         "Set an option of 'mixture' in 'lyceum list learner'", kRepeated};
  return {{.name = "mixture",
           .summary = "Fit mixtures of Gaussians or linear-Gaussian networks, and draw rows",
           .example = "lyceum mixture fit examples/learning/geyser.csv",
           .needs = Command::Needs::kNothing},
          {.name = "mixture fit",
           .summary = "Fit a mixture to a table, or one to each class, by EM",
           .example = "lyceum mixture fit examples/learning/geyser.csv --option components=2",
           .parameters = TableParameters(
               {{"--label", "COLUMN", "Fit one mixture to each class of this column"},
                option,
                {"--arc", "'PARENT->CHILD'", "An arc of every network, which then has no others",
                 kRepeated},
                OutParameter()}),
           .run = Fit},
          {.name = "mixture sample",
           .summary = "Draw synthetic rows from a mixture, as CSV",
           .example = "lyceum mixture sample examples/learning/geyser.model --rows 5 --seed 1",
           .parameters = {ModelParameter(),
                          {"--rows", "N", "How many; 1000 by default"},
                          {"--scale", "H", "A factor on every covariance; 1 by default"},
                          {"--out", "FILE", "Write there, not to standard output"}},
           .run = Sample},
          {.name = "mixture experiment",
           .summary = "Compare neural networks trained on real rows, synthetic ones, and both",
           .example = "lyceum mixture experiment examples/learning/tennis.csv --scales 1,2",
           .parameters = TableParameters(
               {LabelParameter(),
                {"--test", "FILE", "The rows to test on; by default a fifth of DATA"},
                TestLabelsParameter(),
                {"--scales", "H,H", "The factors on the covariance; by default 0.25,0.5,1,2,4"},
                {"--rows", "N", "How many to draw; by default as many as there are real ones"},
                option,
                {"--network-option", "NAME=VALUE", "Set an option of the network", kRepeated}}),
           .run = Experiment}};
}

}  // namespace lyceum::cli
