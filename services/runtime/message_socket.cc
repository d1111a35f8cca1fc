#include "services/runtime/message_socket.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdint>

namespace lyceum {
namespace {

namespace io = google::protobuf::io;

int PieceBytes(size_t whole) { return static_cast<int>(std::clamp<size_t>(whole, 1, 64 << 10)); }

// The passage of one message.
class Frame final : public io::CopyingInputStream, public io::CopyingOutputStream {
 public:
  Frame(int socket, const std::function<void()>& on_wait) : socket_(socket), on_wait_(on_wait) {}

  bool ReadLength() { return Transfer(POLLIN, &unread_, sizeof unread_); }
  uint32_t unread() const { return unread_; }

  int Read(void* bytes, int room) override {
    const uint32_t count = std::min(unread_, static_cast<uint32_t>(room));
    if (!Transfer(POLLIN, bytes, count)) return -1;
    unread_ -= count;
    return static_cast<int>(count);
  }

  bool Write(const void* bytes, int count) override {
    return Transfer(POLLOUT, const_cast<void*>(bytes), static_cast<size_t>(count));
  }

 private:
  bool Transfer(short direction, void* bytes, size_t count) const {
    constexpr int kTickMilliseconds = 10;
    for (size_t done = 0; done < count;) {
      if (on_wait_) on_wait_();
      char* const next = static_cast<char*>(bytes) + done;
      const ssize_t moved = direction == POLLIN
                                ? recv(socket_, next, count - done, MSG_DONTWAIT)
                                : send(socket_, next, count - done, MSG_DONTWAIT | MSG_NOSIGNAL);
      if (moved > 0) {
        done += static_cast<size_t>(moved);
      } else if (moved == 0 || errno != EAGAIN) {
        return false;
      } else {
        pollfd waiting{.fd = socket_, .events = direction};
        poll(&waiting, 1, on_wait_ ? kTickMilliseconds : -1);
      }
    }
    return true;
  }

  int socket_;
  const std::function<void()>& on_wait_;
  uint32_t unread_ = 0;
};

}  // namespace

bool MessageSocket::Send(const google::protobuf::MessageLite& message,
                         const std::function<void()>& on_wait) {
  const size_t size = message.ByteSizeLong();
  if (size > INT_MAX) return false;
  const auto length = static_cast<uint32_t>(size);
  Frame frame(socket_.number(), on_wait);
  io::CopyingOutputStreamAdaptor pieces(&frame, PieceBytes(sizeof length + size));
  {
    io::CodedOutputStream stream(&pieces);
    stream.EnableAliasing(true);
    stream.WriteRaw(&length, sizeof length);
    message.SerializeWithCachedSizes(&stream);
  }
  return pieces.Flush();
}

bool MessageSocket::Receive(google::protobuf::MessageLite& message,
                            const std::function<void()>& on_wait) {
  Frame frame(socket_.number(), on_wait);
  if (!frame.ReadLength()) return false;
  io::CopyingInputStreamAdaptor pieces(&frame, PieceBytes(frame.unread()));
  return message.ParseFromZeroCopyStream(&pieces) && frame.unread() == 0;
}

}  // namespace lyceum
