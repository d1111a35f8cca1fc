#pragma once

#include <google/protobuf/message_lite.h>

#include <functional>

#include "services/core/files.h"

namespace lyceum {

// Whole messages over a stream socket, each after its length. A large one is written and
// parsed piece by piece, so both ends work at once and neither holds a second copy.
class MessageSocket {
 public:
  explicit MessageSocket(FileDescriptor socket) : socket_(std::move(socket)) {}

  // Both return false if the other end has gone, or the message is malformed. They call `on_wait`
  // every few milliseconds.
  bool Send(const google::protobuf::MessageLite& message,
            const std::function<void()>& on_wait = {});
  bool Receive(google::protobuf::MessageLite& message, const std::function<void()>& on_wait = {});

 private:
  FileDescriptor socket_;
};

}  // namespace lyceum
