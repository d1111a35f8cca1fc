#include <fmt/core.h>

#include <numeric>

#include "lyceum/v1/handwriting.pb.h"
#include "services/applications/handwriting/shapes.h"
#include "services/applications/handwriting/training.h"
#include "services/applications/operations/operations.h"
#include "services/learning/models/training.h"
#include "services/learning/operations/inputs.h"
#include "services/learning/operations/replies.h"
#include "services/runtime/artifact.h"
#include "services/runtime/built_in_model.h"
#include "services/runtime/source.h"

namespace lyceum::applications {
namespace {

using handwriting::Character;
using handwriting::Characters;
using handwriting::Labels;

// The model is null if the context has stopped.
struct Reader {
  std::shared_ptr<const learning::LoadedModel> loaded;
  handwriting::View view;
};

template <typename Request>
absl::StatusOr<Reader> ReaderOf(const Request& request, Context& context) {
  v1::Source built_in;
  built_in.set_name(std::string(kBuiltInModel));
  const v1::Source& source = request.model().ByteSizeLong() > 0 ? request.model() : built_in;
  LYCEUM_ASSIGN_OR_RETURN(auto loaded, learning::ModelFrom(source, context));
  if (context.stopped()) return Reader();
  if (const auto view = handwriting::ViewOf(*loaded->model.schema))
    return Reader{std::move(loaded), *view};
  return BadInput(
      "INVALID_MODEL",
      "this model does not read handwriting; 'lyceum handwriting train' makes one that does");
}

absl::Status AddFile(const v1::Source& source, Labels labels, Characters& all, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const SourceText file, LoadSource(source, "data", context));
  if (context.stopped()) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(Characters more, handwriting::ReadCharacters(file, labels, context));
  all.insert(all.end(), std::move_iterator(more.begin()), std::move_iterator(more.end()));
  return absl::OkStatus();
}

absl::StatusOr<Character> CharacterOf(const v1::PenDrawing& drawing, Labels labels) {
  handwriting::Strokes strokes;
  for (const v1::PenDrawing::Stroke& given : drawing.strokes()) {
    if (given.x_size() != given.y_size())
      return BadInput("INVALID_DATA", "a stroke needs as many x as y");
    handwriting::Stroke& stroke = strokes.emplace_back();
    for (int i = 0; i < given.x_size(); ++i) stroke.push_back({given.x(i), given.y(i)});
  }
  LYCEUM_ASSIGN_OR_RETURN(Character character, handwriting::CharacterOf(std::move(strokes)));
  if (labels == Labels::kRequired) {
    LYCEUM_ASSIGN_OR_RETURN(character.label, handwriting::LabelOf(drawing.label()));
  }
  return character;
}

template <typename Request>
absl::StatusOr<Characters> DrawingsOf(const Request& request, Labels labels, Context& context) {
  if (!request.has_data() && request.drawings().empty())
    return BadInput("INVALID_OPTION", "give data or drawings");
  Characters all;
  for (const v1::PenDrawing& drawing : request.drawings()) {
    if (!handwriting::HasRoomFor(all.size(), context)) break;
    absl::StatusOr<Character> character = CharacterOf(drawing, labels);
    if (!character.ok())
      return Within(fmt::format("drawing {}", all.size() + 1), character.status());
    all.push_back(*std::move(character));
  }
  return all;
}

void AddGuesses(std::span<const float> chances, size_t count,
                v1::ReadHandwritingResponse::Character& character) {
  std::vector<size_t> order(chances.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t label) { return std::pair(-chances[label], label); });
  for (const size_t label : std::span(order).first(count)) {
    v1::ReadHandwritingResponse::Guess& guess = *character.add_guesses();
    guess.set_label(std::string(1, handwriting::kAlphabet[label]));
    guess.set_probability(chances[label]);
  }
}

absl::StatusOr<v1::ReadHandwritingResponse> Read(const v1::ReadHandwritingRequest& request,
                                                 Context& context) {
  constexpr size_t kUsualGuesses = 5;
  const size_t guesses = request.guesses() == 0 ? kUsualGuesses : request.guesses();
  if (guesses > handwriting::kAlphabet.size())
    return BadInput("INVALID_OPTION", "there are at most 36 guesses");
  LYCEUM_ASSIGN_OR_RETURN(const Reader reader, ReaderOf(request, context));
  LYCEUM_ASSIGN_OR_RETURN(Characters characters, DrawingsOf(request, Labels::kIgnored, context));
  if (request.has_data())
    LYCEUM_RETURN_IF_ERROR(AddFile(request.data(), Labels::kIgnored, characters, context));
  if (context.stopped()) return Stopped<v1::ReadHandwritingResponse>(context);
  v1::ReadHandwritingResponse reply;
  const auto add = [&](size_t row, std::span<const float> chances) {
    const handwriting::Picture& picture = characters[row].picture;
    v1::ReadHandwritingResponse::Character& character = *reply.add_characters();
    if (handwriting::HasInk(picture)) AddGuesses(chances, guesses, character);
    if (!request.include_pictures()) return;
    for (const float ink : picture)
      character.mutable_picture()->push_back(static_cast<char>(std::lround(255 * ink)));
  };
  LYCEUM_RETURN_IF_ERROR(learning::PredictAll(
      *reader.loaded->model.predictor, handwriting::RowsOf(characters, reader.view, context).data,
      context, add));
  if (context.stopped()) return Stopped<v1::ReadHandwritingResponse>(context);
  reply.set_outcome(v1::OUTCOME_SOLVED);
  return reply;
}

// A model that a limit has cut short is measured all the same.
absl::StatusOr<v1::TrainResponse> ReplyWith(learning::Model model, const Characters& test,
                                            const char* measured_on, const std::string& name,
                                            Context& context) {
  constexpr double kOvertimeSeconds = 0.25;
  Context overtime({.deadline = Clock::now() + Seconds(kOvertimeSeconds)});
  Context& left = context.stopped() ? overtime : context;
  v1::TrainResponse reply;
  reply.set_outcome(OutcomeSoFar(context));
  const auto view = handwriting::ViewOf(*model.schema).value_or(handwriting::View::kPixels);
  LYCEUM_ASSIGN_OR_RETURN(
      const learning::Report report,
      learning::Evaluate(model, handwriting::RowsOf(test, view, left), measured_on, left));
  LYCEUM_RETURN_IF_ERROR(learning::AddModel(model, report, name, reply));
  return reply;
}

absl::StatusOr<v1::TrainResponse> Teach(const v1::TeachHandwritingRequest& request,
                                        Context& context) {
  if (!request.name().empty()) LYCEUM_RETURN_IF_ERROR(CheckStoredName(request.name()));
  LYCEUM_ASSIGN_OR_RETURN(const Reader reader, ReaderOf(request, context));
  LYCEUM_ASSIGN_OR_RETURN(Characters corrections, DrawingsOf(request, Labels::kRequired, context));
  const size_t drawn = corrections.size();
  if (request.has_data()) {
    const Labels labels = request.label().empty() ? Labels::kRequired : Labels::kIgnored;
    LYCEUM_RETURN_IF_ERROR(AddFile(request.data(), labels, corrections, context));
  }
  if (context.stopped()) return Stopped<v1::TrainResponse>(context);
  for (size_t i = drawn; i < corrections.size() && !request.label().empty(); ++i) {
    LYCEUM_ASSIGN_OR_RETURN(corrections[i].label, handwriting::LabelOf(request.label()));
  }
  LYCEUM_ASSIGN_OR_RETURN(
      learning::Model model,
      handwriting::Teach(reader.loaded->model, corrections, request.rate(), context));
  if (model.predictor == nullptr) return Stopped<v1::TrainResponse>(context);
  return ReplyWith(std::move(model), corrections, "corrections", request.name(), context);
}

absl::StatusOr<v1::TrainResponse> Train(const v1::TrainHandwritingRequest& request,
                                        Context& context) {
  if (!request.name().empty()) LYCEUM_RETURN_IF_ERROR(CheckStoredName(request.name()));
  handwriting::Recipe recipe{
      .preset = request.preset(), .epochs = request.epochs(), .rate = request.rate()};
  if (request.has_distortion()) recipe.distortion = request.distortion();
  Characters characters;
  if (request.with_shapes() || request.data().empty()) characters = handwriting::BuiltInShapes();
  for (const v1::Source& file : request.data())
    LYCEUM_RETURN_IF_ERROR(AddFile(file, Labels::kRequired, characters, context));
  Characters test;
  if (request.has_test_data())
    LYCEUM_RETURN_IF_ERROR(AddFile(request.test_data(), Labels::kRequired, test, context));
  if (context.stopped()) return Stopped<v1::TrainResponse>(context);
  LYCEUM_ASSIGN_OR_RETURN(learning::Model model, handwriting::Train(characters, recipe, context));
  if (model.predictor == nullptr) return Stopped<v1::TrainResponse>(context);
  return ReplyWith(std::move(model), test.empty() ? characters : test,
                   test.empty() ? "training characters, which flatter a model" : "test characters",
                   request.name(), context);
}

}  // namespace

void RegisterHandwriting(Registry& registry) {
  registry.Add(Read, learning::InteractiveForFewRows<v1::ReadHandwritingRequest>);
  registry.Add(Teach, AlwaysHeavy<v1::TeachHandwritingRequest>);
  registry.Add(Train, AlwaysHeavy<v1::TrainHandwritingRequest>);
}

}  // namespace lyceum::applications
