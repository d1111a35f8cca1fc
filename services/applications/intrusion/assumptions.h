// The probabilities and costs. examples/intrusion has the built-in files, and explains each member.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "services/applications/intrusion/site.h"

namespace lyceum::intrusion {

// By names in small letters. All but `ways` have a "default".
using Table = std::map<std::string, double>;

struct Probabilities {
  // A file changes the built-in figures that it names.
  static absl::StatusOr<Probabilities> Read(const std::optional<SourceText>& file,
                                            Context& context);

  double steps = 0;
  double unexplained = 0;
  double outside = 0;
  Table ways;
  std::set<std::string> added_ways;  // Those that are not built in.
  double quiet = 1;
  Table source_ratios;
  Table target_ratios;
};

struct Costs {
  static absl::StatusOr<Costs> Read(const std::optional<SourceText>& file, const Site& site,
                                    Context& context);

  Table loss;
  double contained = 0;
  Table block_host;
  Table block_service;
  Table block_subnet;
  std::vector<std::string> notes;  // Of names that only one of the file and the site has.
};

// The entry for `name`, or else the highest of those for `others`, or else the default.
double LookUp(const Table& table, const std::string& name,
              const std::set<std::string>& others = {});

}  // namespace lyceum::intrusion
