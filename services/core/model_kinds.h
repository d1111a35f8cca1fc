// The kinds of model files, which share a user's folders and a server's names.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "services/core/errors.h"

namespace lyceum {

enum class ModelKind : uint8_t {
  kNone,
  kHandwriting,
  kClassifier,
  kWeather,
  kCritic,
  kPlayer,
  kGrazer,
};

// So much of a file's start tells its kind.
inline constexpr size_t kBytesToTellKind = 1024;
ModelKind KindOfModel(std::string_view bytes);

// Such as "a critic, for 'lyceum compose'". Not for `kNone`.
std::string_view NounAndUse(ModelKind kind);

// Only a model of its own kind may take a model's place, as a file or under a name.
absl::Status CheckSameKind(std::string_view name, ModelKind present, ModelKind coming);

}  // namespace lyceum
