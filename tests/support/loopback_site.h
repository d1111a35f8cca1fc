#pragma once

#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "services/core/files.h"

namespace lyceum::test {

// A web server on loopback. Any target that it was not given is not found.
class LoopbackSite {
 public:
  struct Resource {
    std::string body;
    int status = 200;
    std::string headers = "Content-Type: text/html\r\n";
  };
  using Resources = std::map<std::string, Resource>;

  explicit LoopbackSite(Resources resources);
  ~LoopbackSite();

  static Resource Redirect(const std::string& to) { return {"", 302, "Location: " + to + "\r\n"}; }

  const std::string& url() const { return url_; }  // Without a final slash.
  // The targets that were asked for since the last call, in order.
  std::vector<std::string> TakeRequests();

 private:
  void Answer(int connection);

  Resources resources_;
  FileDescriptor listener_;
  std::string url_;
  std::mutex mutex_;
  std::vector<std::string> requests_;
  std::jthread thread_;
};

}  // namespace lyceum::test
