#include <fmt/core.h>

#include "lyceum/v1/sequences.pb.h"
#include "services/core/text.h"
#include "services/inference/operations/operations.h"
#include "services/inference/reading/numbers.h"
#include "services/inference/sequences/baum_welch.h"
#include "services/inference/sequences/chain.h"
#include "services/inference/sequences/model_file.h"
#include "services/inference/sequences/observation_file.h"
#include "services/inference/sequences/sampling.h"
#include "services/runtime/running.h"
#include "services/runtime/source.h"

namespace lyceum::sequences {
namespace {

// A message cannot exceed 2 GB.
constexpr double kMaxNumbersInReply = 1e8;

absl::Status CheckRange(std::string_view what, double value, double most) {
  if (value >= 0 && value <= most) return absl::OkStatus();
  return BadInput("OUT_OF_RANGE",
                  fmt::format("{} must be from 0 to {}, not {}", what, most, value));
}

template <typename Field, typename Range>
void Assign(Field* field, const Range& range) {
  field->Assign(range.begin(), range.end());
}

absl::StatusOr<Model> LoadModel(const v1::Source& source, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const SourceText text, LoadSource(source, "model", context));
  return context.stopped() ? Model() : ReadModel(text, context);
}

absl::StatusOr<Model> LoadHmm(const v1::Source& source, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(Model model, LoadModel(source, context));
  if (model.is_hidden() || context.stopped()) return model;
  return reading::InvalidModel("the model is a chain; an HMM also has emissions, or means");
}

template <typename Request>
absl::StatusOr<ObservationFile> LoadObservations(const Request& request, Alphabet alphabet,
                                                 Context& context) {
  const v1::SequenceLayout& given = request.layout();
  LYCEUM_RETURN_IF_ERROR(CheckRange("the split", given.split(), v1::SequenceLayout::Split_MAX));
  Layout layout = {.split = static_cast<Layout::Split>(given.split()),
                   .columns = {given.columns().begin(), given.columns().end()}};
  if (given.has_has_header()) layout.has_header = given.has_header();
  LYCEUM_ASSIGN_OR_RETURN(const SourceText text,
                          LoadSource(request.observations(), "observations", context));
  if (context.stopped()) return ObservationFile();
  return ReadObservations(text, std::move(alphabet), layout, context);
}

template <typename Reply>
Reply Failed(Reply reply, v1::Outcome outcome, const Observations& observations, size_t step) {
  const auto sequence = std::ranges::upper_bound(observations.sequences, step, {}, &Steps::end);
  reply.set_outcome(outcome);
  reply.mutable_failed_step()->set_sequence(sequence - observations.sequences.begin() + 1);
  reply.mutable_failed_step()->set_step(step - sequence->first + 1);
  return reply;
}

absl::StatusOr<v1::ForecastChainResponse> Forecast(const v1::ForecastChainRequest& request,
                                                   Context& context) {
  v1::ForecastChainResponse reply;
  LYCEUM_ASSIGN_OR_RETURN(Model chain, LoadModel(request.model(), context));
  if (context.stopped()) return Stopped<decltype(reply)>(context);
  if (!request.start().empty()) {
    LYCEUM_ASSIGN_OR_RETURN(const uint32_t start, chain.states.Require("state", request.start()));
    std::ranges::fill(chain.start, 0);
    chain.start[start] = 1;
  }
  if (request.has_steps()) {
    Assign(reply.mutable_distribution(), DistributionAfter(chain, request.steps(), context));
  } else {
    reply.mutable_distribution()->Resize(static_cast<int>(chain.size()), 0);
    for (const ClosedClass& closed : ClosedClasses(chain, context)) {
      v1::ForecastChainResponse::ClosedClass& copy = *reply.add_classes();
      Assign(copy.mutable_states(), closed.states);
      Assign(copy.mutable_stationary(), closed.stationary);
      copy.set_period(closed.period);
      copy.set_probability(closed.probability);
      for (size_t i = 0; i < closed.states.size(); ++i)
        reply.set_distribution(closed.states[i], closed.probability * closed.stationary[i]);
    }
  }
  if (context.stopped()) return Stopped<decltype(reply)>(context);
  reply.set_outcome(v1::OUTCOME_SOLVED);
  Assign(reply.mutable_states(), chain.states.all());
  return reply;
}

absl::StatusOr<Inference> RunTask(const v1::InferHmmRequest& request, const Model& model,
                                  const Observations& seen, v1::InferHmmResponse& reply,
                                  Context& context) {
  using Request = v1::InferHmmRequest;
  LYCEUM_RETURN_IF_ERROR(CheckRange("the task", request.task(), Request::Task_MAX));
  if (request.task() == Request::TASK_UNSPECIFIED)
    return Infer(model, seen, Posterior::kNone, context);
  if (request.task() == Request::TASK_DECODE) return Decode(model, seen, context);
  const size_t numbers = seen.steps() * model.size();
  LYCEUM_RETURN_IF_ERROR(CheckRange("steps times states", numbers, kMaxNumbersInReply));
  if (!context.FitsInMemory(2 * numbers * sizeof(double))) return Inference();
  if (request.task() == Request::TASK_FILTER)
    return Infer(model, seen, Posterior::kFiltered, context);
  if (request.task() == Request::TASK_SMOOTH)
    return Infer(model, seen, Posterior::kSmoothed, context);
  LYCEUM_RETURN_IF_ERROR(CheckRange("particles", request.particles(), 1e8));
  reply.set_seed(SeedOrFresh(context));
  Random random(reply.seed());
  return FilterParticles(model, seen, request.particles() > 0 ? request.particles() : 1000, random,
                         context);
}

absl::StatusOr<v1::InferHmmResponse> InferHmm(const v1::InferHmmRequest& request,
                                              Context& context) {
  v1::InferHmmResponse reply;
  LYCEUM_ASSIGN_OR_RETURN(const Model model, LoadHmm(request.model(), context));
  LYCEUM_ASSIGN_OR_RETURN(const ObservationFile file,
                          LoadObservations(request, Alphabet::Of(model), context));
  if (context.stopped()) return Stopped<decltype(reply)>(context);
  const Observations& seen = file.observations;
  Assign(reply.mutable_notes(), file.notes);
  LYCEUM_ASSIGN_OR_RETURN(const Inference found, RunTask(request, model, seen, reply, context));
  std::optional<size_t> impossible = found.impossible_step;
  if (impossible && request.task() == v1::InferHmmRequest::TASK_PARTICLES)
    impossible = Infer(model, seen, Posterior::kNone, context).impossible_step;
  if (context.stopped()) return Stopped<decltype(reply)>(context);
  if (impossible) return Failed(reply, v1::OUTCOME_UNSOLVABLE, seen, *impossible);
  if (found.impossible_step)
    return Failed(reply, v1::OUTCOME_GAVE_UP, seen, *found.impossible_step);
  reply.set_outcome(v1::OUTCOME_SOLVED);
  Assign(reply.mutable_states(), model.states.all());
  for (const Steps sequence : seen.sequences) reply.add_lengths(sequence.size());
  Assign(reply.mutable_log_likelihoods(), found.log_likelihoods);
  Assign(reply.mutable_probabilities(),
         std::span(found.probabilities.data(), found.probabilities.size()));
  Assign(reply.mutable_path(), found.path);
  return reply;
}

absl::StatusOr<v1::SequenceModelResponse> Fit(const v1::FitChainRequest& request,
                                              Context& context) {
  v1::SequenceModelResponse reply;
  LYCEUM_RETURN_IF_ERROR(CheckRange("the pseudocount", request.pseudocount(), 1e15));
  LYCEUM_ASSIGN_OR_RETURN(const ObservationFile file, LoadObservations(request, {}, context));
  if (context.stopped()) return Stopped<decltype(reply)>(context);
  LYCEUM_RETURN_IF_ERROR(CheckRange("the number of states", file.symbols.size(), kMaxStates));
  const FittedChain fitted =
      FitChain(file.symbols, file.observations, request.pseudocount(), context);
  if (context.stopped()) return Stopped<decltype(reply)>(context);
  reply.set_outcome(v1::OUTCOME_SOLVED);
  reply.set_model(WriteModel(fitted.chain));
  Assign(reply.mutable_notes(), file.notes);
  if (!fitted.never_left.empty()) {
    reply.add_notes(fmt::format("nothing ever follows {}, such as {}, so the chain stays there",
                                Counted(fitted.never_left.size(), "state"),
                                Quoted(file.symbols[fitted.never_left[0]])));
  }
  return reply;
}

absl::StatusOr<TrainingOptions> OptionsOf(const v1::TrainHmmRequest& request) {
  if (request.has_model() == (request.states() > 0) || (request.has_model() && request.gaussian()))
    return BadInput("USAGE", "give either a model to start from, or a number of states");
  LYCEUM_RETURN_IF_ERROR(CheckRange("the number of states", request.states(), kMaxStates));
  LYCEUM_RETURN_IF_ERROR(CheckRange("iterations", request.iterations(), 1e6));
  LYCEUM_RETURN_IF_ERROR(CheckRange("the tolerance", request.tolerance(), reading::kLargestNumber));
  TrainingOptions options;
  if (request.iterations() > 0) options.iterations = request.iterations();
  if (request.has_tolerance()) options.tolerance = request.tolerance();
  return options;
}

// Measurements taken for symbols would give a model that is useless, and no error.
bool LooksMeasured(const Names& symbols) {
  return std::ranges::all_of(symbols.all(),
                             [](auto& s) { return reading::ParseReal(s).has_value(); }) &&
         std::ranges::any_of(symbols.all(),
                             [](auto& s) { return s.find('.') != std::string::npos; });
}

absl::StatusOr<v1::SequenceModelResponse> Train(const v1::TrainHmmRequest& request,
                                                Context& context) {
  v1::SequenceModelResponse reply;
  LYCEUM_ASSIGN_OR_RETURN(const TrainingOptions options, OptionsOf(request));
  Model model;
  if (request.has_model()) {
    LYCEUM_ASSIGN_OR_RETURN(model, LoadHmm(request.model(), context));
  }
  Alphabet alphabet = Alphabet::Of(model);
  alphabet.is_numeric |= request.gaussian();
  LYCEUM_ASSIGN_OR_RETURN(const ObservationFile file, LoadObservations(request, alphabet, context));
  if (context.stopped()) return Stopped<decltype(reply)>(context);
  Assign(reply.mutable_notes(), file.notes);
  if (!request.has_model()) {
    if (LooksMeasured(file.symbols))
      return BadInput("INVALID_OBSERVATIONS",
                      "the observations are decimal numbers; say --gaussian");
    Random random(context.seed().value_or(0));
    model = GuessModel(request.states(), file.symbols, file.observations, random, context);
  }
  const Training training = BaumWelch(std::move(model), file.observations, options, context);
  if (training.impossible_step)
    return Failed(reply, v1::OUTCOME_UNSOLVABLE, file.observations, *training.impossible_step);
  reply.set_outcome(OutcomeSoFar(context));
  if (training.model.size() > 0) reply.set_model(WriteModel(training.model));
  Assign(reply.mutable_log_likelihoods(), training.log_likelihoods);
  reply.set_converged(training.converged);
  return reply;
}

absl::StatusOr<v1::SampleSequencesResponse> SampleSequences(
    const v1::SampleSequencesRequest& request, Context& context) {
  v1::SampleSequencesResponse reply;
  LYCEUM_ASSIGN_OR_RETURN(const Model model, LoadModel(request.model(), context));
  if (context.stopped()) return Stopped<decltype(reply)>(context);
  reply.set_steps(request.steps() > 0 ? request.steps() : 100);
  const uint32_t sequences = std::max(request.sequences(), 1U);
  const double numbers = 1.0 * sequences * reply.steps() * std::max<size_t>(model.dimensions(), 1);
  LYCEUM_RETURN_IF_ERROR(CheckRange("the size of a sample", numbers, kMaxNumbersInReply));
  reply.set_seed(SeedOrFresh(context));
  Random random(reply.seed());
  const Sample sample = Draw(model, sequences, reply.steps(), random, context);
  if (context.stopped()) return Stopped<decltype(reply)>(context);
  reply.set_outcome(v1::OUTCOME_SOLVED);
  Assign(reply.mutable_states(), model.states.all());
  Assign(reply.mutable_symbols(), model.symbols.all());
  Assign(reply.mutable_path(), sample.states);
  Assign(reply.mutable_emitted(), sample.observations.symbols);
  Assign(reply.mutable_numbers(), sample.observations.numbers);
  return reply;
}

}  // namespace
}  // namespace lyceum::sequences

namespace lyceum::inference {

void RegisterSequences(Registry& registry) {
  registry.Add(sequences::Forecast, InteractiveIfSmall<v1::ForecastChainRequest>);
  registry.Add(sequences::InferHmm, InteractiveIfSmall<v1::InferHmmRequest>);
  registry.Add(sequences::Fit, InteractiveIfSmall<v1::FitChainRequest>);
  registry.Add(sequences::Train, AlwaysHeavy<v1::TrainHmmRequest>);
  registry.Add(sequences::SampleSequences, InteractiveIfSmall<v1::SampleSequencesRequest>);
}

}  // namespace lyceum::inference
