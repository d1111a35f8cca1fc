// Reads a model; docs/inference/mdp.md describes the formats. No result means anything once the
// context has stopped.
#pragma once

#include <optional>

#include "services/core/context.h"
#include "services/core/errors.h"
#include "services/core/source_text.h"
#include "services/inference/mdp/model.h"

namespace lyceum::mdp {

// Tells the format from the contents. `discount` replaces the file's.
absl::StatusOr<Model> ReadModel(const SourceText& source, std::optional<double> discount,
                                Context& context);

// These leave a discount that the file does not give as `kNoDiscount`.
inline constexpr double kNoDiscount = -1e60;
absl::StatusOr<Model> ReadCassandra(const SourceText& source, Context& context);
absl::StatusOr<Model> ReadJson(const SourceText& source, Context& context);
absl::StatusOr<Model> ReadGrid(const SourceText& source, Context& context);

// "reward" or "cost", or their plurals.
absl::StatusOr<bool> MeansCosts(std::string_view word);
absl::Status NormaliseBranches(std::span<Branch> branches);

}  // namespace lyceum::mdp
