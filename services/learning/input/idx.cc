// IDX: two zero bytes, a type, a number of dimensions, their sizes, and the values, big-endian.
#include <fmt/core.h>

#include <boost/endian/conversion.hpp>

#include "services/learning/data/dataset.h"
#include "services/learning/input/formats.h"

namespace lyceum::learning {
namespace {

constexpr size_t kMagicBytes = 4;

template <typename T>
T LoadBigEndian(const char* bytes) {
  return boost::endian::endian_load<T, sizeof(T), boost::endian::order::big>(
      reinterpret_cast<const unsigned char*>(bytes));
}

template <typename T>
absl::StatusOr<Matrix> ReadValues(std::string_view bytes, size_t rows, size_t width,
                                  const Table& table) {
  if (bytes.size() != rows * width * sizeof(T)) {
    return table.Error(fmt::format("its header promises {} bytes of values, but it has {}",
                                   rows * width * sizeof(T), bytes.size()));
  }
  Matrix values(rows, width);
  for (size_t i = 0; i < rows * width; ++i)
    values.data()[i] = static_cast<float>(LoadBigEndian<T>(&bytes[i * sizeof(T)]));
  if (std::is_floating_point_v<T> && (values.array().abs() > Dataset::kLargestValue).any())
    return table.Error("it has a value that is infinite or beyond 1e30");
  return values;
}

// A row for each index of the first dimension.
absl::StatusOr<Matrix> ReadArray(const SourceText& source, Context& context) {
  const Table table{.file = source.name};
  std::string_view bytes = source.bytes;
  if (!IsIdx(bytes)) return table.Error("this is not an IDX file");
  const char type = bytes[2];
  const size_t dimensions = static_cast<unsigned char>(bytes[3]);
  if (bytes.size() < kMagicBytes * (dimensions + 1)) return table.Error("its header is cut short");
  const size_t rows = LoadBigEndian<uint32_t>(&bytes[kMagicBytes]);
  size_t width = 1;
  for (size_t i = 2; i <= dimensions; ++i)
    width = std::min(width * LoadBigEndian<uint32_t>(&bytes[kMagicBytes * i]), kMaxColumns + 1);
  if (width == 0) return table.Error("its rows have no values");
  LYCEUM_RETURN_IF_ERROR(table.CheckSize(rows, width, context));
  if (context.stopped()) return Matrix();
  bytes.remove_prefix(kMagicBytes * (dimensions + 1));
  switch (type) {
    case 0x08:
      return ReadValues<uint8_t>(bytes, rows, width, table);
    case 0x09:
      return ReadValues<int8_t>(bytes, rows, width, table);
    case 0x0B:
      return ReadValues<int16_t>(bytes, rows, width, table);
    case 0x0C:
      return ReadValues<int32_t>(bytes, rows, width, table);
    case 0x0D:
      return ReadValues<float>(bytes, rows, width, table);
    default:
      return ReadValues<double>(bytes, rows, width, table);
  }
}

}  // namespace

bool IsIdx(std::string_view bytes) {
  return bytes.size() >= kMagicBytes && bytes[0] == 0 && bytes[1] == 0 && bytes[3] != 0 &&
         std::string_view("\x08\x09\x0B\x0C\x0D\x0E").find(bytes[2]) != std::string_view::npos;
}

absl::Status ReadIdx(const SourceText& images, const SourceText* labels, Table& table,
                     Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(Matrix numbers, ReadArray(images, context));
  table.has_label_last = true;
  for (uint32_t row = 1; row <= numbers.rows(); ++row) table.lines.push_back(row);
  table.numbers = std::move(numbers);
  if (labels == nullptr) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(const Matrix values, ReadArray(*labels, context));
  if (context.stopped()) return absl::OkStatus();
  if (values.cols() != 1 || static_cast<size_t>(values.rows()) != table.size() || values.hasNaN()) {
    return table.Error(fmt::format("it has {} rows, but {} is not a list of as many labels",
                                   table.size(), labels->name));
  }
  CellColumn& column = table.columns.emplace_back();
  column.name = "label";
  for (const float label : values.col(0)) column.Add(fmt::format("{}", label));
  return absl::OkStatus();
}

}  // namespace lyceum::learning
