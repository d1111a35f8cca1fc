#include <nlohmann/json.hpp>

#include "services/core/input_limits.h"
#include "services/core/text.h"
#include "services/core/typography.h"
#include "services/games/game.h"
#include "services/games/tree/written_tree.h"

namespace lyceum::games {
namespace {

using Json = nlohmann::json;

absl::StatusOr<WrittenTree> ToTree(const Json& json, size_t depth);

absl::Status AddChildren(const Json& array, size_t depth, WrittenTree& node) {
  for (const Json& child : array) {
    LYCEUM_ASSIGN_OR_RETURN(node.children.emplace_back(), ToTree(child, depth + 1));
  }
  return absl::OkStatus();
}

absl::StatusOr<WrittenTree> ToTree(const Json& json, size_t depth) {
  if (depth == kMaxNesting) return TreeTooDeep();
  if (json.is_number()) return WrittenTree{.value = json.get<double>()};
  WrittenTree node;
  if (json.is_array()) {
    node.kind = WrittenTree::Kind::kUnmarked;
    LYCEUM_RETURN_IF_ERROR(AddChildren(json, depth, node));
    return node;
  }
  int contents = 0;
  for (auto field = json.begin(); json.is_object() && field != json.end(); ++field) {
    if (const auto kind = KindNamed(field.key()); kind && field->is_array()) {
      node.kind = *kind;
      LYCEUM_RETURN_IF_ERROR(AddChildren(*field, depth, node));
      ++contents;
    } else if (field.key() == "value" && field->is_number()) {
      node.value = field->get<double>();
      ++contents;
    } else if (field.key() == "name" && field->is_string()) {
      node.name = field->get<std::string>();
    } else if (field.key() == "p" && field->is_number()) {
      node.probability = field->get<double>();
    } else {
      return IllegalPosition(std::string("the field '").append(Abbreviate(field.key(), 40)) +
                             "' is unknown or of the wrong type; a node has an array max, min or "
                             "chance or a number value, and perhaps a name and a number p");
    }
  }
  if (contents == 1) return node;
  return IllegalPosition(
      "a node is a number, an array, or an object with one of value, max, min and chance");
}

}  // namespace

absl::StatusOr<WrittenTree> ReadTreeJson(std::string_view text) {
  try {
    return ToTree(Json::parse(text), 0);
  } catch (const Json::exception& error) {
    return IllegalPosition("the tree is " + NotJson(error.what(), text));
  }
}

}  // namespace lyceum::games
