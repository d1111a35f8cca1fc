#include <fmt/core.h>

#include "clients/cli/command.h"
#include "clients/cli/output_file.h"
#include "clients/cli/plots.h"
#include "clients/cli/row_printer.h"
#include "lyceum/v1/sat.pb.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;
using Point = v1::SweepSatResponse::Point;

double ShareSatisfiable(const Point& point) {
  const uint32_t formulas = point.satisfiable() + point.unsatisfiable() + point.undecided();
  return static_cast<double>(point.satisfiable()) / formulas;
}

double MostSteps(const v1::SweepSatResponse& reply) {
  double most = 1;
  for (const Point& point : reply.points()) most = std::max(most, point.median_steps());
  return most;
}

void PrintPlot(const v1::SweepSatResponse& reply, const Session& session) {
  const double most = MostSteps(reply);
  RowPrinter rows(session,
                  {"ratio", "satisfiable", fmt::format("{:<16}100%", "0%"), "median steps",
                   fmt::format("0{:>19}", most)},
                  RowPrinter::Headings::kAlways);
  for (const Point& point : reply.points()) {
    rows.Real(point.ratio()).Real(ShareSatisfiable(point)).Text(Bar(ShareSatisfiable(point)));
    rows.Real(point.median_steps()).Text(Bar(point.median_steps() / most)).EndRow();
  }
}

std::string Drawing(const v1::SweepSatResponse& reply) {
  Curve shares{"satisfiable, %"};
  Curve steps{.name = "median steps", .has_own_scale = true};
  for (const Point& point : reply.points()) {
    shares.points.push_back({point.ratio(), 100 * ShareSatisfiable(point)});
    steps.points.push_back({point.ratio(), point.median_steps()});
  }
  return SvgPlot("clauses per variable", shares, steps);
}

absl::StatusOr<v1::SweepSatRequest> RequestFrom(const Arguments& arguments) {
  v1::SweepSatRequest request;
  LYCEUM_ASSIGN_OR_RETURN(const auto variables, ReadNumber<uint32_t>(arguments, "--variables"));
  LYCEUM_ASSIGN_OR_RETURN(const auto length, ReadNumber<uint32_t>(arguments, "--length"));
  LYCEUM_ASSIGN_OR_RETURN(const auto formulas, ReadNumber<uint32_t>(arguments, "--formulas"));
  LYCEUM_ASSIGN_OR_RETURN(const auto from, ReadNumber<double>(arguments, "--from"));
  LYCEUM_ASSIGN_OR_RETURN(const auto to, ReadNumber<double>(arguments, "--to"));
  LYCEUM_ASSIGN_OR_RETURN(const auto step, ReadNumber<double>(arguments, "--step"));
  request.set_variables(variables);
  request.set_clause_length(length);
  request.set_formulas(formulas);
  request.set_from_ratio(from);
  request.set_to_ratio(to);
  request.set_step(step);
  request.set_solver(Printable(arguments.Get("--solver")));
  LYCEUM_RETURN_IF_ERROR(
      ReadAssignments(arguments.All("--option"), "--option", *request.mutable_options()));
  return request;
}

absl::StatusOr<ExitStatus> Run(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(v1::SweepSatRequest request, RequestFrom(arguments));
  LYCEUM_RETURN_IF_ERROR(CheckPlotPath(arguments));
  v1::SweepSatResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (reply.points().empty()) return session.Conclude(reply.outcome());
  PrintPlot(reply, session);
  if (!session.run_options().has_seed()) session.Remark(fmt::format("seed {}", reply.seed()));
  if (arguments.Has("--out"))
    LYCEUM_RETURN_IF_ERROR(WriteOutputFile(arguments.Get("--out"), Drawing(reply)));
  return session.Conclude(reply.outcome());
}

}  // namespace

Command SatSweepCommand() {
  return {.name = "sat-sweep",
          .summary = "Plot the phase transition of random 3-SAT over the clause ratio",
          .example = "lyceum sat-sweep --variables 50 --seed 1",
          .parameters = {{"--variables", "N", "50 by default"},
                         {"--length", "K", "The literals in a clause; 3 by default"},
                         {"--formulas", "N", "At each ratio; 100 by default"},
                         {"--from", "RATIO", "Of clauses to variables; 2 by default"},
                         {"--to", "RATIO", "7 by default"},
                         {"--step", "X", "0.25 by default"},
                         {"--solver", "NAME", "dpll by default", kOptional, "sat-solver"},
                         {"--option", "NAME=VALUE", "Set an option of the solver", kRepeated},
                         PlotParameter()},
          .run = Run};
}

}  // namespace lyceum::cli
