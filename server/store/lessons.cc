#include "server/store/lessons.h"

#include "lyceum/v1/composer.pb.h"
#include "lyceum/v1/handwriting.pb.h"

namespace lyceum::server {
namespace {

v1::Source* Continue(const std::string& name, v1::Source& model) {
  if (model.ByteSizeLong() == 0) model.mutable_stored()->set_name(name);
  return model.stored().name() == name && model.stored().version() == 0 ? &model : nullptr;
}

}  // namespace

v1::Source* ContinueOwnName(Message& request) {
  if (auto* lesson = dynamic_cast<v1::TeachHandwritingRequest*>(&request);
      lesson != nullptr && !lesson->name().empty())
    return Continue(lesson->name(), *lesson->mutable_model());
  if (auto* lesson = dynamic_cast<v1::TeachCriticRequest*>(&request);
      lesson != nullptr && !lesson->name().empty())
    return Continue(lesson->name(), *lesson->mutable_critic());
  return nullptr;
}

}  // namespace lyceum::server
