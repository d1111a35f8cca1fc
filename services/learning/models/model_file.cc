#include "services/learning/models/model_file.h"

#include <fmt/core.h>
#include <zlib.h>

#include "services/learning/models/registry.h"
#include "services/learning/models/word_columns.h"

namespace lyceum::learning {
namespace {

constexpr std::string_view kMagic = "LYCEUM MODEL\r\n\x1a\n";  // A copy as text changes its end.
constexpr uint32_t kFormatVersion = 1;

struct Frame {
  uint32_t version;
  uint32_t checksum;  // The CRC-32 of the body.
  uint64_t length;    // Of the whole file.
};

constexpr size_t kBodyOffset = kMagic.size() + sizeof(Frame);

uint32_t ChecksumOf(std::string_view body) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
}

absl::Status Refusal(const SourceText& file, std::string_view why) {
  return BadInput("INVALID_MODEL", fmt::format("{}: {}", file.name, why));
}

absl::StatusOr<std::string_view> BodyOf(const SourceText& file) {
  const std::string_view bytes = file.bytes;
  if (!bytes.starts_with(kMagic))
    return Refusal(file, "it is not a model, such as 'lyceum train' writes");
  ArchiveReader reader(bytes.substr(kMagic.size()));
  const auto frame = reader.Get<Frame>();
  if (!reader.ok()) return Refusal(file, "the model is cut short");
  if (frame.version != kFormatVersion) {
    return Refusal(file, fmt::format("the model has format {}, and this Lyceum reads format {}",
                                     frame.version, kFormatVersion));
  }
  if (frame.length != bytes.size()) {
    return Refusal(file, fmt::format("the model should have {} bytes, but has {}", frame.length,
                                     bytes.size()));
  }
  const std::string_view body = bytes.substr(kBodyOffset);
  if (frame.checksum != ChecksumOf(body))
    return Refusal(file, "the model is damaged: its checksum does not match");
  return body;
}

}  // namespace

std::string SaveModel(const Model& model) {
  ArchiveWriter writer;
  std::string& bytes = writer.bytes();
  bytes.assign(kMagic).resize(kBodyOffset);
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
  const Frame frame{.version = kFormatVersion,
                    .checksum = ChecksumOf(std::string_view(bytes).substr(kBodyOffset)),
                    .length = bytes.size()};
  std::memcpy(&bytes[kMagic.size()], &frame, sizeof frame);
  return std::move(bytes);
}

absl::StatusOr<Model> LoadModel(const SourceText& file) {
  LYCEUM_ASSIGN_OR_RETURN(const std::string_view body, BodyOf(file));
  ArchiveReader reader(body);
  const auto learner = FindByName(Learners(), "learner", reader.GetString());
  if (!learner.ok()) return Refusal(file, MessageOf(learner.status()));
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
    return Refusal(file, "the parts of the model do not fit together");
  return model;
}

}  // namespace lyceum::learning
