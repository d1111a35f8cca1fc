#include "services/learning/data/schema.h"

#include <fmt/core.h>

#include "absl/time/time.h"

namespace lyceum::learning {
namespace {

void SaveColumn(const Column& column, ArchiveWriter& writer) {
  writer.PutArray(column.name);
  writer.Put(column.kind);
  writer.PutStrings(column.categories);
  writer.Put(column.origin);
  writer.PutArray(column.unit);
}

Column LoadColumn(ArchiveReader& reader) {
  Column column{.name = reader.GetString(),
                .kind = reader.GetEnum(Column::Kind::kCategory),
                .categories = reader.GetStrings(),
                .origin = reader.Get<double>(),
                .unit = reader.GetString()};
  reader.Require(column.is_category() != column.categories.empty());
  return column;
}

}  // namespace

std::string Column::Spell(float value) const {
  if (std::isnan(value)) return "?";
  if (is_category()) return categories[static_cast<size_t>(value)];
  if (kind == Kind::kDate) {
    const double seconds = std::round(86'400 * (origin + value));
    const char* const to_the_minute =
        std::fmod(seconds, 86'400) == 0 ? "%Y-%m-%d" : "%Y-%m-%d %H:%M";
    return absl::FormatTime(std::fmod(seconds, 60) == 0 ? to_the_minute : "%Y-%m-%d %H:%M:%S",
                            absl::UnixEpoch() + absl::Seconds(seconds), absl::UTCTimeZone());
  }
  if (origin == 0) return fmt::format("{}", value);
  // By way of its shortest spelling, so that 0.1f does not become 0.100000001490116.
  return fmt::format("{:.15g}", origin + std::strtod(fmt::format("{}", value).c_str(), nullptr));
}

void Schema::Save(ArchiveWriter& writer) const {
  writer.Put<uint64_t>(features.size());
  for (const Column& column : features) SaveColumn(column, writer);
  writer.PutStrings(text_columns);
  vocabulary.Save(writer);
  SaveColumn(label, writer);
  writer.PutStrings(file_columns);
  writer.PutStrings(missing_words);
}

Schema Schema::Load(ArchiveReader& reader) {
  constexpr size_t kLeastColumnBytes = 33;
  Schema schema;
  schema.features.resize(reader.GetCount(kLeastColumnBytes));
  for (Column& column : schema.features) column = LoadColumn(reader);
  schema.text_columns = reader.GetStrings();
  schema.vocabulary = Vocabulary::Load(reader);
  schema.label = LoadColumn(reader);
  schema.file_columns = reader.GetStrings();
  schema.missing_words = reader.GetStrings();
  return schema;
}

}  // namespace lyceum::learning
