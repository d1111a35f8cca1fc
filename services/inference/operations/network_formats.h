// The formats in which a reply can hold a network.
#pragma once

#include <string>
#include <string_view>

#include "services/core/context.h"
#include "services/core/options.h"
#include "services/inference/networks/network.h"

namespace lyceum::inference {

struct NetworkFormat {
  static absl::StatusOr<const NetworkFormat*> Named(std::string_view name);

  // Otherwise the text is empty, and the context has stopped.
  std::string WriteIfItFits(const Network& network, Context& context) const;

  Description description;
  std::string (*write)(const Network&);
};

}  // namespace lyceum::inference
