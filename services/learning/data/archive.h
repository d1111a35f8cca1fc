// The bytes of a model. A model may come from anyone, so a reader never trusts them: once a read
// or a check fails, every later read yields zero or nothing, and `ok()` is false.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "services/learning/data/matrix.h"

namespace lyceum::learning {

static_assert(std::endian::native == std::endian::little, "model files are little-endian");

// Copied byte for byte. A struct must have no padding, and must check its own members on loading.
template <typename T>
concept Plain = std::is_trivially_copyable_v<T> && !std::is_same_v<T, bool>;

class ArchiveWriter {
 public:
  template <Plain T>
  void Put(const T& value) {
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  // A vector, a span or a string.
  template <typename Range>
  void PutArray(const Range& values) {
    Put<uint64_t>(values.size());
    bytes_.append(reinterpret_cast<const char*>(values.data()),
                  values.size() * sizeof(*values.data()));
  }
  void PutStrings(std::span<const std::string> strings);
  void PutMatrix(const Matrix& matrix);

  std::string& bytes() { return bytes_; }

 private:
  std::string bytes_;
};

// Floating-point numbers, alone or in an array or a matrix, must be finite.
class ArchiveReader {
 public:
  explicit ArchiveReader(std::string_view bytes) : rest_(bytes) {}

  template <Plain T>
  T Get() {
    T value{};
    CopyInto(std::span(&value, 1));
    return value;
  }
  // One of the values from zero to `last`.
  template <typename Enum>
  Enum GetEnum(Enum last) {
    const auto value = Get<Enum>();
    return Require(value <= last) ? value : Enum();
  }
  // A number of items that each take `item_bytes` or more of what follows.
  size_t GetCount(size_t item_bytes = 1);
  template <Plain T>
  std::vector<T> GetArray() {
    std::vector<T> values(GetCount(sizeof(T)));
    CopyInto(std::span(values));
    return values;
  }
  // Printable UTF-8.
  std::string GetString();
  std::vector<std::string> GetStrings();
  Matrix GetMatrix();

  // Returns `ok()`.
  bool Require(bool holds) { return ok_ = ok_ && holds; }
  bool ok() const { return ok_; }
  bool at_end() const { return rest_.empty(); }

 private:
  template <typename T>
  void CopyInto(std::span<T> values) {
    if (!Require(values.size_bytes() <= rest_.size()) || values.empty()) return;
    rest_.copy(reinterpret_cast<char*>(values.data()), values.size_bytes());
    rest_.remove_prefix(values.size_bytes());
    if constexpr (std::is_floating_point_v<T>) {
      Require(std::ranges::count_if(values, [](T value) { return !std::isfinite(value); }) == 0);
    }
  }

  std::string_view rest_;
  bool ok_ = true;
};

}  // namespace lyceum::learning
