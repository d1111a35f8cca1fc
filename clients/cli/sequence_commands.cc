#include <fmt/format.h>

#include <numeric>

#include "absl/strings/ascii.h"
#include "clients/cli/command.h"
#include "clients/cli/output_file.h"
#include "clients/cli/row_printer.h"
#include "lyceum/v1/sequences.pb.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;
using Parameters = std::vector<Parameter>;
using Inquiry = v1::InferHmmRequest;

template <typename Request>
absl::StatusOr<Request> RequestForModel(const Arguments& arguments, Session& session) {
  Request request;
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_model(), session.ReadSource(arguments.Get("MODEL")));
  return request;
}

// The index of the word that was given, from 1; zero if none was.
absl::StatusOr<int> ReadWord(const Arguments& arguments, const std::string& flag,
                             const std::vector<std::string>& words) {
  if (!arguments.Has(flag)) return 0;
  const auto found = std::ranges::find(words, arguments.Get(flag));
  if (found != words.end()) return found - words.begin() + 1;
  return BadInput("USAGE", fmt::format("{} takes one of {}", flag, fmt::join(words, ", ")));
}

absl::Status AddObservations(const Arguments& arguments, Session& session, auto& request) {
  v1::SequenceLayout& layout = *request.mutable_layout();
  LYCEUM_ASSIGN_OR_RETURN(const int split,
                          ReadWord(arguments, "--split", {"lines", "blank", "none"}));
  layout.set_split(static_cast<v1::SequenceLayout::Split>(split));
  LYCEUM_ASSIGN_OR_RETURN(const int header, ReadWord(arguments, "--header", {"yes", "no"}));
  if (header != 0) layout.set_has_header(header == 1);
  for (const std::string& column : arguments.All("--column")) layout.add_columns(Printable(column));
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_observations(),
                          session.ReadSource(arguments.Get("DATA")));
  return absl::OkStatus();
}

ExitStatus Conclude(const auto& reply, const Session& session) {
  if (!reply.has_failed_step()) return session.Conclude(reply.outcome());
  const std::string place = fmt::format("step {} of sequence {}", reply.failed_step().step(),
                                        reply.failed_step().sequence());
  session.Remark(reply.outcome() == v1::OUTCOME_UNSOLVABLE
                     ? fmt::format("impossible: the model cannot emit {}", place)
                     : fmt::format("gave up: no particle explains {}; try more of them", place));
  return ExitStatusOf(reply.outcome());
}

void RemarkOnClasses(const v1::ForecastChainResponse& reply, const Session& session) {
  if (reply.classes_size() > 1) {
    session.Remark(fmt::format(
        "note: there are {} closed classes, so this stationary distribution is one of many; it is "
        "the one that the start leads to",
        reply.classes_size()));
  }
  for (const v1::ForecastChainResponse::ClosedClass& closed : reply.classes()) {
    if (closed.period() == 1) continue;
    session.Remark(fmt::format(
        "note: the class of '{}' has period {}, so these are shares of time, not a limit",
        reply.states(closed.states(0)), closed.period()));
  }
}

absl::StatusOr<ExitStatus> Forecast(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(auto request,
                          RequestForModel<v1::ForecastChainRequest>(arguments, session));
  LYCEUM_ASSIGN_OR_RETURN(const auto steps, ReadNumber<uint64_t>(arguments, "STEPS", true));
  if (arguments.Has("STEPS")) request.set_steps(steps);
  request.set_start(Printable(arguments.Get("--start")));
  v1::ForecastChainResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (reply.outcome() != v1::OUTCOME_SOLVED) return session.Conclude(reply.outcome());
  RowPrinter rows(session, {"state", "probability"});
  for (int i = 0; i < reply.states_size(); ++i)
    rows.Text(reply.states(i)).Real(reply.distribution(i)).EndRow();
  RemarkOnClasses(reply, session);
  return ExitStatus::kAnswered;
}

void PrintSteps(const v1::InferHmmResponse& reply, const Session& session) {
  std::vector<std::string> headings = {"sequence", "step"};
  if (reply.path().empty()) {
    headings.insert(headings.end(), reply.states().begin(), reply.states().end());
  } else {
    headings.emplace_back("state");
  }
  RowPrinter rows(session, headings, RowPrinter::Headings::kAlways);
  int next = 0;
  for (int sequence = 0; sequence < reply.lengths_size(); ++sequence) {
    for (uint32_t step = 0; step < reply.lengths(sequence); ++step) {
      rows.Whole(sequence + 1).Whole(step + 1);
      if (!reply.path().empty()) rows.Text(reply.states(reply.path(next++)));
      for (int i = 0; reply.path().empty() && i < reply.states_size(); ++i)
        rows.Real(reply.probabilities(next++));
      rows.EndRow();
    }
  }
}

template <Inquiry::Task Task>
absl::StatusOr<ExitStatus> Infer(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(auto request, RequestForModel<Inquiry>(arguments, session));
  LYCEUM_RETURN_IF_ERROR(AddObservations(arguments, session, request));
  LYCEUM_ASSIGN_OR_RETURN(const auto particles, ReadNumber<uint32_t>(arguments, "--particles"));
  request.set_task(particles > 0 ? Inquiry::TASK_PARTICLES : Task);
  request.set_particles(particles);
  v1::InferHmmResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  PrintNotes(reply, session);
  if (reply.outcome() != v1::OUTCOME_SOLVED) return Conclude(reply, session);
  const auto& logarithms = reply.log_likelihoods();
  if (Task == Inquiry::TASK_UNSPECIFIED) {
    RowPrinter rows(session, {"log likelihood"});
    for (const double logarithm : logarithms) rows.Real(logarithm).EndRow();
    return ExitStatus::kAnswered;
  }
  PrintSteps(reply, session);
  session.Remark(fmt::format(
      "log {} {:.12g}{}", Task == Inquiry::TASK_DECODE ? "probability with the path" : "likelihood",
      std::accumulate(logarithms.begin(), logarithms.end(), 0.0),
      particles > 0 ? fmt::format(", estimated with seed {}", reply.seed()) : ""));
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> MakeModel(const Arguments& arguments, Session& session, auto& request) {
  const std::string out = arguments.Get("--out");
  if (arguments.Has("--out"))
    LYCEUM_RETURN_IF_ERROR(CheckOutputPath(out, {arguments.Get("DATA"), arguments.Get("--from")}));
  LYCEUM_RETURN_IF_ERROR(AddObservations(arguments, session, request));
  v1::SequenceModelResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  PrintNotes(reply, session);
  const std::string_view model = reply.model();
  if (!model.empty() && arguments.Has("--out")) LYCEUM_RETURN_IF_ERROR(WriteOutputFile(out, model));
  if (!model.empty() && !arguments.Has("--out"))
    session.PrintLine(model.substr(0, model.size() - 1));
  if (const int last = reply.log_likelihoods_size() - 1; last >= 0) {
    session.Remark(fmt::format("log likelihood {:.12g} after {}{}", reply.log_likelihoods(last),
                               Counted(last, "iteration"),
                               reply.converged() ? "" : ", not converged"));
  }
  return Conclude(reply, session);
}

absl::StatusOr<ExitStatus> Fit(const Arguments& arguments, Session& session) {
  v1::FitChainRequest request;
  LYCEUM_ASSIGN_OR_RETURN(const auto count, ReadNumber<double>(arguments, "--pseudocount", true));
  request.set_pseudocount(count);
  return MakeModel(arguments, session, request);
}

absl::StatusOr<ExitStatus> Train(const Arguments& arguments, Session& session) {
  v1::TrainHmmRequest request;
  if (arguments.Has("--from") == arguments.Has("--states"))
    return BadInput("USAGE", "give either --states N or --from FILE");
  if (arguments.Has("--from")) {
    LYCEUM_ASSIGN_OR_RETURN(*request.mutable_model(), session.ReadSource(arguments.Get("--from")));
  }
  LYCEUM_ASSIGN_OR_RETURN(const auto states, ReadNumber<uint32_t>(arguments, "--states"));
  LYCEUM_ASSIGN_OR_RETURN(const auto iterations, ReadNumber<uint32_t>(arguments, "--iterations"));
  LYCEUM_ASSIGN_OR_RETURN(const auto tolerance, ReadNumber<double>(arguments, "--tolerance", true));
  request.set_states(states);
  request.set_gaussian(arguments.Has("--gaussian"));
  request.set_iterations(iterations);
  if (arguments.Has("--tolerance")) request.set_tolerance(tolerance);
  return MakeModel(arguments, session, request);
}

// In quotes if it would otherwise be read back as several values, or as a missing one.
std::string Spelled(const std::string& name) {
  const std::string small = absl::AsciiStrToLower(name);
  const bool is_plain = name.find_first_of(" ,;([{}])>?#/") == std::string::npos && small != "na" &&
                        small != "nan" && small != "null";
  return is_plain || PrintsToTerminal() ? name : fmt::format("\"{}\"", name);
}

// In the form in which observations are read.
void PrintSample(const v1::SampleSequencesResponse& reply, bool shows_states,
                 const Session& session) {
  const int dimensions = reply.numbers_size() / reply.path_size();
  std::vector<std::string> headings(shows_states ? 1 : 0, "state");
  if (!reply.emitted().empty()) headings.emplace_back("symbol");
  for (int i = 1; i <= dimensions; ++i) headings.push_back(fmt::format("x{}", i));
  using enum RowPrinter::Headings;
  RowPrinter rows(session, headings, shows_states && headings.size() > 1 ? kAlways : kOnTerminal);
  std::vector<std::string> states(reply.states_size());
  std::ranges::transform(reply.states(), states.begin(), Spelled);
  std::vector<std::string> symbols(reply.symbols_size());
  std::ranges::transform(reply.symbols(), symbols.begin(), Spelled);
  for (int step = 0; step < reply.path_size(); ++step) {
    if (step > 0 && step % reply.steps() == 0) rows.EndRow();
    if (shows_states) rows.Text(states.at(reply.path(step)));
    if (!reply.emitted().empty()) rows.Text(symbols.at(reply.emitted(step)));
    for (int i = 0; i < dimensions; ++i) rows.Real(reply.numbers(step * dimensions + i));
    rows.EndRow();
  }
}

template <bool IsHidden>
absl::StatusOr<ExitStatus> Sample(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(auto request,
                          RequestForModel<v1::SampleSequencesRequest>(arguments, session));
  LYCEUM_ASSIGN_OR_RETURN(const auto steps, ReadNumber<uint64_t>(arguments, "--steps"));
  LYCEUM_ASSIGN_OR_RETURN(const auto sequences, ReadNumber<uint64_t>(arguments, "--sequences"));
  if (std::max(steps, sequences) > UINT32_MAX)
    return BadInput("OUT_OF_RANGE", "the size of a sample must be from 0 to 100000000");
  request.set_steps(steps);
  request.set_sequences(sequences);
  v1::SampleSequencesResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (reply.outcome() != v1::OUTCOME_SOLVED) return session.Conclude(reply.outcome());
  if (!IsHidden) {
    reply.clear_emitted();
    reply.clear_numbers();
  }
  const bool emits = !reply.emitted().empty() || !reply.numbers().empty();
  PrintSample(reply, !emits || arguments.Has("--states"), session);
  if (!arguments.Has("--seed")) session.Remark(fmt::format("seed {}", reply.seed()));
  return ExitStatus::kAnswered;
}

Parameter ModelFile() { return {"MODEL", "FILE", "The model, in JSON", kRequired}; }
Parameter OutFile() {
  return {"--out", "FILE", "Where the model goes; standard output by default"};
}

Parameters WithData(Parameters before, const Parameters& after = {}) {
  before.push_back({"DATA", "FILE", "One or more sequences", kRequired});
  before.insert(before.end(), after.begin(), after.end());
  before.insert(before.end(),
                {{"--split", "HOW", "What ends a sequence: lines, blank (lines) or none"},
                 {"--column", "NAME", "Read only this column, by name or number", kRepeated},
                 {"--header", "yes|no", "Whether the first line is a header"}});
  return before;
}

Parameters ForSampling(Parameters more = {}) {
  more.insert(more.begin(), {ModelFile(),
                             {"--steps", "N", "The length of a sequence; 100 by default"},
                             {"--sequences", "N", "How many; one by default"}});
  return more;
}

std::vector<Command> ChainCommands() {
  const Parameter start{"--start", "STATE", "Start here, and not as the model says"};
  return {
      {.name = "chain",
       .summary = "Forecast, fit and sample Markov chains",
       .example = "lyceum chain stationary examples/sequences/weather.json",
       .needs = Command::Needs::kNothing},
      {.name = "chain stationary",
       .summary = "The share of time that each state has in the long run",
       .example = "lyceum chain stationary examples/sequences/weather.json",
       .parameters = {ModelFile(), start},
       .run = Forecast},
      {.name = "chain after",
       .summary = "The distribution after some steps",
       .example = "lyceum chain after examples/sequences/weather.json 2 --start rain",
       .parameters = {ModelFile(), {"STEPS", "N", "The transitions to make", kRequired}, start},
       .run = Forecast},
      {.name = "chain fit",
       .summary = "Fit a chain to sequences of states",
       .example = "lyceum chain fit examples/sequences/umbrella.txt",
       .parameters = WithData({}, {OutFile(), {"--pseudocount", "X", "Add this to every count"}}),
       .run = Fit},
      {.name = "chain sample",
       .summary = "Draw sequences of states",
       .example = "lyceum chain sample examples/sequences/weather.json --steps 7 --seed 1",
       .parameters = ForSampling(),
       .run = Sample<false>}};
}

Command InferenceCommand(const std::string& word, std::string summary, decltype(Command::run) run,
                         const Parameters& more = {}) {
  return {
      .name = "hmm " + word,
      .summary = std::move(summary),
      .example = fmt::format(
          "lyceum hmm {} examples/sequences/umbrella.json examples/sequences/umbrella.txt", word),
      .parameters = WithData({ModelFile()}, more),
      .run = run};
}

}  // namespace

std::vector<Command> SequenceCommands() {
  std::vector<Command> all = ChainCommands();
  const Command smooth = InferenceCommand("smooth", "Each step's state, given its whole sequence",
                                          Infer<Inquiry::TASK_SMOOTH>);
  all.insert(
      all.end(),
      {{.name = "hmm",
        .summary = "Infer with, train and sample hidden Markov models",
        .example = smooth.example,
        .needs = Command::Needs::kNothing},
       InferenceCommand("likelihood", "The log likelihood of each sequence",
                        Infer<Inquiry::TASK_UNSPECIFIED>),
       InferenceCommand("filter", "Each step's state, given the observations up to it",
                        Infer<Inquiry::TASK_FILTER>,
                        {{"--particles", "N", "Estimate it with a particle filter"}}),
       smooth,
       InferenceCommand("viterbi", "The most likely path of states", Infer<Inquiry::TASK_DECODE>),
       {.name = "hmm train",
        .summary = "Fit an HMM by the Baum-Welch algorithm",
        .example = "lyceum hmm train examples/sequences/umbrella.txt --states 2",
        .parameters = WithData(
            {},
            {{"--states", "N", "Start from a seeded guess with this many states"},
             {"--gaussian", "", "With --states: the observations are numbers"},
             {"--from", "FILE", "Start from this model"},
             OutFile(),
             {"--iterations", "N", "At most this many; 200 by default"},
             {"--tolerance", "X", "End at a smaller gain in log likelihood; 0.0001 by default"}}),
        .run = Train},
       {.name = "hmm sample",
        .summary = "Draw sequences of observations",
        .example = "lyceum hmm sample examples/sequences/casino.json --steps 20 --states --seed 1",
        .parameters = ForSampling({{"--states", "", "Also print the hidden states"}}),
        .run = Sample<true>}});
  return all;
}

}  // namespace lyceum::cli
