// JSON as a small tree that keeps the order of an object's members, which numbers states.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "services/core/context.h"
#include "services/core/errors.h"
#include "services/core/source_text.h"

namespace lyceum::reading {

struct Json {
  struct Member;
  using Array = std::vector<Json>;
  using Object = std::vector<Member>;

  // Each is null if the value is of another type.
  const double* number() const { return std::get_if<double>(&value); }
  const std::string* text() const { return std::get_if<std::string>(&value); }
  const Array* array() const { return std::get_if<Array>(&value); }
  const Object* object() const { return std::get_if<Object>(&value); }

  // A member, in either letter case, or null.
  const Json* Find(std::string_view key) const;
  // Refuses all but an object with some of these members.
  absl::Status ExpectMembers(std::initializer_list<std::string_view> known) const;
  // A number, or one in quotes, which may be a fraction such as "1/6".
  absl::StatusOr<double> ToReal() const;
  // A text, or a number spelt out.
  absl::StatusOr<std::string> ToName() const;

  // True, false and null have no use in a model, and are all `monostate`.
  std::variant<std::monostate, double, std::string, Array, Object> value;
};

struct Json::Member {
  std::string name;
  Json item;
};

// Allows comments, and refuses a repeated member. The result means nothing if the context stopped.
absl::StatusOr<Json> ParseJson(const SourceText& source, Context& context);

// Refuses a file whose "version" is not 1.
absl::Status CheckVersion(const Json& file);

std::string JsonString(const std::string& text);

}  // namespace lyceum::reading
