#include "clients/crawler/page.h"

#include <gumbo.h>
#include <iconv.h>
#include <re2/re2.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "clients/crawler/robots.h"
#include "services/core/files.h"
#include "services/learning/data/archive.h"

namespace lyceum::crawler {
namespace {

constexpr size_t kMostTextBytes = 16 << 10;
constexpr size_t kMostLinkTextBytes = 300;
constexpr size_t kMostLinks = 50'000;
constexpr rlim_t kParserSeconds = 2;

std::string Attribute(const GumboElement& element, const char* name) {
  const GumboAttribute* attribute = gumbo_get_attribute(&element.attributes, name);
  return attribute == nullptr ? "" : attribute->value;
}

void Append(std::string_view words, size_t most, std::string& text) {
  text += words.substr(0, most - text.size());
}

class Reader {
 public:
  Page Read(const GumboNode& root) && {
    for (pending_ = {{&root, kNoLink}}; !pending_.empty();) {
      const auto [node, link] = pending_.back();
      pending_.pop_back();
      if (node->type == GUMBO_NODE_ELEMENT) Enter(node->v.element, link);
      if (node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE)
        AddText(node->v.text.text, link);
    }
    if (forbids_following_) page_.links.clear();
    return std::move(page_);
  }

 private:
  static constexpr size_t kNoLink = -1;

  void AddText(std::string_view words, size_t link) {
    Append(words, kMostTextBytes, page_.text);
    Append(" ", kMostTextBytes, page_.text);
    if (link != kNoLink) Append(words, kMostLinkTextBytes, page_.links[link].text);
  }

  size_t AddLink(std::string href) {
    if (href.empty() || page_.links.size() == kMostLinks) return kNoLink;
    page_.links.push_back({std::move(href)});
    return page_.links.size() - 1;
  }

  void ReadMeta(const GumboElement& meta) {
    const std::string name = absl::AsciiStrToLower(Attribute(meta, "name"));
    const std::string content = Attribute(meta, "content");
    const std::string lowered = absl::AsciiStrToLower(content);
    forbids_following_ |= (name == "robots" || name == kAgent) &&
                          (absl::StrContains(lowered, "nofollow") || lowered == "none");
    const size_t url = lowered.find("url=");
    if (!absl::EqualsIgnoreCase(Attribute(meta, "http-equiv"), "refresh") || url == lowered.npos)
      return;
    std::string href = content.substr(url + 4);
    std::erase_if(href, [](char c) { return c == '\'' || c == '"'; });
    AddLink(std::move(href));
  }

  void Enter(const GumboElement& element, size_t link) {
    const GumboTag tag = element.tag;
    if (tag == GUMBO_TAG_SCRIPT || tag == GUMBO_TAG_STYLE) return;
    if (tag == GUMBO_TAG_A || tag == GUMBO_TAG_AREA) link = AddLink(Attribute(element, "href"));
    if (tag == GUMBO_TAG_FRAME || tag == GUMBO_TAG_IFRAME) AddLink(Attribute(element, "src"));
    if (tag == GUMBO_TAG_BASE && page_.base.empty()) page_.base = Attribute(element, "href");
    if (tag == GUMBO_TAG_META) ReadMeta(element);
    if ((tag == GUMBO_TAG_IMG || tag == GUMBO_TAG_AREA) && link != kNoLink) {
      page_.links[link].has_image = true;
      AddText(Attribute(element, "alt").append(" "), link);
    }
    for (size_t child = element.children.length; child-- > 0;)
      pending_.emplace_back(static_cast<const GumboNode*>(element.children.data[child]), link);
  }

  Page page_;
  std::vector<std::pair<const GumboNode*, size_t>> pending_;  // Each with the link that it is in.
  bool forbids_following_ = false;
};

// From the encoding that the server or the page declares.
std::string InUtf8(const std::string& html, const std::string& content_type) {
  std::string charset;
  const std::string head = content_type + " " + html.substr(0, 1024);
  const RE2 declaration(R"((?i)charset\s*=\s*["']?([\w-]+))", RE2::Latin1);
  if (!RE2::PartialMatch(head, declaration, &charset)) return html;
  iconv_t converter = iconv_open("UTF-8//IGNORE", charset.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1) return html;
  std::string text(4 * html.size(), '\0');
  char* from = const_cast<char*>(html.data());
  char* to = text.data();
  size_t left = html.size();
  size_t room = text.size();
  iconv(converter, &from, &left, &to, &room);
  iconv_close(converter);
  return text.substr(0, text.size() - room);
}

[[noreturn]] void ParseAndSend(const std::string& html, int pipe) {
  for (const auto& [resource, most] : {std::pair(RLIMIT_CPU, kParserSeconds), {RLIMIT_CORE, 0}}) {
    const rlimit limit{most, most};
    setrlimit(resource, &limit);
  }
  close(STDERR_FILENO);
  GumboOptions options = kGumboDefaultOptions;
  options.max_errors = 0;
  Page page = Reader().Read(*gumbo_parse_with_options(&options, html.data(), html.size())->root);
  learning::ArchiveWriter writer;
  writer.PutArray(page.base);
  writer.PutArray(page.text);
  writer.Put<uint64_t>(page.links.size());
  for (Link& link : page.links) {
    absl::RemoveExtraAsciiWhitespace(&link.text);
    writer.PutArray(link.href);
    writer.PutArray(link.text);
    writer.Put<uint8_t>(link.has_image ? 1 : 0);
  }
  const auto size = std::ssize(writer.bytes());
  _exit(write(pipe, writer.bytes().data(), size) == size ? 0 : 1);
}

}  // namespace

// In a child process, since deep nesting makes Gumbo quadratic and some markup makes it abort.
std::optional<Page> Page::Parse(const std::string& html, const std::string& content_type) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return std::nullopt;
  const FileDescriptor results(ends[0]);
  const pid_t child = fork();
  if (child == 0) ParseAndSend(InUtf8(html, content_type), ends[1]);
  close(ends[1]);
  if (child < 0) return std::nullopt;
  const std::string bytes = ReadAll(results.number(), "a page", SIZE_MAX).value_or("");
  waitpid(child, nullptr, 0);

  learning::ArchiveReader reader(bytes);
  const auto get_text = [&] {
    const std::vector<char> text = reader.GetArray<char>();
    return std::string(text.begin(), text.end());
  };
  Page page{get_text(), get_text()};
  page.links.resize(reader.GetCount());
  for (Link& link : page.links) link = {get_text(), get_text(), reader.Get<uint8_t>() != 0};
  return reader.ok() ? std::optional(std::move(page)) : std::nullopt;
}

}  // namespace lyceum::crawler
