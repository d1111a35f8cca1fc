#include "tests/support/http_socket.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <sys/socket.h>

#include <array>

#include "absl/strings/ascii.h"

namespace lyceum::test {

HttpSocket::HttpSocket(const std::string& url)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const sockaddr_in address{.sin_family = AF_INET,
                            .sin_port = htons(std::stoi(url.substr(url.rfind(':') + 1))),
                            .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (connect(socket_.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    throw std::runtime_error("cannot connect to " + url);
}

void HttpSocket::Send(std::string_view bytes) const {
  if (send(socket_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL) != std::ssize(bytes))
    throw std::runtime_error("the server took only part of a request");
}

void HttpSocket::Post(const std::string& path, const std::string& headers,
                      const std::string& body) const {
  Send(fmt::format("POST {} HTTP/1.1\r\nHost: localhost\r\n{}Content-Length: {}\r\n\r\n{}", path,
                   headers, body.size(), body));
}

bool HttpSocket::Fill() {
  std::array<char, 16 << 10> bytes;
  const ssize_t count = recv(socket_.number(), bytes.data(), bytes.size(), 0);
  if (count > 0) buffer_.append(bytes.data(), count);
  return count > 0;
}

std::string HttpSocket::Take(size_t count) {
  while (buffer_.size() < count && Fill()) continue;
  std::string taken = buffer_.substr(0, count);
  buffer_.erase(0, count);
  return taken;
}

std::string HttpSocket::Line() {
  while (buffer_.find('\n') == std::string::npos && Fill()) continue;
  return std::string(absl::StripTrailingAsciiWhitespace(Take(buffer_.find('\n') + 1)));
}

HttpAnswer HttpSocket::Head() {
  const std::string first = Line();
  if (first.empty()) return {};
  HttpAnswer answer{.status = std::stoi(first.substr(first.find(' ')))};
  for (std::string line = Line(); !line.empty(); line = Line()) {
    const size_t colon = line.find(':');
    answer.headers[absl::AsciiStrToLower(line.substr(0, colon))] =
        std::string(absl::StripAsciiWhitespace(line.substr(colon + 1)));
  }
  return answer;
}

std::string HttpSocket::Chunk() {
  std::string chunk = Take(std::stoul(Line(), nullptr, 16));
  Line();
  return chunk;
}

HttpAnswer HttpSocket::Receive() {
  HttpAnswer answer = Head();
  if (answer.headers.contains("content-length")) {
    answer.body = Take(std::stoul(answer.headers["content-length"]));
  } else if (answer.status != 0) {
    for (std::string chunk = Chunk(); !chunk.empty(); chunk = Chunk()) answer.body += chunk;
  }
  return answer;
}

std::string Envelope(const std::string& message) {
  const uint32_t size = htonl(message.size());
  return std::string(1, '\0').append(reinterpret_cast<const char*>(&size), 4).append(message);
}

}  // namespace lyceum::test
