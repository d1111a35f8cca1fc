#include <fmt/core.h>

#include <filesystem>

#include "absl/strings/str_replace.h"
#include "clients/crawler/site.h"
#include "services/core/files.h"
#include "services/core/text.h"

namespace lyceum::crawler {
namespace {

namespace fs = std::filesystem;

class Folder final : public Site {
 public:
  // Mirroring tools name the folder after the host, so links to that host stay inside.
  Folder(const fs::path& folder, const std::string& first_page)
      : shown_(folder), root_(fs::canonical(folder.empty() ? "." : folder)) {
    start_ = Address::Parse("http://" + root_.filename().string())
                 .value_or(Address{"http", "mirror.invalid"});
    start_.target = "/" + NormalEscapes(absl::StrReplaceAll(first_page, {{"%", "%25"}}));
  }

  const Address& start() const override { return start_; }

  Reply Fetch(const std::string& target, Content /*content*/, size_t most_bytes) override {
    const std::string path = Unescaped(target.substr(0, target.find('?')));
    // Mirroring tools keep a query in the file's name, and may add an extension.
    for (const std::string& name : {Unescaped(target), Unescaped(target) + ".html", path,
                                    path + "index.html", path + "index.htm"}) {
      std::error_code missing;
      const fs::path file = fs::canonical(root_.string() + name, missing);
      if (missing || std::ranges::mismatch(root_, file).in1 != root_.end()) continue;
      if (fs::is_directory(file, missing) && !path.ends_with('/') && name == path)
        return {.status = 301, .location = NormalEscapes(path) + "/"};
      if (!fs::is_regular_file(file, missing)) continue;
      absl::StatusOr<std::string> bytes = ReadFile(file, most_bytes);
      if (!bytes.ok()) return {.status = 403, .problem = MessageOf(bytes.status())};
      return {.status = 200,
              .body = *std::move(bytes),
              .is_cut_short = fs::file_size(file, missing) > most_bytes};
    }
    return {.status = 404,
            .problem = path.ends_with('/') ? "it has no index.html" : "there is no such file"};
  }

  // It does if, from a deeper top, it ends neither equally deep nor at the same absolute place.
  bool IsLeftBy(std::string_view link, const Address& base) const override {
    std::string padding;
    while (padding.size() < link.size()) padding += "/_";
    const auto plain = Address::Parse(link, base.Text());
    const auto deep =
        Address::Parse(link, Address{base.scheme, base.host, padding + base.target}.Text());
    return plain && deep && deep->target != plain->target &&
           deep->target != padding + plain->target;
  }

  std::string NameOf(const Address& address) const override {
    if (address.host != start_.host) return address.Text();
    return Printable((shown_ / Unescaped(address.target.substr(1))).string());
  }

 private:
  fs::path shown_;
  fs::path root_;
  Address start_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Site>> Mirror(const std::string& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) return std::make_unique<Folder>(path, "");
  if (fs::is_regular_file(path, ignored))
    return std::make_unique<Folder>(fs::path(path).parent_path(), fs::path(path).filename());
  return BadInput("USAGE", fmt::format("'{}' is neither a folder, a file, nor an address that "
                                       "begins with http:// or https://",
                                       Abbreviate(path, 200)));
}

}  // namespace lyceum::crawler
