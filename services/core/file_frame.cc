#include "services/core/file_frame.h"

#include <fmt/core.h>
#include <zlib.h>

#include "services/core/model_kinds.h"

namespace lyceum {
namespace {

struct Header {
  uint32_t format;
  uint32_t checksum;
  uint64_t length;
};

uint32_t ChecksumOf(std::string_view body) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
}

}  // namespace

std::string FileFrame::Around(std::string_view body) const {
  const Header header{format, ChecksumOf(body), magic.size() + sizeof header + body.size()};
  std::string bytes(magic);
  bytes.append(reinterpret_cast<const char*>(&header), sizeof header).append(body);
  return bytes;
}

absl::StatusOr<std::string_view> FileFrame::BodyOf(const SourceText& file) const {
  const std::string_view bytes = file.bytes;
  if (!bytes.starts_with(magic)) {
    const ModelKind kind = KindOfModel(bytes);
    const bool is_other = kind != ModelKind::kNone && kind != KindOfModel(magic);
    return Refusal(file, fmt::format("it is not a {}, such as '{}' writes{}{}", noun, maker,
                                     is_other ? ", but " : "", is_other ? NounAndUse(kind) : ""));
  }
  Header header{};
  if (bytes.copy(reinterpret_cast<char*>(&header), sizeof header, magic.size()) < sizeof header)
    return Refusal(file, fmt::format("the {} is cut short", noun));
  if (header.format != format) {
    return Refusal(file, fmt::format("the {} has format {}, and this Lyceum reads format {}", noun,
                                     header.format, format));
  }
  if (header.length != bytes.size()) {
    return Refusal(file, fmt::format("the {} should have {} bytes, but has {}", noun, header.length,
                                     bytes.size()));
  }
  const std::string_view body = bytes.substr(magic.size() + sizeof header);
  if (header.checksum != ChecksumOf(body))
    return Refusal(file, fmt::format("the {} is damaged: its checksum does not match", noun));
  return body;
}

absl::Status FileFrame::Refusal(const SourceText& file, std::string_view why) const {
  return BadInput(reason, fmt::format("{}: {}", file.name, why));
}

}  // namespace lyceum
