// The pages that need no token: the web client's files, and the API reference. All are in memory,
// so no request names a path on disk.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "server/gateway/http.h"

namespace lyceum::server {

class Site {
 public:
  // `shared_files` holds api.pb and, if it was built, the folder web.
  static absl::StatusOr<Site> Load(const std::filesystem::path& shared_files);

  HttpResponse Page(const HttpHead& head) const;

 private:
  std::map<std::string, std::string> files_;  // By the path in their address.
};

}  // namespace lyceum::server
