// XMLBIF, and GeNIe's XDSL. In both, the child varies fastest in a table.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <pugixml.hpp>

#include "services/core/jagged_array.h"
#include "services/core/text.h"
#include "services/core/words.h"
#include "services/inference/formats/builder.h"
#include "services/inference/formats/formats.h"

namespace lyceum::inference {
namespace {

using Element = pugi::xml_node;

constexpr std::string_view kBlanks = " \t\r\n,";
constexpr size_t kBytesPerTag = 100;

bool Is(Element element, std::string_view name) { return EqualsIgnoringCase(element.name(), name); }

Element Child(Element parent, std::string_view name) {
  return parent.find_child([&](Element child) { return Is(child, name); });
}

std::string_view Attribute(Element element, std::string_view name) {
  return element
      .find_attribute(
          [&](pugi::xml_attribute each) { return EqualsIgnoringCase(each.name(), name); })
      .value();
}

class XmlReader {
 public:
  XmlReader(const SourceText& source, Context& context)
      : source_(source), builder_(source, context) {}

  absl::StatusOr<Diagram> Read() && {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(source_.bytes.data(), source_.bytes.size());
    if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!parsed)
      return Mistake(At(parsed.offset), fmt::format("bad XML: {}", parsed.description()));
    const Element root = document.document_element();
    if (Is(root, "smile")) {
      LYCEUM_RETURN_IF_ERROR(ReadXdsl(root));
    } else if (const Element network = Is(root, "network") ? root : Child(root, "network")) {
      LYCEUM_RETURN_IF_ERROR(ReadXmlBif(network));
    } else {
      return Mistake(At(root), "this XML is neither XMLBIF nor XDSL", "expected <BIF> or <smile>");
    }
    return std::move(builder_).Finish();
  }

 private:
  Position At(ptrdiff_t offset) const {
    return {&source_,
            static_cast<uint32_t>(std::clamp<ptrdiff_t>(offset, 0, std::ssize(source_.bytes)))};
  }
  Position At(Element element) const { return At(element.offset_debug()); }

  // The text of the element's children of that name, or one of their attributes.
  std::vector<Word> Collect(Element parent, std::string_view name,
                            std::string_view attribute = "") const {
    std::vector<Word> words;
    for (const Element child : parent) {
      if (!Is(child, name)) continue;
      words.push_back(
          {attribute.empty() ? child.child_value() : Attribute(child, attribute), At(child)});
    }
    return words;
  }

  absl::StatusOr<Word> One(Element parent, std::string_view name) const {
    const std::vector<Word> words = Collect(parent, name);
    if (words.size() == 1) return words.front();
    return Mistake(At(parent), fmt::format("<{}> needs one <{}>", parent.name(), name));
  }

  // Calls `visit` with each word of the element's text, which comments may interrupt.
  template <typename Visit>
  absl::Status ForEachWord(Element element, Visit visit) const {
    for (const Element part : element) {
      const std::string_view text = part.value();
      const Position at = At(part);
      for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        for (end = start; end < text.size() && !Contains(kBlanks, text[end]);) ++end;
        if (end > start) LYCEUM_RETURN_IF_ERROR(visit(Word{text.substr(start, end - start), at}));
      }
    }
    return absl::OkStatus();
  }

  absl::Status ReadNumbers(Element element, TableDraft& draft) const {
    if (element) draft.at = At(element);
    return ForEachWord(element, [&](Word word) {
      if (draft.table.values.size() > 2 * draft.cells) {
        return Mistake(draft.at,
                       fmt::format("this table has far more than its {} numbers", draft.cells));
      }
      std::string_view rest = word.text;
      if (ConsumeNumber(rest, draft.table.values.emplace_back()) && rest.empty()) {
        return absl::OkStatus();
      }
      return Mistake(word.at, fmt::format("'{}' is not a number", Abbreviate(word.text, 40)));
    });
  }

  absl::Status DeclareVariable(Element variable) {
    const std::string_view type = Attribute(variable, "type");
    const NodeKind kind = EqualsIgnoringCase(type, "decision")  ? NodeKind::kDecision
                          : EqualsIgnoringCase(type, "utility") ? NodeKind::kUtility
                                                                : NodeKind::kChance;
    LYCEUM_ASSIGN_OR_RETURN(const Word name, One(variable, "NAME"));
    return builder_.Declare(name, kind,
                            Collect(variable, Child(variable, "outcome") ? "outcome" : "value"));
  }

  absl::Status ReadXmlBif(Element network) {
    builder_.SetName(Child(network, "name").child_value());
    for (const Element element : network) {
      if (Is(element, "variable")) LYCEUM_RETURN_IF_ERROR(DeclareVariable(element));
    }
    for (const Element element : network) {
      if (!Is(element, "definition") && !Is(element, "probability")) continue;
      LYCEUM_ASSIGN_OR_RETURN(const Word child, One(element, "FOR"));
      LYCEUM_ASSIGN_OR_RETURN(TableDraft draft,
                              builder_.StartTable(child, Collect(element, "given")));
      LYCEUM_RETURN_IF_ERROR(ReadNumbers(Child(element, "table"), draft));
      LYCEUM_RETURN_IF_ERROR(builder_.FinishTable(std::move(draft)));
    }
    return absl::OkStatus();
  }

  absl::Status DeclareNode(Element node) {
    const bool is_chance = Is(node, "cpt") || Is(node, "deterministic");
    if (!is_chance && !Is(node, "decision") && !Is(node, "utility")) {
      return Unsupported(
          At(node),
          fmt::format("<{}> nodes; change the node's type to a general one", node.name()));
    }
    const NodeKind kind = is_chance             ? NodeKind::kChance
                          : Is(node, "utility") ? NodeKind::kUtility
                                                : NodeKind::kDecision;
    return builder_.Declare({Attribute(node, "id"), At(node)}, kind, Collect(node, "state", "id"));
  }

  // For each utility and sum, its weight in the total once a sum has named it.
  using Weights = std::map<std::string_view, std::optional<double>>;

  absl::Status ShareOutWeight(Element sum, double weight, Weights& earlier) const {
    TableDraft draft{.cells = earlier.size() + 1};
    LYCEUM_RETURN_IF_ERROR(ReadNumbers(Child(sum, "weights"), draft));
    const std::vector<double>& weights = draft.table.values;
    const absl::Status refusal = Unsupported(
        At(sum), "<mau> nodes other than a sum with one weight for each of some earlier utilities");
    size_t used = 0;
    LYCEUM_RETURN_IF_ERROR(ForEachWord(Child(sum, "parents"), [&](Word parent) {
      const auto found = earlier.find(parent.text);
      if (found == earlier.end() || used == weights.size()) return absl::Status(refusal);
      found->second = found->second.value_or(0) + weight * weights[used++];
      return absl::OkStatus();
    }));
    return used > 0 && used == weights.size() ? absl::OkStatus() : refusal;
  }

  // Utilities add up anyway, so weighted sums of them only scale their tables.
  absl::Status WeighUtilities(Element nodes) {
    Weights earlier;
    for (const Element node : nodes) {
      if (Is(node, "utility") || Is(node, "mau")) earlier[Attribute(node, "id")];
    }
    bool has_total = false;
    for (Element node = nodes.last_child(); node; node = node.previous_sibling()) {
      const auto entry = earlier.extract(Attribute(node, "id"));
      if (entry.empty()) continue;
      if (!entry.mapped() && std::exchange(has_total, true))
        return Unsupported(At(node), "utilities outside the last <mau> node; add them to it");
      const double weight = entry.mapped().value_or(1);
      weights_[entry.key()] = weight;
      if (Is(node, "mau")) LYCEUM_RETURN_IF_ERROR(ShareOutWeight(node, weight, earlier));
    }
    return absl::OkStatus();
  }

  absl::Status ReadNodeTable(Element node) {
    std::vector<Word> parents;
    LYCEUM_RETURN_IF_ERROR(ForEachWord(Child(node, "parents"), [&](Word parent) {
      if (parents.size() <= kMaxParents) parents.push_back(parent);
      return absl::OkStatus();
    }));
    LYCEUM_ASSIGN_OR_RETURN(TableDraft draft,
                            builder_.StartTable({Attribute(node, "id"), At(node)}, parents));
    LYCEUM_RETURN_IF_ERROR(
        ReadNumbers(Child(node, Is(node, "utility") ? "utilities" : "probabilities"), draft));
    LYCEUM_RETURN_IF_ERROR(ForEachWord(Child(node, "resultingstates"), [&](Word name) {
      std::vector<double>& values = draft.table.values;
      if (values.size() >= draft.cells) return Mistake(name.at, "there are too many states here");
      const absl::StatusOr<uint32_t> state = builder_.FindState(draft.child(), name);
      for (uint32_t i = 0; state.ok() && i < draft.row_size(); ++i) values.push_back(i == *state);
      return state.status();
    }));
    if (const auto weight = weights_.find(Attribute(node, "id")); weight != weights_.end()) {
      for (double& value : draft.table.values) value *= weight->second;
    }
    return builder_.FinishTable(std::move(draft));
  }

  absl::Status ReadXdsl(Element root) {
    if (const Element dynamic = Child(root, "dynamic")) {
      return Unsupported(At(dynamic), "dynamic networks; unroll it first");
    }
    builder_.SetName(Attribute(root, "id"));
    const Element nodes = Child(root, "nodes");
    if (Child(nodes, "mau")) LYCEUM_RETURN_IF_ERROR(WeighUtilities(nodes));
    for (const Element node : nodes) {
      if (!Is(node, "mau")) LYCEUM_RETURN_IF_ERROR(DeclareNode(node));
    }
    for (const Element node : nodes) {
      if (!Is(node, "mau")) LYCEUM_RETURN_IF_ERROR(ReadNodeTable(node));
    }
    return absl::OkStatus();
  }

  const SourceText& source_;
  DiagramBuilder builder_;
  std::map<std::string_view, double> weights_;
};

}  // namespace

absl::StatusOr<Diagram> ReadXml(const SourceText& source, Context& context) {
  const size_t tags = std::ranges::count(source.bytes, '<');
  if (!context.FitsInMemory(2 * source.bytes.size() + tags * kBytesPerTag)) {
    return absl::CancelledError();
  }
  return XmlReader(source, context).Read();
}

}  // namespace lyceum::inference
