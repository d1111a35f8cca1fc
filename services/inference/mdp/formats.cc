#include "services/inference/mdp/formats.h"

#include <fmt/core.h>

#include "services/inference/reading/lines.h"
#include "services/inference/reading/names.h"
#include "services/inference/reading/numbers.h"

namespace lyceum::mdp {
namespace {

using reading::InvalidModel;

absl::StatusOr<Model> ReadAnyFormat(const SourceText& source, Context& context) {
  for (reading::Lines lines(source); lines.Next();) {
    const std::string_view line = Trimmed(lines.line());
    if (line.starts_with('{')) return ReadJson(source, context);
    const std::string_view key = Trimmed(line.substr(0, line.find(':')));
    if (EqualsIgnoringCase(key, "states") || EqualsIgnoringCase(key, "actions") ||
        EqualsIgnoringCase(key, "values"))
      return ReadCassandra(source, context);
  }
  return ReadGrid(source, context);
}

}  // namespace

absl::StatusOr<Model> ReadModel(const SourceText& source, std::optional<double> discount,
                                Context& context) {
  absl::StatusOr<Model> model = ReadAnyFormat(source, context);
  if (context.stopped()) return Model();
  if (!model.ok()) return model;
  model->discount = discount.value_or(model->discount);
  if (!discount && model->discount == kNoDiscount)
    return InvalidModel(fmt::format("{}: the discount is missing", source.name));
  if (model->discount >= 0 && model->discount <= 1) return model;
  return InvalidModel(fmt::format("a discount is from 0 to 1, not {}", model->discount));
}

absl::StatusOr<bool> MeansCosts(std::string_view word) {
  if (EqualsIgnoringCase(word, "cost") || EqualsIgnoringCase(word, "costs")) return true;
  if (EqualsIgnoringCase(word, "reward") || EqualsIgnoringCase(word, "rewards")) return false;
  return InvalidModel(fmt::format("values are 'reward' or 'cost', not {}", Quoted(word)));
}

absl::Status NormaliseBranches(std::span<Branch> branches) {
  std::vector<double> probabilities(branches.size());
  std::ranges::transform(branches, probabilities.begin(), &Branch::probability);
  LYCEUM_RETURN_IF_ERROR(reading::Normalise(probabilities));
  for (size_t i = 0; i < branches.size(); ++i) branches[i].probability = probabilities[i];
  return absl::OkStatus();
}

}  // namespace lyceum::mdp
