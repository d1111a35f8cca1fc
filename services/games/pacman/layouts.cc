#include "services/core/options.h"
#include "services/games/game.h"
#include "services/games/pacman/layout_file.h"

namespace lyceum::games::pacman {
namespace {

struct Named {
  Description description;
  std::string_view text;
};

constexpr std::string_view kCourtyard = R"(
%%%%%%%%%%%%%%%%%
%o....%...%.....%
%.%%%.......%%%.%
%.....%% %%.....%
%%%.%.%G G%.%.%%%
%.....%%%%%.....%
%.%%%...P...%%%.%
%.....%%%%%....o%
%%%%%%%%%%%%%%%%%)";

constexpr std::string_view kBurrow = R"(
%%%%%%%%%%%
%P..%....o%
%.%...%%%.%
%.%%%.%...%
%.......%G%
%%%%%%%%%%%)";

constexpr std::string_view kCitadel = R"(
%%%%%%%%%%%%%%%%%%%%%%%%%
%......%.........%......%
%.%%%%...%%%.%%%...%%%%.%
%.%o...%.........%...o%.%
%.%.%%.%%%.%%%.%%%.%%.%.%
%......%G       G%......%
%%%.%%...%%% %%%...%%.%%%
%......%G       G%......%
%.%.%%.%%%.%%%.%%%.%%.%.%
%.%o...%.........%...o%.%
%.%%%%...%%%.%%%...%%%%.%
%......%....P....%......%
%%%%%%%%%%%%%%%%%%%%%%%%%)";

}  // namespace

absl::StatusOr<std::string_view> NamedLayout(std::string_view name) {
  static const std::vector<Named> layouts = {
      {{"courtyard"}, kCourtyard}, {{"burrow"}, kBurrow}, {{"citadel"}, kCitadel}};
  if (name.empty()) return layouts.front().text;
  if (name.ends_with(".lay"))
    return IllegalPosition(
        "give the text of the layout file, not its path (with lyceum, use --file)");
  LYCEUM_ASSIGN_OR_RETURN(const Named* layout, FindByName(layouts, "layout", name));
  return layout->text;
}

}  // namespace lyceum::games::pacman
