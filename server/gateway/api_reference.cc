#include "server/gateway/api_reference.h"

#include <fmt/core.h>
#include <google/protobuf/descriptor.h>
#include <google/protobuf/descriptor.pb.h>

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "services/core/html.h"

namespace lyceum::server {
namespace {

namespace pb = google::protobuf;

constexpr const char* kPackage = "lyceum.v1";

constexpr const char* kOpening = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Lyceum API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/api.css">
<h1>Lyceum API</h1>
<p>Each method is a POST to <code>/lyceum.v1.SERVICE/METHOD</code> with JSON, a form or binary
Protocol Buffers, by the Connect protocol. The gRPC port serves the same methods. The examples expect
this server's address in <code>$LYCEUM_URL</code>, your token in <code>$LYCEUM_TOKEN</code>, and
Lyceum's <code>examples</code> folder at hand. <a href="/">Open the web client.</a></p>
)";

constexpr const char* kStyle = R"(:root { color-scheme: light dark; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 68em; margin: 2em auto; padding: 0 1em; }
nav { display: flex; flex-wrap: wrap; gap: .3em 1.2em; }
h2 { margin-top: 2.5em; border-bottom: 2px solid #8886; }
h3 { margin: 1.8em 0 0; }
h3 + p { margin: .2em 0 .5em; }
a { text-decoration: none; }
pre { background: #8882; padding: 1em; border-radius: 6px; }
pre, .wide { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; vertical-align: baseline; padding: .3em 1em .3em 0; border-top: 1px solid #8883; }
th { font: 600 13px ui-monospace, monospace; width: 16em; }
th + td { width: 18em; }
td p { margin: 0; min-width: 16em; }
)";

// Text between backquotes is code.
std::string Prose(absl::string_view text) {
  std::string html;
  bool is_code = false;
  for (const absl::string_view part : absl::StrSplit(text, '`')) {
    const std::string escaped = HtmlEscaped(std::string(part));
    html += is_code ? fmt::format("<code>{}</code>", escaped) : escaped;
    is_code = !is_code;
  }
  return html;
}

// An indented paragraph is an example.
template <typename Descriptor>
std::string CommentOf(const Descriptor& described) {
  constexpr absl::string_view kIndent = "     ";
  pb::SourceLocation location;
  described.GetSourceLocation(&location);
  std::string html;
  for (const absl::string_view paragraph :
       absl::StrSplit(location.leading_comments, "\n\n", absl::SkipWhitespace())) {
    if (!absl::StartsWith(paragraph, kIndent)) {
      html += fmt::format("<p>{}</p>", Prose(paragraph));
      continue;
    }
    html += "<pre>";
    for (const absl::string_view line : absl::StrSplit(paragraph, '\n', absl::SkipEmpty()))
      html += HtmlEscaped(std::string(absl::StripPrefix(line, kIndent))) + "\n";
    html += "</pre>";
  }
  return html;
}

template <typename Descriptor>
std::string NameOf(const Descriptor& type) {
  return std::string(absl::StripPrefix(type.full_name(), std::string(kPackage) + "."));
}

template <typename Descriptor>
std::string LinkTo(const Descriptor& type) {
  if (type.file()->package() != kPackage) return type.full_name();
  return fmt::format(R"(<a href="#{0}">{0}</a>)", NameOf(type));
}

std::string TypeOf(const pb::FieldDescriptor& field) {
  if (field.is_map()) {
    return fmt::format("map of {} to {}", TypeOf(*field.message_type()->map_key()),
                       TypeOf(*field.message_type()->map_value()));
  }
  std::string type = field.type_name();
  if (field.message_type() != nullptr) type = LinkTo(*field.message_type());
  if (field.enum_type() != nullptr) type = LinkTo(*field.enum_type());
  if (const pb::OneofDescriptor* const choice = field.real_containing_oneof())
    return fmt::format("{} (one of <i>{}</i>)", type, choice->name());
  return field.is_repeated() ? fmt::format("list of {}", type) : type;
}

template <typename Descriptor>
std::string RowOf(const Descriptor& member, const std::string& type) {
  return fmt::format("<tr><th>{}<td>{}<td>{}\n", member.name(), type, CommentOf(member));
}

template <typename Descriptor>
std::string SectionOf(const Descriptor& described, int level, const std::string& rows) {
  return fmt::format(
      "<h{0} id=\"{1}\">{1}</h{0}>{2}\n<div class=\"wide\"><table>{3}</table></div>\n", level,
      NameOf(described), CommentOf(described), rows);
}

std::string Describe(const pb::EnumDescriptor& type) {
  std::string rows;
  for (int i = 0; i < type.value_count(); ++i)
    rows += RowOf(*type.value(i), std::to_string(type.value(i)->number()));
  return SectionOf(type, 3, rows);
}

std::string Describe(const pb::Descriptor& type) {
  if (type.options().map_entry()) return "";
  std::string rows;
  for (int i = 0; i < type.field_count(); ++i)
    rows += RowOf(*type.field(i), TypeOf(*type.field(i)));
  std::string html = SectionOf(type, 3, rows);
  for (int i = 0; i < type.nested_type_count(); ++i) html += Describe(*type.nested_type(i));
  for (int i = 0; i < type.enum_type_count(); ++i) html += Describe(*type.enum_type(i));
  return html;
}

std::string Describe(const pb::ServiceDescriptor& service) {
  std::string rows;
  for (int i = 0; i < service.method_count(); ++i) {
    const pb::MethodDescriptor& method = *service.method(i);
    rows += RowOf(method, fmt::format("{} &rarr; {}{}", LinkTo(*method.input_type()),
                                      method.server_streaming() ? "stream of " : "",
                                      LinkTo(*method.output_type())));
  }
  return SectionOf(service, 2, rows);
}

}  // namespace

std::string ApiReferenceStyle() { return kStyle; }

absl::StatusOr<std::string> ApiReference(const std::string& descriptors) {
  absl::Status damaged = absl::DataLossError("api.pb is damaged; install Lyceum again");
  pb::FileDescriptorSet files;
  if (!files.ParseFromString(descriptors)) return damaged;
  pb::DescriptorPool pool;
  std::string contents;
  std::string sections;
  for (const pb::FileDescriptorProto& each : files.file()) {
    const pb::FileDescriptor* const file = pool.BuildFile(each);
    if (file == nullptr) return damaged;
    if (file->package() != kPackage) continue;
    if (file->service_count() == 0) sections += "<h2>Shared messages</h2>\n";
    for (int i = 0; i < file->service_count(); ++i) {
      contents += LinkTo(*file->service(i));
      sections += Describe(*file->service(i));
    }
    for (int i = 0; i < file->message_type_count(); ++i)
      sections += Describe(*file->message_type(i));
    for (int i = 0; i < file->enum_type_count(); ++i) sections += Describe(*file->enum_type(i));
  }
  return fmt::format("{}<nav>{}</nav>\n{}", kOpening, contents, sections);
}

}  // namespace lyceum::server
