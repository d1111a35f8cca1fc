#include "services/learning/operations/inputs.h"

#include "services/applications/handwriting/training.h"
#include "services/core/text.h"
#include "services/learning/models/model_file.h"
#include "services/runtime/built_in_model.h"
#include "services/runtime/source_cache.h"

namespace lyceum::learning {
namespace {

constexpr uint64_t kCacheBytes = 512 * kMebibyte;
// The trees of a forest, which are packed the most tightly, grow by about so much on loading.
constexpr uint64_t kLoadedPerStoredByte = 4;

struct Files {
  SourceText data;
  std::unique_ptr<SourceText> labels;
};

absl::StatusOr<Files> LoadFiles(const v1::Source& data, const v1::Source& labels,
                                Context& context) {
  Files files;
  LYCEUM_ASSIGN_OR_RETURN(files.data, LoadSource(data, "data", context));
  if (labels.content_case() == v1::Source::CONTENT_NOT_SET) return files;
  files.labels = std::make_unique<SourceText>();
  LYCEUM_ASSIGN_OR_RETURN(*files.labels, LoadSource(labels, "labels", context));
  return files;
}

absl::StatusOr<CellColumn::Declared> FromProto(v1::ColumnKind kind) {
  static_assert(static_cast<int>(CellColumn::Declared::kIgnored) == v1::COLUMN_KIND_IGNORED);
  if (!v1::ColumnKind_IsValid(kind)) return BadInput("INVALID_OPTION", "unknown kind of column");
  return static_cast<CellColumn::Declared>(kind);
}

absl::StatusOr<std::shared_ptr<const LoadedModel>> Load(const SourceText& file) {
  LYCEUM_ASSIGN_OR_RETURN(Model model, LoadModel(file));
  Hierarchy hierarchy(model.schema->label.categories);
  return std::make_shared<LoadedModel>(std::move(model), std::move(hierarchy),
                                       kLoadedPerStoredByte * file.bytes.size());
}

absl::StatusOr<Reading> HandwritingFrom(const Files& files, handwriting::View view, Purpose purpose,
                                        Context& context) {
  using enum handwriting::Labels;
  LYCEUM_ASSIGN_OR_RETURN(
      const handwriting::Characters characters,
      ReadCharacters(files.data, purpose == Purpose::kPredict ? kIgnored : kRequired, context,
                     files.labels.get()));
  return RowsOf(characters, view, context);
}

}  // namespace

absl::StatusOr<std::shared_ptr<const LoadedModel>> ModelFrom(const v1::Source& source,
                                                             Context& context) {
  if (source.content_case() == v1::Source::CONTENT_NOT_SET && source.name() == kBuiltInModel) {
    static const auto built_in = Load({source.name(), std::string(handwriting::BuiltInModel())});
    return built_in;
  }
  using Cache = SourceCache<LoadedModel>;
  static Cache& cache = *new Cache(kCacheBytes);  // A worker should not spend time on freeing it.
  return cache.Get(source, "model", context,
                   [&](const SourceText& file) -> absl::StatusOr<Cache::Shared> {
                     if (!context.FitsInMemory(kLoadedPerStoredByte * file.bytes.size()))
                       return nullptr;
                     return Load(file);
                   });
}

absl::StatusOr<Method> MethodFrom(const v1::TrainingSettings& settings) {
  return Method::Choose(settings.learner(), {settings.options().begin(), settings.options().end()});
}

absl::StatusOr<Method> MixtureMethodFrom(v1::TrainingSettings settings) {
  if (settings.learner().empty()) settings.set_learner("mixture");
  if (settings.learner() != "mixture")
    return BadInput("INVALID_OPTION", "the learner must be 'mixture'");
  return MethodFrom(settings);
}

absl::StatusOr<Reading> TrainingRowsFrom(const v1::Source& data, const v1::Source& labels,
                                         const v1::TrainingSettings& settings, ReadOptions options,
                                         Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const Files files, LoadFiles(data, labels, context));
  if (context.stopped()) return Reading();
  options.label = settings.label();
  options.labels = files.labels.get();
  for (const std::string& word : settings.missing_words())
    options.missing_words.push_back(Printable(word));
  for (const auto& [name, kind] : settings.columns()) {
    LYCEUM_ASSIGN_OR_RETURN(options.columns[name], FromProto(kind));
  }
  return ReadTrainingData(files.data, options, context);
}

absl::StatusOr<Reading> RowsFrom(const v1::Source& data, const v1::Source& labels,
                                 const std::shared_ptr<const Schema>& schema, Purpose purpose,
                                 Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const Files files, LoadFiles(data, labels, context));
  if (context.stopped()) return Reading();
  if (const auto view = handwriting::ViewOf(*schema))
    return HandwritingFrom(files, *view, purpose, context);
  LYCEUM_ASSIGN_OR_RETURN(Table table,
                          ReadTableFor(*schema, files.data, files.labels.get(), context));
  return ReadRows(std::move(table), schema, purpose, context);
}

}  // namespace lyceum::learning
