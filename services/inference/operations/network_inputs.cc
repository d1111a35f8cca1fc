#include "services/inference/operations/network_inputs.h"

#include "services/core/input_limits.h"
#include "services/inference/formats/reader.h"
#include "services/runtime/source_cache.h"

namespace lyceum::inference {

absl::StatusOr<std::shared_ptr<const NamedNetwork>> NetworkFrom(const v1::Source& source,
                                                                Context& context) {
  using Cache = SourceCache<NamedNetwork>;
  static Cache& cache =
      *new Cache(256 * kMebibyte);  // A worker should not spend time on freeing it.
  return cache.Get(source, "network", context,
                   [&](const SourceText& file) -> absl::StatusOr<Cache::Shared> {
                     LYCEUM_ASSIGN_OR_RETURN(Network network, ReadNetwork(file, context));
                     return std::make_shared<NamedNetwork>(std::move(network));
                   });
}

absl::StatusOr<std::vector<VariableId>> VariablesFrom(
    const NamedNetwork& named, const google::protobuf::RepeatedPtrField<std::string>& names) {
  std::vector<VariableId> variables;
  std::vector<bool> is_listed(named.network().size());
  for (const std::string& name : names) {
    LYCEUM_ASSIGN_OR_RETURN(const VariableId variable, named.Find(name));
    if (!is_listed[variable]) variables.push_back(variable);
    is_listed[variable] = true;
  }
  return variables;
}

}  // namespace lyceum::inference
