#include "server/gateway/site.h"

#include "server/gateway/api_reference.h"
#include "services/core/files.h"
#include "services/core/input_limits.h"

namespace lyceum::server {
namespace {

namespace fs = std::filesystem;

constexpr const char* kContentSecurityPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "font-src 'self'; connect-src 'self'; media-src blob:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'";

std::string TypeOf(const fs::path& file) {
  static const std::map<std::string, std::string> types = {
      {".css", "text/css; charset=utf-8"},
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".json", "application/json"},
      {".png", "image/png"},
      {".svg", "image/svg+xml"},
      {".woff2", "font/woff2"}};
  const auto found = types.find(file.extension());
  return found == types.end() ? "application/octet-stream" : found->second;
}

}  // namespace

absl::StatusOr<Site> Site::Load(const fs::path& shared_files) {
  Site site;
  const fs::path web = shared_files / "web";
  std::error_code absent;  // The server is of use without its web client.
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(web, absent)) {
    if (!entry.is_regular_file()) continue;
    LYCEUM_ASSIGN_OR_RETURN(site.files_["/" / entry.path().lexically_relative(web)],
                            ReadFile(entry, kMaxSourceBytes));
  }
  if (const auto descriptors = ReadFile(shared_files / "api.pb", kMaxSourceBytes);
      descriptors.ok()) {
    LYCEUM_ASSIGN_OR_RETURN(site.files_["/api.html"], ApiReference(*descriptors));
    site.files_["/api.css"] = ApiReferenceStyle();
  }
  return site;
}

HttpResponse Site::Page(const HttpHead& head) const {
  std::string path = head.path == "/" ? "/index.html" : head.path;
  if (path == "/api") path += ".html";
  const auto plain = files_.find(path);
  if (plain == files_.end()) {
    return {404, head.path == "/" ? "the web client was not built; run scripts/build_web\n"
                                  : "not found; /api lists the calls\n"};
  }
  // Those files have their hash in their name.
  const bool is_lasting = path.starts_with("/assets/");
  HttpResponse response{
      .content_type = TypeOf(path),
      .headers = {{"Content-Security-Policy", kContentSecurityPolicy},
                  {"Referrer-Policy", "no-referrer"},
                  {"Cache-Control", is_lasting ? "max-age=31536000, immutable" : "no-cache"},
                  {"Vary", "Accept-Encoding, Origin"}}};
  const auto packed = files_.find(path + ".gz");
  const bool packs =
      packed != files_.end() && head.Header("accept-encoding").find("gzip") != std::string::npos;
  if (packs) response.headers.emplace_back("Content-Encoding", "gzip");
  response.body = (packs ? packed : plain)->second;
  return response;
}

}  // namespace lyceum::server
