#include <fmt/core.h>

#include "services/applications/handwriting/inputs.h"
#include "services/learning/input/named_rows.h"
#include "services/learning/models/explanation.h"
#include "services/learning/operations/inputs.h"
#include "services/learning/operations/operations.h"
#include "services/learning/operations/replies.h"

namespace lyceum::learning {
namespace {

using Prediction = v1::ClassifyResponse::Prediction;

constexpr uint32_t kMostDecidingWords = 100;

absl::Status CheckRequest(const v1::ClassifyRequest& request, const Schema& schema) {
  const auto refusal = [](const std::string& why) { return BadInput("INVALID_OPTION", why); };
  const std::array forms = {request.has_data(), !request.rows().empty(), !request.texts().empty()};
  if (std::ranges::count(forms, true) != 1) return refusal("give one of data, rows and texts");
  if (!request.has_data() && handwriting::ViewOf(schema))
    return refusal("handwriting comes as a file: a PNG, strokes or rows of pixels");
  if (std::isnan(request.min_confidence()) || request.min_confidence() < 0 ||
      request.min_confidence() > 1)
    return refusal("the least confidence must be from 0 to 1");
  if (request.deciding_words() > kMostDecidingWords)
    return refusal(fmt::format("at most {} deciding words are listed", kMostDecidingWords));
  if (!schema.label.is_category() && (request.check_labels() || request.min_confidence() > 0))
    return refusal("this model predicts a number, which has no probability");
  if (!request.texts().empty() && schema.text_columns.size() != 1)
    return refusal("a bare text needs a model with one column of text; name each value's column");
  return absl::OkStatus();
}

absl::StatusOr<Reading> RowsOf(const v1::ClassifyRequest& request,
                               const std::shared_ptr<const Schema>& schema, Context& context) {
  const Purpose purpose = request.check_labels() ? Purpose::kPredictAndCompare : Purpose::kPredict;
  if (request.has_data()) return RowsFrom(request.data(), v1::Source(), schema, purpose, context);
  std::vector<NamedRow> rows;
  for (const std::string& text : request.texts()) rows.push_back({{schema->text_columns[0], text}});
  for (const v1::ClassifyRequest::Row& row : request.rows()) {
    NamedRow& named = rows.emplace_back();
    for (const auto& [name, cell] : row.cells()) named.push_back({name, cell});
  }
  LYCEUM_ASSIGN_OR_RETURN(Table table, TableOfNamedRows(rows, *schema, context));
  return ReadRows(std::move(table), schema, purpose, context);
}

// Turns the numbers of a row into what was asked about it.
class Annotator {
 public:
  Annotator(const v1::ClassifyRequest& request, const LoadedModel& loaded, const Reading& rows)
      : request_(request), loaded_(loaded), schema_(*loaded.model.schema), rows_(rows) {}

  void Fill(size_t row, std::span<const float> numbers, Prediction& prediction) const {
    if (!schema_.label.is_category()) {
      prediction.set_label(schema_.label.Spell(numbers.front()));
      prediction.set_value(schema_.label.origin + numbers.front());
      return;
    }
    const uint32_t best = LargestAt(numbers);
    if (!is_handwriting_ || handwriting::HasInk(RowOf(rows_.data.values, row)))
      SetLabel(best, numbers, prediction);
    if (!request_.labels_only())
      prediction.mutable_probabilities()->Add(numbers.begin(), numbers.end());
    if (request_.deciding_words() > 0 && rows_.data.has_words()) AddWords(row, best, prediction);
    if (request_.check_labels()) {
      prediction.set_filed_under(rows_.classes[rows_.data.labels[row]]);
      prediction.set_misfiled(IsMisfiled(numbers, rows_.data.labels[row]));
    }
  }

 private:
  void SetLabel(uint32_t best, std::span<const float> probabilities, Prediction& prediction) const {
    const bool is_confident = probabilities[best] >= request_.min_confidence();
    const bool lists_levels = !request_.labels_only() && !loaded_.hierarchy.is_flat();
    prediction.set_probability(probabilities[best]);
    if (is_confident) {
      prediction.set_label(schema_.label.categories[best]);
      if (!lists_levels) return;
    }
    const auto path = ConfidentPath(loaded_.hierarchy, probabilities, request_.min_confidence());
    if (!is_confident && !path.empty()) {
      prediction.set_label(path.back().path);
      prediction.set_probability(path.back().probability);
    }
    for (const Hierarchy::Level& level : std::span(path).first(lists_levels ? path.size() : 0)) {
      v1::ClassifyResponse::Level& copy = *prediction.add_levels();
      copy.set_path(level.path);
      copy.set_probability(level.probability);
    }
  }

  void AddWords(size_t row, uint32_t label, Prediction& prediction) const {
    for (const WordWeight& each : DecidingWords(*loaded_.model.predictor, rows_.data, row, label,
                                                request_.deciding_words())) {
      v1::ClassifyResponse::Word& word = *prediction.add_deciding_words();
      word.set_word(std::string(schema_.vocabulary.word(each.word)));
      word.set_weight(each.weight);
    }
  }

  const v1::ClassifyRequest& request_;
  const LoadedModel& loaded_;
  const Schema& schema_;
  const Reading& rows_;
  bool is_handwriting_ = handwriting::ViewOf(schema_).has_value();
};

}  // namespace

absl::StatusOr<v1::ClassifyResponse> ClassifyOperation(const v1::ClassifyRequest& request,
                                                       Context& context) {
  constexpr size_t kBytesOfPrediction = 200;
  LYCEUM_ASSIGN_OR_RETURN(const auto loaded, ModelFrom(request.model(), context));
  if (context.stopped()) return Stopped<v1::ClassifyResponse>(context);
  const Model& model = loaded->model;
  LYCEUM_RETURN_IF_ERROR(CheckRequest(request, *model.schema));
  LYCEUM_ASSIGN_OR_RETURN(const Reading rows, RowsOf(request, model.schema, context));
  const std::vector<std::string>& classes = model.schema->label.categories;
  const size_t reply_bytes =
      rows.data.size() *
      (kBytesOfPrediction + (request.labels_only() ? 0 : classes.size() * sizeof(float)));
  if (reply_bytes > INT32_MAX) {
    return BadInput("REPLY_TOO_LARGE", "so many predictions do not fit in a reply; split the rows");
  }
  if (context.stopped() || !context.FitsInMemory(reply_bytes))
    return Stopped<v1::ClassifyResponse>(context);

  v1::ClassifyResponse reply;
  const Annotator annotator(request, *loaded, rows);
  LYCEUM_RETURN_IF_ERROR(PredictAll(*model.predictor, rows.data, context,
                                    [&](size_t row, std::span<const float> numbers) {
                                      annotator.Fill(row, numbers, *reply.add_predictions());
                                    }));
  if (context.stopped()) return Stopped<v1::ClassifyResponse>(context);
  reply.set_outcome(v1::OUTCOME_SOLVED);
  reply.mutable_classes()->Assign(classes.begin(), classes.end());
  AddNotes(rows.notes, reply);
  return reply;
}

}  // namespace lyceum::learning
