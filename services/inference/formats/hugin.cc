// Hugin's NET language, without continuous nodes, expressions and instances of classes.
#include <deque>
#include <string>

#include "services/inference/formats/builder.h"
#include "services/inference/formats/formats.h"

namespace lyceum::inference {
namespace {

class HuginReader {
 public:
  HuginReader(const SourceText& source, Context& context)
      : tokens_(source, {.punctuation = "{}(),;|=", .comment_marker = '%'}),
        builder_(source, context) {}

  absl::StatusOr<Diagram> Read() && {
    const bool is_class = tokens_.TakeKeyword("class");
    if (is_class || tokens_.TakeKeyword("net")) {
      if (const std::optional<Word> name = tokens_.TakeWord()) builder_.SetName(name->text);
      LYCEUM_RETURN_IF_ERROR(tokens_.Expect('{'));
      while (!tokens_.Take('}')) LYCEUM_RETURN_IF_ERROR(ReadItem());
    }
    while (!tokens_.AtEnd()) LYCEUM_RETURN_IF_ERROR(ReadItem());
    return std::move(builder_).Finish();
  }

 private:
  absl::Status ReadItem() {
    const Position at = tokens_.position();
    if (tokens_.TakeKeyword("potential")) return ReadPotential();
    tokens_.TakeKeyword("discrete");
    if (tokens_.TakeKeyword("node")) return ReadNode(NodeKind::kChance);
    if (tokens_.TakeKeyword("decision")) return ReadNode(NodeKind::kDecision);
    if (tokens_.TakeKeyword("utility")) return ReadNode(NodeKind::kUtility);
    if (tokens_.TakeKeyword("continuous")) return Unsupported(at, "continuous nodes");
    if (tokens_.TakeKeyword("function")) return Unsupported(at, "function nodes");
    if (tokens_.TakeKeyword("instance") || tokens_.TakeKeyword("class")) {
      return Unsupported(at, "networks of several classes");
    }
    return SkipAttribute();
  }

  absl::Status SkipAttribute() {
    LYCEUM_RETURN_IF_ERROR(tokens_.ExpectWord("an attribute or '}'").status());
    LYCEUM_RETURN_IF_ERROR(tokens_.Expect('='));
    return tokens_.SkipPast(';');
  }

  void TakeWords(std::vector<Word>& words) {
    while (const std::optional<Word> word = tokens_.TakeWord()) {
      words.push_back(*word);
      tokens_.Take(',');
      if (words.size() > 2 * kMaxStates) break;
    }
  }

  absl::Status ReadList(std::vector<Word>& words) {
    LYCEUM_RETURN_IF_ERROR(tokens_.Expect('='));
    LYCEUM_RETURN_IF_ERROR(tokens_.Expect('('));
    TakeWords(words);
    LYCEUM_RETURN_IF_ERROR(tokens_.Expect(')'));
    return tokens_.Expect(';');
  }

  absl::Status ReadNode(NodeKind kind) {
    LYCEUM_ASSIGN_OR_RETURN(const Word name, tokens_.ExpectWord("the node's name"));
    LYCEUM_RETURN_IF_ERROR(tokens_.Expect('{'));
    std::vector<Word> states;
    std::vector<Word> values;
    while (!tokens_.Take('}')) {
      if (tokens_.TakeKeyword("states")) {
        LYCEUM_RETURN_IF_ERROR(ReadList(states));
      } else {
        LYCEUM_RETURN_IF_ERROR(tokens_.TakeKeyword("state_values") ? ReadList(values)
                                                                   : SkipAttribute());
      }
    }
    // The states of a numbered or an interval node often have no labels.
    std::deque<std::string> labels;
    for (size_t i = 0; i < states.size(); ++i) {
      if (!states[i].text.empty()) continue;
      std::string& label = labels.emplace_back(i < values.size() ? values[i].text : "");
      if (values.size() > states.size()) label.append("..").append(values[i + 1].text);
      if (label.empty()) label = std::to_string(i);
      states[i].text = label;
    }
    return builder_.Declare(name, kind, states);
  }

  absl::Status ReadPotential() {
    LYCEUM_RETURN_IF_ERROR(tokens_.Expect('('));
    LYCEUM_ASSIGN_OR_RETURN(const Word child, tokens_.ExpectWord("a node"));
    std::vector<Word> parents;
    if (tokens_.Take('|')) TakeWords(parents);
    LYCEUM_RETURN_IF_ERROR(tokens_.Expect(')'));
    LYCEUM_ASSIGN_OR_RETURN(TableDraft draft, builder_.StartTable(child, parents));
    draft.rows_are_weights = true;  // Hugin writes counts, and normalises them when it compiles.
    LYCEUM_RETURN_IF_ERROR(tokens_.Expect('{'));
    bool has_expressions = false;
    while (!tokens_.Take('}')) {
      if (tokens_.TakeKeyword("data")) {
        LYCEUM_RETURN_IF_ERROR(tokens_.Expect('='));
        tokens_.TakeNumbers("(),", draft.cells, draft.table.values);
        if (!tokens_.Take(';')) return tokens_.Expected("a number or ';'");
      } else if (tokens_.TakeKeyword("model_data")) {
        has_expressions = true;
        LYCEUM_RETURN_IF_ERROR(tokens_.SkipPast(';'));
      } else {
        LYCEUM_RETURN_IF_ERROR(SkipAttribute());
      }
    }
    if (has_expressions && draft.table.values.empty()) {
      return Unsupported(child.at, "tables given as expressions; save the file with its 'data'");
    }
    return builder_.FinishTable(std::move(draft));
  }

  Tokens tokens_;
  DiagramBuilder builder_;
};

}  // namespace

absl::StatusOr<Diagram> ReadHugin(const SourceText& source, Context& context) {
  return HuginReader(source, context).Read();
}

}  // namespace lyceum::inference
