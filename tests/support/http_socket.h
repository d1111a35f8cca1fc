// HTTP by hand, for what curl will not do: stall, miscount, or keep hundreds of streams open.
#pragma once

#include <map>
#include <string>

#include "services/core/files.h"

namespace lyceum::test {

struct HttpAnswer {
  int status = 0;                              // Zero if the server closed the connection instead.
  std::map<std::string, std::string> headers;  // By their names in lower case.
  std::string body;
};

class HttpSocket {
 public:
  // `url` is like "http://127.0.0.1:8050".
  explicit HttpSocket(const std::string& url);

  void Send(std::string_view bytes) const;
  // Each line of `headers` ends with CR LF.
  void Post(const std::string& path, const std::string& headers, const std::string& body) const;

  // Up to the body, which `Chunk` then reads if it is in chunks.
  HttpAnswer Head();
  // Empty at the end.
  std::string Chunk();
  HttpAnswer Receive();

 private:
  // Fewer if the connection ends.
  std::string Take(size_t count);
  std::string Line();
  bool Fill();

  FileDescriptor socket_;
  std::string buffer_;
};

// A message of a Connect stream.
std::string Envelope(const std::string& message);

}  // namespace lyceum::test
