#include <curl/curl.h>
#include <fmt/core.h>

#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "clients/crawler/robots.h"
#include "clients/crawler/site.h"

namespace lyceum::crawler {
namespace {

constexpr long kRequestSeconds = 30;
constexpr int kMostTries = 3;

bool IsBusy(int status) { return status == 429 || status == 503; }

class Web final : public Site {
 public:
  Web(Address start, double pause_seconds, Context& context)
      : start_(std::move(start)), pause_seconds_(pause_seconds), context_(context) {
    CURL* const curl = curl_.get();
    curl_easy_setopt(curl, CURLOPT_USERAGENT, kAgent);
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, kRequestSeconds);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, Receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, this);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, Watch);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, this);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  }

  const Address& start() const override { return start_; }
  void PauseAtLeast(double seconds) override { pause_seconds_ = std::max(pause_seconds_, seconds); }

  Reply Fetch(const std::string& target, Content content, size_t most_bytes) override {
    content_ = content;
    most_bytes_ = most_bytes;
    const Address address{start_.scheme, start_.host, target};
    curl_easy_setopt(curl_.get(), CURLOPT_URL, address.Text().c_str());
    double wait = pause_seconds_;
    for (int tries = 1;; ++tries) {
      while (last_request_ && SecondsSince(*last_request_) < wait && !HasStopped())
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
      Perform();
      if (!IsBusy(reply_.status) || tries == kMostTries) return std::move(reply_);
      const auto asked = static_cast<double>(Info<curl_off_t>(CURLINFO_RETRY_AFTER));
      wait = std::max({2 * wait, asked, 1.0});
    }
  }

 private:
  template <typename Value>
  Value Info(CURLINFO which) const {
    Value value{};
    curl_easy_getinfo(curl_.get(), which, &value);
    return value;
  }

  bool HasStopped() { return context_.ShouldStop(1'000'000); }

  void Perform() {
    reply_ = {};
    const CURLcode code = HasStopped() ? CURLE_ABORTED_BY_CALLBACK : curl_easy_perform(curl_.get());
    last_request_ = Clock::now();
    // Only `Receive` fails to write, when it has had enough.
    if (code != CURLE_OK && code != CURLE_WRITE_ERROR) {
      reply_ = {.problem = curl_easy_strerror(code)};
      return;
    }
    reply_.status = static_cast<int>(Info<long>(CURLINFO_RESPONSE_CODE));
    if (const char* location = Info<const char*>(CURLINFO_REDIRECT_URL)) {
      reply_.location = location;
    } else if (reply_.status / 100 != 2) {
      reply_.problem = fmt::format("HTTP status {}", reply_.status);
    }
  }

  static size_t Receive(char* bytes, size_t /*one*/, size_t count, void* self) {
    Web& web = *static_cast<Web*>(self);
    const char* const type = web.Info<const char*>(CURLINFO_CONTENT_TYPE);
    if (web.content_ == Content::kHtml && type != nullptr &&
        !absl::StrContains(absl::AsciiStrToLower(type), "html"))
      return 0;
    if (type != nullptr) web.reply_.content_type = type;
    const size_t taken = std::min(count, web.most_bytes_ - web.reply_.body.size());
    web.reply_.body.append(bytes, taken);
    web.reply_.is_cut_short = taken < count;
    return taken;
  }

  static int Watch(void* self, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
    return static_cast<Web*>(self)->HasStopped() ? 1 : 0;
  }

  Address start_;
  double pause_seconds_;
  Context& context_;
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl_{curl_easy_init(), curl_easy_cleanup};
  std::optional<Clock::time_point> last_request_;
  Content content_ = Content::kHtml;
  size_t most_bytes_ = 0;
  Reply reply_;
};

}  // namespace

std::unique_ptr<Site> WebSite(Address start, double pause_seconds, Context& context) {
  return std::make_unique<Web>(std::move(start), pause_seconds, context);
}

}  // namespace lyceum::crawler
