#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "clients/cli/command.h"
#include "clients/cli/network_arguments.h"
#include "lyceum/v1/inference.pb.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;
using Posterior = v1::InferResponse::Posterior;
using Row = std::vector<std::string>;

// Rows of cells: tab-separated and in full precision for a program, aligned and rounded for a
// person.
class Printer {
 public:
  explicit Printer(bool wants_errors) : shows_errors_(wants_errors || is_terminal_) {}

  void AddPosterior(const Posterior& posterior, bool is_joint) {
    if (is_joint) {
      Row& header = rows_.emplace_back();
      for (const auto& variable : posterior.variables()) header.push_back(variable.name());
      header.emplace_back("probability");
      if (shows_errors_ && !posterior.standard_errors().empty()) header.emplace_back("error");
    }
    for (int cell = 0; cell < posterior.probabilities_size(); ++cell) {
      Row& row = rows_.emplace_back(posterior.variables_size());
      for (int i = posterior.variables_size(), rest = cell; i-- > 0;) {
        const auto& states = posterior.variables(i).states();
        row[i] = states[rest % states.size()];
        rest /= states.size();
      }
      if (!is_joint)
        row.insert(row.begin(), is_terminal_ && cell > 0 ? "" : posterior.variables(0).name());
      row.push_back(Spell(posterior.probabilities(cell)));
      if (!posterior.standard_errors().empty()) AddError(posterior.standard_errors(cell));
    }
  }

  void AddProbability(const v1::InferResponse& reply) {
    for (const v1::VariableState& each : reply.explanation())
      rows_.push_back({each.variable(), each.state()});
    rows_.push_back(
        {reply.markov() ? "weight" : "probability", SpellPower(reply.log_probability())});
    rows_.push_back({"logarithm", Spell(reply.log_probability())});
    if (reply.has_sampling()) AddError(reply.sampling().log_probability_error());
  }

  void Print(const Session& session) {
    std::vector<size_t> widths;
    for (const Row& row : rows_) {
      widths.resize(std::max(widths.size(), row.size()));
      for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    for (Row& row : rows_) {
      for (size_t i = 0; is_terminal_ && i + 1 < row.size(); ++i)
        row[i] = fmt::format("{:{}}", row[i], widths[i]);
      session.PrintLine(fmt::format("{}", fmt::join(row, is_terminal_ ? "  " : "\t")));
    }
  }

 private:
  std::string Spell(double number) const {
    return is_terminal_ ? fmt::format("{:.6g}", number) : fmt::format("{}", number);
  }

  // Also where the number itself is beyond the range of a double.
  std::string SpellPower(double logarithm) const {
    if (std::abs(logarithm) < 700) return Spell(std::exp(logarithm));
    const double exponent = std::floor(logarithm / std::numbers::ln10);
    return fmt::format("{}e{:+.0f}", Spell(std::exp(logarithm - exponent * std::numbers::ln10)),
                       exponent);
  }

  void AddError(double error) {
    if (shows_errors_)
      rows_.back().push_back(is_terminal_ ? fmt::format("+/- {:.2g}", error) : Spell(error));
  }

  bool is_terminal_ = isatty(STDOUT_FILENO) == 1;
  bool shows_errors_;
  std::vector<Row> rows_;
};

absl::Status SetQuestion(const Arguments& arguments, v1::InferRequest& request) {
  for (const auto& [flag, question] :
       {std::pair("--joint", v1::InferRequest::QUESTION_JOINT),
        std::pair("--probability", v1::InferRequest::QUESTION_EVIDENCE),
        std::pair("--mpe", v1::InferRequest::QUESTION_EXPLANATION)}) {
    if (!arguments.Has(flag)) continue;
    if (request.question() != v1::InferRequest::QUESTION_UNSPECIFIED) {
      return BadInput("USAGE", "give only one of --joint, --probability and --mpe");
    }
    request.set_question(question);
  }
  return absl::OkStatus();
}

absl::StatusOr<v1::InferRequest> RequestFrom(const Arguments& arguments, Session& session) {
  v1::InferRequest request;
  LYCEUM_RETURN_IF_ERROR(SetQuestion(arguments, request));
  LYCEUM_RETURN_IF_ERROR(AddGiven(arguments, *request.mutable_evidence()));
  for (const std::string& target : arguments.All("--target"))
    request.add_targets(Printable(target));
  request.set_algorithm(Printable(arguments.Get("--algorithm")));
  LYCEUM_RETURN_IF_ERROR(
      ReadAssignments(arguments.All("--option"), "--option", *request.mutable_options()));
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_network(), session.ReadSource(arguments.Get("NETWORK")));
  if (arguments.Has("--evidence")) {
    LYCEUM_ASSIGN_OR_RETURN(*request.mutable_evidence_file(),
                            session.ReadSource(arguments.Get("--evidence")));
  }
  return request;
}

void RemarkOnSampling(const v1::InferResponse& reply, const Session& session) {
  const v1::InferResponse::Sampling& sampling = reply.sampling();
  double largest = sampling.log_probability_error();
  for (const Posterior& posterior : reply.posteriors()) {
    for (const double error : posterior.standard_errors()) largest = std::max(largest, error);
  }
  session.Remark(
      fmt::format("estimated from {} ({:.0f} effective, seed {}); standard error at most {:.2g}",
                  Counted(sampling.samples(), "sample"), sampling.effective_samples(),
                  sampling.seed(), largest));
}

absl::StatusOr<ExitStatus> Infer(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(v1::InferRequest request, RequestFrom(arguments, session));
  v1::InferResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (reply.outcome() == v1::OUTCOME_UNSOLVABLE) {
    session.Remark("impossible evidence: " + reply.remark());
    return ExitStatus::kDefiniteNo;
  }
  Printer printer(arguments.Has("--errors"));
  for (const Posterior& posterior : reply.posteriors())
    printer.AddPosterior(posterior, arguments.Has("--joint"));
  if (reply.has_log_probability()) printer.AddProbability(reply);
  printer.Print(session);
  if (reply.sampling().effective_samples() > 0) RemarkOnSampling(reply, session);
  const ExitStatus status = session.Conclude(reply.outcome());
  if (!reply.remark().empty()) session.Remark(reply.remark());
  return status;
}

}  // namespace

Command InferCommand() {
  return {
      .name = "infer",
      .summary = "Work out probabilities in a Bayesian network",
      .example =
          "lyceum infer examples/networks/burglary.bif --given JohnCalls=true --target Burglary",
      .parameters =
          {{"NETWORK", "FILE", "BIF, XMLBIF, Hugin, XDSL, UAI or a joint table as CSV", kRequired},
           {"--given", "VAR=STATE", "Observe a variable", kRepeated},
           {"--evidence", "FILE", "Lines of VAR=STATE, or a UAI evidence file"},
           {"--target", "VAR", "Ask about it; by default all that are not observed", kRepeated},
           {"--joint", "", "Print one table over all the targets"},
           {"--probability", "", "Print the probability of the evidence"},
           {"--mpe", "", "Print the most probable explanation"},
           {"--algorithm", "NAME", "From 'lyceum list inference'; junction-tree by default",
            kOptional, "inference"},
           {"--option", "NAME=VALUE", "Set an option of the algorithm", kRepeated},
           {"--errors", "", "Add a column of a sampler's standard errors"}},
      .run = Infer};
}

}  // namespace lyceum::cli
