#include "services/inference/reading/json.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "services/core/input_limits.h"
#include "services/core/text.h"
#include "services/core/typography.h"
#include "services/inference/reading/names.h"
#include "services/inference/reading/numbers.h"

namespace lyceum::reading {
namespace {

class TreeBuilder final : public nlohmann::json::json_sax_t {
 public:
  TreeBuilder(std::string_view text, Context& context) : text_(text), context_(context) {}

  bool null() override { return Add({}); }
  bool boolean(bool /*value*/) override { return Add({}); }
  bool binary(binary_t& /*value*/) override { return Add({}); }
  bool number_integer(int64_t value) override { return Add({static_cast<double>(value)}); }
  bool number_unsigned(uint64_t value) override { return Add({static_cast<double>(value)}); }
  bool number_float(double value, const std::string& /*text*/) override { return Add({value}); }
  bool string(std::string& value) override { return Add({value}); }
  bool start_object(size_t /*size*/) override { return Open({Json::Object()}); }
  bool start_array(size_t /*size*/) override { return Open({Json::Array()}); }
  bool end_array() override { return Close(); }

  bool key(std::string& name) override {
    std::get<Json::Object>(open_.back().value).push_back({name});
    return true;
  }

  bool end_object() override {
    keys_.clear();
    for (const auto& [name, value] : *open_.back().object()) keys_.emplace_back(name);
    std::ranges::sort(keys_);
    const auto twice = std::ranges::adjacent_find(keys_);
    if (twice == keys_.end()) return Close();
    problem_ = fmt::format("{} appears twice in one object", Quoted(*twice));
    return false;
  }

  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    problem_ = NotJson(error.what(), text_);
    return false;
  }

  absl::StatusOr<Json> Result() && {
    if (problem_.empty()) return std::move(root_);
    return InvalidModel(problem_);
  }

 private:
  bool Add(Json value) {
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (auto* const array = std::get_if<Json::Array>(&open_.back().value)) {
      array->push_back(std::move(value));
    } else {
      std::get<Json::Object>(open_.back().value).back().item = std::move(value);
    }
    return !context_.ShouldStop(50) && context_.FitsInMemory(++values_ * 2 * sizeof(Json));
  }

  bool Open(Json container) {
    if (open_.size() == kMaxNesting)
      problem_ = fmt::format("the brackets are nested more than {} deep", kMaxNesting);
    open_.push_back(std::move(container));
    return problem_.empty();
  }

  bool Close() {
    Json finished = std::move(open_.back());
    open_.pop_back();
    return Add(std::move(finished));
  }

  std::string_view text_;
  Context& context_;
  std::vector<Json> open_;
  std::vector<std::string_view> keys_;
  Json root_;
  uint64_t values_ = 0;
  std::string problem_;
};

}  // namespace

const Json* Json::Find(std::string_view key) const {
  if (object() == nullptr) return nullptr;
  for (const auto& [name, member] : *object()) {
    if (EqualsIgnoringCase(name, key)) return &member;
  }
  return nullptr;
}

absl::Status Json::ExpectMembers(std::initializer_list<std::string_view> known) const {
  const auto listed = [&] { return fmt::format("the members are {}", fmt::join(known, ", ")); };
  if (object() == nullptr) return InvalidModel(fmt::format("expected {{...}}; {}", listed()));
  for (const auto& member : *object()) {
    if (Find(member.name) != &member.item)
      return InvalidModel(fmt::format("{} appears twice", Quoted(member.name)));
    if (std::ranges::any_of(known,
                            [&](auto each) { return EqualsIgnoringCase(member.name, each); }))
      continue;
    Suggester suggester(member.name);
    for (const std::string_view each : known) suggester.Consider(each);
    return InvalidModel(
        fmt::format("unknown member {}; {}", Quoted(member.name), suggester.Hint(listed())));
  }
  return absl::OkStatus();
}

absl::StatusOr<double> Json::ToReal() const {
  if (number() != nullptr && std::abs(*number()) <= kLargestNumber) return *number();
  if (text() != nullptr) {
    if (const std::optional<double> real = ParseFraction(*text())) return *real;
  }
  return InvalidModel(R"(expected a number up to 1e50, or a fraction such as "1/6")");
}

absl::StatusOr<std::string> Json::ToName() const {
  if (text() != nullptr) return *text();
  if (number() != nullptr) return fmt::to_string(*number());
  return InvalidModel("expected a name in quotes");
}

absl::StatusOr<Json> ParseJson(const SourceText& source, Context& context) {
  TreeBuilder builder(source.bytes, context);
  nlohmann::json::sax_parse(source.bytes, &builder, nlohmann::json::input_format_t::json,
                            /*strict=*/true, /*ignore_comments=*/true);
  return std::move(builder).Result();
}

absl::Status CheckVersion(const Json& file) {
  const Json* const version = file.Find("version");
  if (version == nullptr || version->ToReal().value_or(0) == 1) return absl::OkStatus();
  return InvalidModel("this release reads only version 1 of the format");
}

std::string JsonString(const std::string& text) { return nlohmann::json(Printable(text)).dump(); }

}  // namespace lyceum::reading
