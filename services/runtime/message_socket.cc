#include "services/runtime/message_socket.h"

#include <poll.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstdint>

namespace lyceum {

bool MessageSocket::Send(const google::protobuf::MessageLite& message,
                         const std::function<void()>& on_wait) {
  const auto size = static_cast<uint32_t>(message.ByteSizeLong());
  std::string frame(reinterpret_cast<const char*>(&size), sizeof size);
  return message.AppendToString(&frame) && Transfer(POLLOUT, frame.data(), frame.size(), on_wait);
}

bool MessageSocket::Receive(google::protobuf::MessageLite& message,
                            const std::function<void()>& on_wait) {
  uint32_t size = 0;
  if (!Transfer(POLLIN, reinterpret_cast<char*>(&size), sizeof size, on_wait)) return false;
  std::string bytes(size, '\0');
  return Transfer(POLLIN, bytes.data(), size, on_wait) && message.ParseFromString(bytes);
}

bool MessageSocket::Transfer(short direction, char* bytes, size_t count,
                             const std::function<void()>& on_wait) {
  constexpr int kTickMilliseconds = 10;
  for (size_t done = 0; done < count;) {
    if (on_wait) on_wait();
    const ssize_t moved =
        direction == POLLIN
            ? recv(socket_.number(), bytes + done, count - done, MSG_DONTWAIT)
            : send(socket_.number(), bytes + done, count - done, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (moved > 0) {
      done += static_cast<size_t>(moved);
    } else if (moved == 0 || errno != EAGAIN) {
      return false;
    } else {
      pollfd waiting{.fd = socket_.number(), .events = direction};
      poll(&waiting, 1, on_wait ? kTickMilliseconds : -1);
    }
  }
  return true;
}

}  // namespace lyceum
