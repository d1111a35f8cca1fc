// A reader for each format.
#pragma once

#include "services/inference/formats/reader.h"

namespace lyceum::inference {

absl::StatusOr<Diagram> ReadBif(const SourceText& source, Context& context);
absl::StatusOr<Diagram> ReadHugin(const SourceText& source, Context& context);
// XMLBIF or XDSL.
absl::StatusOr<Diagram> ReadXml(const SourceText& source, Context& context);
// Its tables stay as they are, so a BAYES file whose rows do not sum to 1 gives a Markov network.
absl::StatusOr<Diagram> ReadUai(const SourceText& source, Context& context);
// A column for each variable and one of probabilities. By the chain rule, each variable gets all
// those before it as parents.
absl::StatusOr<Diagram> ReadJointTable(const SourceText& source, Context& context);

}  // namespace lyceum::inference
