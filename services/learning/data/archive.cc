#include "services/learning/data/archive.h"

#include "services/core/text.h"

namespace lyceum::learning {

void ArchiveWriter::PutStrings(std::span<const std::string> strings) {
  Put<uint64_t>(strings.size());
  for (const std::string& text : strings) PutArray(text);
}

void ArchiveWriter::PutMatrix(const Matrix& matrix) {
  Put(static_cast<uint32_t>(matrix.rows()));
  Put(static_cast<uint32_t>(matrix.cols()));
  bytes_.append(reinterpret_cast<const char*>(matrix.data()), matrix.size() * sizeof(float));
}

size_t ArchiveReader::GetCount(size_t item_bytes) {
  const auto count = Get<uint64_t>();
  return Require(count <= rest_.size() / item_bytes) ? count : 0;
}

std::string ArchiveReader::GetString() {
  std::string text(GetCount(), '\0');
  CopyInto(std::span(text));
  return Require(Printable(text) == text) ? text : "";
}

std::vector<std::string> ArchiveReader::GetStrings() {
  std::vector<std::string> strings(GetCount(sizeof(uint64_t)));
  for (std::string& text : strings) text = GetString();
  return strings;
}

Matrix ArchiveReader::GetMatrix() {
  const uint64_t rows = Get<uint32_t>();
  const uint64_t columns = Get<uint32_t>();
  if (!Require(rows * columns <= rest_.size() / sizeof(float))) return {};
  Matrix matrix(rows, columns);
  CopyInto(std::span(matrix.data(), rows * columns));
  return matrix;
}

}  // namespace lyceum::learning
