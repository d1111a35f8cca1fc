#include "services/learning/models/model_file.h"

#include "services/core/file_frame.h"
#include "services/learning/models/registry.h"
#include "services/learning/models/word_columns.h"

namespace lyceum::learning {
namespace {

// A copy as text changes the end of the magic bytes.
constexpr FileFrame kFrame{.magic = "LYCEUM MODEL\r\n\x1a\n",
                           .format = 1,
                           .reason = "INVALID_MODEL",
                           .noun = "model",
                           .maker = "lyceum train"};

}  // namespace

std::string SaveModel(const Model& model) {
  ArchiveWriter writer;
  writer.PutArray(model.learner->description.name);
  writer.Put<uint64_t>(model.options.size());
  for (const auto& [name, value] : model.options) {
    writer.PutArray(name);
    writer.PutArray(value);
  }
  writer.Put(model.rows);
  writer.PutArray(model.quality);
  model.schema->Save(writer);
  model.predictor->Save(writer);
  return kFrame.Around(writer.bytes());
}

absl::StatusOr<Model> LoadModel(const SourceText& file) {
  LYCEUM_ASSIGN_OR_RETURN(const std::string_view body, kFrame.BodyOf(file));
  ArchiveReader reader(body);
  const auto learner = FindByName(Learners(), "learner", reader.GetString());
  if (!learner.ok()) return kFrame.Refusal(file, MessageOf(learner.status()));
  Model model{.learner = *learner};
  for (size_t left = reader.GetCount(); left > 0 && reader.ok(); --left) {
    const std::string name = reader.GetString();
    model.options[name] = reader.GetString();
  }
  model.rows = reader.Get<uint64_t>();
  model.quality = reader.GetString();
  model.schema = std::make_shared<const Schema>(Schema::Load(reader));
  if (reader.Require(model.schema->label.is_category() != model.learner->is_regression))
    model.predictor = LoadForAnyData(*model.learner, reader, *model.schema);
  if (!reader.ok() || !reader.at_end() || model.predictor == nullptr)
    return kFrame.Refusal(file, "the parts of the model do not fit together");
  return model;
}

}  // namespace lyceum::learning
