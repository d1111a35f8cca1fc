#include "services/runtime/json.h"

#include <fmt/core.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver.h>
#include <google/protobuf/util/type_resolver_util.h>

#include "services/core/text.h"

namespace lyceum {

namespace util = google::protobuf::util;

absl::StatusOr<std::string> JsonToBinary(const std::string& json,
                                         const google::protobuf::Descriptor& type) {
  static constexpr const char* kPrefix = "type.googleapis.com";
  static util::TypeResolver* const resolver = util::NewTypeResolverForDescriptorPool(
      kPrefix, google::protobuf::DescriptorPool::generated_pool());
  std::string binary;
  const auto status = util::JsonToBinaryString(
      resolver, fmt::format("{}/{}", kPrefix, type.full_name()), json, &binary);
  if (status.ok()) return binary;
  return BadInput("MALFORMED_REQUEST", fmt::format("this is no {} in JSON: {}", type.name(),
                                                   Abbreviate(status.message().ToString(), 300)));
}

}  // namespace lyceum
