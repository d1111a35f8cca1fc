// The bytes of a forecaster. docs/applications/weather.md has the layout.
#include "services/learning/models/model_file.h"

#include "services/applications/weather/forecaster.h"
#include "services/core/file_frame.h"

namespace lyceum::weather {
namespace {

constexpr FileFrame kFrame{.magic = "LYCEUM WEATHER\r\n",
                           .format = 1,
                           .reason = "INVALID_MODEL",
                           .noun = "weather model",
                           .maker = "lyceum weather train"};

bool FitsTogether(const Forecaster& forecaster) {
  const size_t conditions = forecaster.recent.conditions.size();
  Context unlimited;
  const auto wanted =
      forecaster.features.RowsAt({}, forecaster.recent, conditions, unlimited).schema;
  const learning::Schema& schema = *forecaster.classifier.schema;
  const auto is_alike = [](const learning::Column& a, const learning::Column& b) {
    return a.kind == b.kind && a.categories == b.categories;
  };
  const std::vector<Hour>& hours = forecaster.station().hours;
  return is_alike(schema.label, wanted->label) &&
         std::ranges::equal(schema.features, wanted->features, is_alike) &&
         schema.text_columns.empty() && forecaster.condition_hours.size() == conditions &&
         std::ranges::binary_search(hours, forecaster.learnt_until) && forecaster.sharpness > 0 &&
         forecaster.sharpness <= 1;
}

}  // namespace

std::string Save(const Forecaster& forecaster) {
  learning::ArchiveWriter writer;
  forecaster.recent.Save(writer);
  forecaster.features.Save(writer);
  writer.Put(forecaster.learnt_until);
  writer.PutArray(forecaster.condition_hours);
  writer.Put(forecaster.sharpness);
  writer.PutArray(learning::SaveModel(forecaster.classifier));
  return kFrame.Around(writer.bytes());
}

absl::StatusOr<Forecaster> Load(const SourceText& file) {
  LYCEUM_ASSIGN_OR_RETURN(const std::string_view body, kFrame.BodyOf(file));
  learning::ArchiveReader reader(body);
  Forecaster forecaster;
  forecaster.recent = Readings::Load(reader);
  forecaster.features = Features::Load(reader, forecaster.recent);
  forecaster.learnt_until = reader.Get<Hour>();
  forecaster.condition_hours = reader.GetArray<uint64_t>();
  forecaster.sharpness = reader.Get<float>();
  const std::vector<char> classifier = reader.GetArray<char>();
  if (reader.ok() && reader.at_end()) {
    LYCEUM_ASSIGN_OR_RETURN(
        forecaster.classifier,
        learning::LoadModel({file.name, {classifier.begin(), classifier.end()}}));
    if (FitsTogether(forecaster)) return forecaster;
  }
  return kFrame.Refusal(file, "the parts of the model do not fit together");
}

}  // namespace lyceum::weather
