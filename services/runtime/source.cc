#include "services/runtime/source.h"

#include <fmt/core.h>

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <new>

#include "absl/cleanup/cleanup.h"
#include "services/core/input_limits.h"
#include "services/core/text.h"
#include "services/core/typography.h"

namespace lyceum {
namespace {

constexpr size_t kMaxNameBytes = 200;

absl::StatusOr<std::string> Gunzip(std::string_view packed, const std::string& name,
                                   Context& context) {
  constexpr int kGzipFormat = 16 + MAX_WBITS;
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                  .avail_in = static_cast<uInt>(packed.size())};
  if (inflateInit2(&stream, kGzipFormat) != Z_OK) throw std::bad_alloc();
  const absl::Cleanup end = [&] { inflateEnd(&stream); };
  std::string bytes;
  std::array<char, 64 << 10> buffer;
  while (!context.ShouldStop(buffer.size()) && context.FitsInMemory(2 * bytes.size())) {
    stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream.avail_out = buffer.size();
    const int result = inflate(&stream, Z_NO_FLUSH);
    if (result != Z_OK && result != Z_STREAM_END) {
      return BadInput("INVALID_SOURCE", name + ": the gzip data is damaged or cut short");
    }
    const size_t count = buffer.size() - stream.avail_out;
    if (bytes.size() + count > kMaxSourceBytes) return SourceTooLarge(name);
    bytes.append(buffer.data(), count);
    if (result == Z_STREAM_END && stream.avail_in == 0) break;
    if (result == Z_STREAM_END) inflateReset(&stream);  // Files may be concatenated.
  }
  return bytes;
}

// Every reader would only stumble over these, with a message that misleads.
absl::Status RefuseDocument(const SourceText& file) {
  constexpr auto kKinds = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"\xFF\xFE", "is UTF-16; save it as UTF-8"},
       {"\xFE\xFF", "is UTF-16; save it as UTF-8"},
       {"{\\rtf", "is rich text; save it as plain text"},
       {"PK\x03\x04", "is a workbook, a document or a ZIP archive; save it as CSV or plain text"},
       {"\xD0\xCF\x11\xE0", "is a workbook or a document; save it as CSV or plain text"}});
  for (const auto& [start, complaint] : kKinds) {
    if (file.bytes.starts_with(start))
      return BadInput("INVALID_SOURCE", fmt::format("{} {}", file.name, complaint));
  }
  return absl::OkStatus();
}

// Models, IDX and PNG files all have a zero byte in their first few.
bool IsText(std::string_view bytes) {
  return bytes.substr(0, 100).find('\0') == std::string_view::npos;
}

}  // namespace

absl::Status SourceTooLarge(const std::string& name) {
  return BadInput("SOURCE_TOO_LARGE", fmt::format("{}: a file may be at most {} MB", name,
                                                  kMaxSourceBytes / kMebibyte));
}

absl::StatusOr<SourceText> LoadSource(const v1::Source& source, std::string_view role,
                                      Context& context) {
  SourceText text{.name = Abbreviate(source.name().empty() ? role : source.name(), kMaxNameBytes)};
  if (source.has_text() || source.has_data()) {
    text.bytes = BytesOf(source);
  } else if (source.has_sha256() && context.blob_reader()) {
    LYCEUM_ASSIGN_OR_RETURN(text.bytes, context.blob_reader()(source.sha256()));
    if (!context.FitsInMemory(text.bytes.size())) return text;
  } else {
    return BadInput("INVALID_SOURCE", fmt::format("the request has no {}", role));
  }
  if (IsGzipped(text.bytes)) {
    LYCEUM_ASSIGN_OR_RETURN(text.bytes, Gunzip(text.bytes, text.name, context));
  }
  LYCEUM_RETURN_IF_ERROR(RefuseDocument(text));
  if (!context.stopped() && IsText(text.bytes)) RemoveInvisibleCharacters(text.bytes);
  return text;
}

}  // namespace lyceum
