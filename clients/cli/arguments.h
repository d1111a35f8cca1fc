#pragma once

#include <fmt/core.h>

#include <charconv>
#include <map>
#include <string>
#include <vector>

#include "services/core/errors.h"
#include "services/core/text.h"

namespace lyceum::cli {

// What was given, by the parameter's name.
class Arguments {
 public:
  void Set(const std::string& name, std::vector<std::string> values) {
    values_[name] = std::move(values);
  }

  bool Has(const std::string& name) const { return values_.contains(name); }
  std::vector<std::string> All(const std::string& name) const {
    return Has(name) ? values_.at(name) : std::vector<std::string>();
  }
  // Empty if it was not given.
  std::string Get(const std::string& name) const {
    return Has(name) ? values_.at(name).back() : "";
  }

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

// Zero if it was not given.
template <typename Number>
absl::StatusOr<Number> ReadNumber(const Arguments& arguments, const std::string& name,
                                  bool may_be_zero = false) {
  Number number = 0;
  if (!arguments.Has(name)) return number;
  const std::string text = arguments.Get(name);
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc() && *end == '\0' && (may_be_zero || number > 0)) return number;
  return BadInput("USAGE", fmt::format("{} takes a {}number{}, not '{}'", name,
                                       std::is_integral_v<Number> ? "whole " : "",
                                       may_be_zero ? "" : " above 0", Abbreviate(text, 40)));
}

// Adds texts of the form NAME=VALUE to a map.
template <typename Map>
absl::Status ReadAssignments(const std::vector<std::string>& texts, const std::string& flag,
                             Map& values) {
  for (const std::string& given : texts) {
    const std::string text = Printable(given);
    const size_t equals = text.find('=');
    if (equals == std::string::npos)
      return BadInput("USAGE", fmt::format("{} takes NAME=VALUE, not '{}'", flag, text));
    values[text.substr(0, equals)] = text.substr(equals + 1);
  }
  return absl::OkStatus();
}

}  // namespace lyceum::cli
