#include "services/learning/mixtures/class_mixtures.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <ranges>

#include "services/core/text.h"

namespace lyceum::learning {
namespace {

// "height = 3.5 + 0.2 age + N(0, 1.25)"
std::string Spell(const NodeEquation& equation) {
  std::string text = fmt::format("{} = {:.6g}", equation.name, equation.intercept);
  for (const auto& [parent, weight] : equation.terms)
    text += fmt::format(" {} {:.6g} {}", weight < 0 ? '-' : '+', std::abs(weight), parent);
  return fmt::format("{} + N(0, {:.6g})", text, equation.variance);
}

}  // namespace

std::unique_ptr<Predictor> ClassMixtures::Load(ArchiveReader& reader, const Schema& schema) {
  std::vector<float> constants(schema.features.size(), NAN);
  for (size_t i = 0; i < constants.size(); ++i) {
    if (!schema.features[i].is_category() && reader.Get<uint8_t>() != 0)
      constants[i] = reader.Get<float>();
  }
  Variables variables = Variables::From(schema, std::move(constants));
  std::vector<Mixture> mixtures(schema.class_count());
  double total = 0;
  for (Mixture& mixture : mixtures) {
    for (size_t left = reader.GetCount(); left > 0 && reader.ok(); --left)
      total += mixture.emplace_back(Component::Load(reader, schema, variables)).weight;
  }
  reader.Require(std::abs(total - 1) < 1e-6);
  return std::make_unique<ClassMixtures>(std::move(variables), std::move(mixtures));
}

void ClassMixtures::Save(ArchiveWriter& writer) const {
  for (uint32_t i = 0; i < variables_.constants.size(); ++i) {
    if (std::ranges::binary_search(variables_.categories, i)) continue;
    const bool is_constant = !std::isnan(variables_.constants[i]);
    writer.Put<uint8_t>(is_constant ? 1 : 0);
    if (is_constant) writer.Put(variables_.constants[i]);
  }
  for (const Mixture& mixture : mixtures_) {
    writer.Put<uint64_t>(mixture.size());
    for (const Component& component : mixture) component.Save(writer);
  }
}

void ClassMixtures::Predict(const Dataset& data, size_t first_row, MatrixRef out) const {
  std::vector<BlockColumn> shares(std::ranges::distance(mixtures_ | std::views::join));
  std::vector<BlockColumn> scratch;
  BlockColumn log_densities;
  std::vector<uint32_t> rows;
  for (size_t done = 0; std::cmp_less(done, out.rows()); done += kBlockRows) {
    rows.resize(std::min<size_t>(kBlockRows, out.rows() - done));
    std::iota(rows.begin(), rows.end(), first_row + done);
    const Block block(data, rows, variables_);
    size_t next = 0;
    for (const Component& component : mixtures_ | std::views::join)
      component.LogJoint(block, scratch, shares[next++]);
    ToShares(shares, block.size, log_densities);
    for (size_t row = 0; row < block.size; ++row) {
      next = 0;
      for (size_t label = 0; label < mixtures_.size(); ++label) {
        double sum = 0;
        for (size_t k = 0; k < mixtures_[label].size(); ++k) sum += shares[next++][row];
        out(done + row, label) = static_cast<float>(sum);
      }
    }
  }
}

std::string ClassMixtures::Summary() const {
  size_t networks = 0;
  size_t arcs = 0;
  for (const Component& component : mixtures_ | std::views::join) {
    ++networks;
    arcs += component.network.ArcCount();
  }
  return fmt::format("mixture of {} with {} in all", Counted(networks, "linear-Gaussian network"),
                     Counted(arcs, "arc"));
}

std::vector<NodeEquation> ClassMixtures::EquationsOf(const Component& component,
                                                     const Schema& schema) const {
  const auto column = [&](uint32_t variable) -> const Column& {
    return schema.features[variables_.numbers[variable]];
  };
  const auto mean = [&](uint32_t variable) {
    return column(variable).origin + component.network.means[variable];
  };
  std::vector<NodeEquation> equations;
  for (const GaussianNode& node : component.network.nodes) {
    NodeEquation equation{.name = column(node.variable).name,
                          .mean = mean(node.variable),
                          .intercept = mean(node.variable),
                          .variance = node.variance};
    for (size_t k = 0; k < node.parents.size(); ++k) {
      equation.intercept -= node.weights[k] * mean(node.parents[k]);
      equation.terms.emplace_back(column(node.parents[k]).name, node.weights[k]);
    }
    equations.push_back(std::move(equation));
  }
  return equations;
}

std::string ClassMixtures::Text(const Schema& schema) const {
  std::string text;
  for (size_t label = 0; label < mixtures_.size(); ++label) {
    for (const Component& component : mixtures_[label]) {
      text += fmt::format("{} {}, weight {:.6g}\n", schema.label.name,
                          schema.label.categories[label], component.weight);
      for (const NodeEquation& equation : EquationsOf(component, schema))
        text += fmt::format("  {}\n", Spell(equation));
      for (size_t i = 0; i < variables_.categories.size(); ++i) {
        const Column& column = schema.features[variables_.categories[i]];
        std::vector<std::string> shares(column.categories.size());
        for (size_t k = 0; k < shares.size(); ++k)
          shares[k] =
              fmt::format("{} {:.4g}", column.categories[k], component.category_shares[i][k]);
        text += fmt::format("  {}: {}\n", column.name, fmt::join(shares, ", "));
      }
    }
  }
  return text;
}

Dataset ClassMixtures::Draw(std::shared_ptr<const Schema> schema, size_t rows, double scale,
                            Random& random, Context& context) const {
  std::vector<double> weights;
  std::vector<std::pair<uint32_t, const Component*>> sources;
  for (uint32_t label = 0; label < mixtures_.size(); ++label) {
    for (const Component& component : mixtures_[label]) {
      weights.push_back(component.weight);
      sources.emplace_back(label, &component);
    }
  }
  const size_t width = variables_.constants.size();
  Dataset data{.schema = std::move(schema)};
  if (!context.FitsInMemory(rows * (width + 1) * sizeof(float))) return data;
  data.values.resize(rows, width);
  for (size_t row = 0; row < rows && !context.ShouldStop(20 * width + weights.size()); ++row) {
    const auto [label, component] = sources[random.Pick(weights)];
    component->Draw(variables_, scale, random, RowOf(data.values, row));
    data.labels.push_back(label);
  }
  return data;
}

}  // namespace lyceum::learning
