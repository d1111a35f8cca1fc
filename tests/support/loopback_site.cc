#include "tests/support/loopback_site.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <sys/socket.h>

#include <array>

namespace lyceum::test {

LoopbackSite::LoopbackSite(Resources resources)
    : resources_(std::move(resources)), listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (bind(listener_.number(), generic, size) != 0 || listen(listener_.number(), 8) != 0 ||
      getsockname(listener_.number(), generic, &size) != 0)
    throw std::runtime_error("cannot listen");
  url_ = fmt::format("http://127.0.0.1:{}", ntohs(address.sin_port));
  thread_ = std::jthread([this] {
    for (;;) {
      const FileDescriptor connection(accept4(listener_.number(), nullptr, nullptr, SOCK_CLOEXEC));
      if (connection.number() < 0) return;
      Answer(connection.number());
    }
  });
}

LoopbackSite::~LoopbackSite() { shutdown(listener_.number(), SHUT_RDWR); }

std::vector<std::string> LoopbackSite::TakeRequests() {
  const std::lock_guard lock(mutex_);
  return std::exchange(requests_, {});
}

void LoopbackSite::Answer(int connection) {
  std::string head;
  for (std::array<char, 4096> piece{}; !head.ends_with("\r\n\r\n");) {
    const ssize_t count = recv(connection, piece.data(), piece.size(), 0);
    if (count <= 0) return;
    head.append(piece.data(), count);
  }
  const size_t first = head.find(' ') + 1;
  const std::string target = head.substr(first, head.find(' ', first) - first);
  {
    const std::lock_guard lock(mutex_);
    requests_.push_back(target);
  }
  const Resource resource = resources_.contains(target) ? resources_[target] : Resource{"", 404};
  const std::string reply =
      fmt::format("HTTP/1.1 {} \r\n{}Content-Length: {}\r\nConnection: close\r\n\r\n{}",
                  resource.status, resource.headers, resource.body.size(), resource.body);
  send(connection, reply.data(), reply.size(), MSG_NOSIGNAL);
}

}  // namespace lyceum::test
