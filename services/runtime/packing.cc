#include "services/runtime/packing.h"

namespace lyceum {

MessagePtr Unpack(const google::protobuf::Any& packed) {
  const std::string& url = packed.type_url();
  const auto* const type =
      google::protobuf::DescriptorPool::generated_pool()->FindMessageTypeByName(
          url.substr(url.rfind('/') + 1));
  MessagePtr message = type == nullptr ? nullptr : NewMessage(*type);
  return message != nullptr && message->ParseFromString(packed.value()) ? std::move(message)
                                                                        : nullptr;
}

}  // namespace lyceum
