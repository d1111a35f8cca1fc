// Measures the text learner on `label<TAB>text` lines, from raw documents to probabilities.
#include "benchmarks/learning/harness.h"
#include "services/learning/linear/learners.h"

namespace lyceum::learning::benchmark {
namespace {

std::vector<std::string_view> DocumentsOf(const std::string& lines) {
  std::vector<std::string_view> documents;
  for (const absl::string_view line : absl::StrSplit(lines, '\n', absl::SkipEmpty()))
    documents.push_back(std::string_view(line.data(), line.size()).substr(line.find('\t') + 1));
  return documents;
}

// Documents a CPU second, over one pass.
double Rate(const Predictor& predictor, const std::shared_ptr<const Schema>& schema,
            std::span<const std::string_view> documents, size_t block, Matrix& predictions) {
  Context context;
  const double start = CpuSeconds();
  for (size_t first = 0; first < documents.size(); first += block) {
    const size_t count = std::min(block, documents.size() - first);
    const Dataset rows{.schema = schema,
                       .values = Matrix(count, 0),
                       .words = schema->vocabulary.Count(documents.subspan(first, count), context)};
    predictor.Predict(rows, 0, predictions.middleRows(first, count));
  }
  return static_cast<double>(documents.size()) / (CpuSeconds() - start);
}

void PrintQuality(const Matrix& predictions, std::span<const uint32_t> labels) {
  double right = 0;
  double confidence = 0;
  double log_loss = 0;
  for (size_t row = 0; row < labels.size(); ++row) {
    right += LargestAt(RowOf(predictions, row)) == labels[row] ? 1 : 0;
    confidence += std::ranges::max(RowOf(predictions, row));
    log_loss -= std::log(predictions(row, labels[row]));
  }
  const double count = labels.size();
  fmt::print(R"("accuracy": {:.4f}, "confidence": {:.4f}, "log_loss": {:.4f})", right / count,
             confidence / count, log_loss / count);
}

void MeasureText(const std::string& train_path, const std::string& test_path, uint64_t seed) {
  Problem problem = LoadProblem(train_path, test_path);
  const SourceText train_text = ReadUnpacked(train_path);
  const SourceText test_text = ReadUnpacked(test_path);
  const LearnerEntry learner = TextLearner();
  const auto schema = std::make_shared<Schema>(*problem.train.schema);
  schema->vocabulary = {};
  problem.train.schema = schema;
  const std::vector<std::string_view> train_documents = DocumentsOf(train_text.bytes);
  const std::vector<std::string_view> documents = DocumentsOf(test_text.bytes);
  if (train_documents.size() != problem.train.size() || documents.size() != problem.test.size())
    throw std::runtime_error("each line must be a label, a tab and a document");

  Context context({.seed = seed});
  const double start = CpuSeconds();
  problem.train.words = schema->vocabulary.Learn(train_documents, context);
  const Trained trained = test::Must(learner.train(problem.train, {}, context));
  const double train_seconds = CpuSeconds() - start;

  ArchiveWriter saved;
  schema->Save(saved);
  trained.predictor->Save(saved);
  const double load_start = CpuSeconds();
  ArchiveReader reader(saved.bytes());
  const auto loaded_schema = std::make_shared<const Schema>(Schema::Load(reader));
  const std::unique_ptr<Predictor> loaded = learner.load(reader, *loaded_schema);
  const double load_seconds = CpuSeconds() - load_start;

  Matrix predictions(documents.size(), schema->class_count());
  const double batch_rate = Rate(*loaded, loaded_schema, documents, 512, predictions);
  const double single_rate = Rate(*loaded, loaded_schema, documents, 1, predictions);
  fmt::print(R"({{"cpu_seconds": {:.4f}, "batch_rate": {:.0f}, "single_rate": {:.0f}, )"
             R"("model_bytes": {}, "load_seconds": {:.4f}, )",
             train_seconds, batch_rate, single_rate, saved.bytes().size(), load_seconds);
  PrintQuality(predictions, problem.test.labels);
  fmt::print("}}\n");
}

}  // namespace
}  // namespace lyceum::learning::benchmark

int main(int argc, char** argv) try {
  if (argc != 4) throw std::runtime_error("usage: linear_text_benchmark TRAIN TEST SEED");
  lyceum::learning::benchmark::MeasureText(argv[1], argv[2], std::stoul(argv[3]));
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
