#include "services/runtime/catalog.h"

#include "services/core/jagged_array.h"
#include "services/runtime/paging.h"

namespace lyceum {
namespace {

absl::StatusOr<v1::ListAlgorithmsResponse> List(const std::vector<v1::Algorithm>& algorithms,
                                                const v1::ListAlgorithmsRequest& request) {
  std::vector<std::string_view> kinds(algorithms.size());
  std::ranges::transform(algorithms, kinds.begin(), &v1::Algorithm::kind);
  SortUnique(kinds);
  if (!request.kind().empty() && !Contains(kinds, request.kind())) {
    return UnknownName("kind", request.kind(), kinds);
  }
  LYCEUM_ASSIGN_OR_RETURN(const Page page, PageOf(request));
  v1::ListAlgorithmsResponse reply;
  for (size_t i = page.start; i < algorithms.size(); ++i) {
    if (!request.kind().empty() && algorithms[i].kind() != request.kind()) continue;
    if (static_cast<size_t>(reply.algorithms_size()) == page.size) {
      reply.set_next_page_token(std::to_string(i));
      break;
    }
    *reply.add_algorithms() = algorithms[i];
  }
  return reply;
}

}  // namespace

void RegisterCatalog(Registry& registry) {
  registry.Add([&registry](const v1::ListAlgorithmsRequest& request,
                           Context&) { return List(registry.algorithms(), request); },
               InteractiveIfSmall<v1::ListAlgorithmsRequest>);
}

}  // namespace lyceum
