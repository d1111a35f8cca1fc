#include "services/learning/linear/minimise.h"

#include <fmt/format.h>

#include <deque>

namespace lyceum::learning {
namespace {

double Dot(const Matrix& a, const Matrix& b) { return a.cwiseProduct(b).sum(); }

// What recent steps have shown about the inverse of the Hessian.
class Curvature {
 public:
  explicit Curvature(size_t memory) : memory_(memory) {}

  void Learn(Matrix move, Matrix change_of_gradient) {
    const double product = Dot(move, change_of_gradient);
    const double squares = change_of_gradient.squaredNorm();
    const bool curves_upwards = product > 1e-10 * squares && squares > 0;
    if (!curves_upwards) return;
    scale_ = product / squares;
    steps_.push_front({std::move(move), std::move(change_of_gradient), product});
    if (steps_.size() > memory_) steps_.pop_back();
  }

  Matrix Downhill(const Matrix& gradient) {
    Matrix direction = -gradient;
    for (Remembered& step : steps_) {
      step.share = Dot(step.move, direction) / step.product;
      direction -= static_cast<float>(step.share) * step.change;
    }
    direction *= static_cast<float>(scale_ > 0 ? scale_ : 1 / std::max(gradient.norm(), 1.0F));
    for (size_t age = steps_.size(); age-- > 0;) {
      const Remembered& step = steps_[age];
      const double excess = Dot(step.change, direction) / step.product;
      direction += static_cast<float>(step.share - excess) * step.move;
    }
    return direction;
  }

 private:
  struct Remembered {
    Matrix move;
    Matrix change;
    double product;
    double share = 0;
  };

  size_t memory_;
  std::deque<Remembered> steps_;  // The latest first.
  double scale_ = 0;
};

// Without a given rate, the length of a step falls from 1 to 0.
float RateAt(size_t pass, const Descent& descent, const Matrix& gradient) {
  if (descent.rate > 0) return descent.rate;
  const float left = static_cast<float>(descent.passes + 1 - pass) / descent.passes;
  return left * left / gradient.norm();
}

}  // namespace

void ReportEpoch(size_t epoch, const TrainingFit& fit, Context& context) {
  context.ReportProgress([&] {
    Progress progress{"training", {{"epoch", epoch}, {"loss", fit.loss}}};
    if (fit.accuracy) progress.figures.emplace_back("accuracy", *fit.accuracy);
    return progress;
  });
  context.RecordStep([&] {
    return TraceStep{"epoch", 0, std::to_string(epoch), fmt::format("loss {:.6g}", fit.loss)};
  });
}

bool Minimise(const Objective& objective, const Descent& descent, Matrix& point, Context& context) {
  constexpr double kSufficientDecrease = 1e-4;
  constexpr int kMostShortenings = 10;
  constexpr float kShortening = 0.3;
  Matrix gradient(point.rows(), point.cols());
  Matrix next_gradient(point.rows(), point.cols());
  TrainingFit fit = objective(point, gradient);
  const double first_loss = fit.loss;
  const bool searches = descent.rate == 0 && !descent.is_scheduled;
  Curvature curvature(descent.memory);
  Matrix move;
  int shortenings = 0;
  // Without the search, a step may overshoot.
  Matrix best = searches ? Matrix() : point;
  double best_loss = first_loss;
  for (size_t pass = 1; pass <= descent.passes && shortenings <= kMostShortenings; ++pass) {
    if (context.stopped() || gradient.cwiseAbs().maxCoeff() <= descent.tolerance) break;
    if (!context.SpendWork()) break;
    if (shortenings == 0)
      move = searches ? curvature.Downhill(gradient) : -RateAt(pass, descent, gradient) * gradient;
    Matrix next = point + move;
    const TrainingFit next_fit = objective(next, next_gradient);
    if (context.stopped()) break;
    if (searches && !(next_fit.loss < fit.loss + kSufficientDecrease * Dot(move, gradient))) {
      move *= kShortening;
      ++shortenings;
      continue;
    }
    if (!std::isfinite(next_fit.loss)) return false;
    if (searches) curvature.Learn(move, next_gradient - gradient);
    shortenings = 0;
    point.swap(next);
    gradient.swap(next_gradient);
    fit = next_fit;
    if (!searches && fit.loss <= best_loss) {
      best = point;
      best_loss = fit.loss;
    }
    ReportEpoch(pass, fit, context);
  }
  if (!searches) point.swap(best);
  return descent.rate == 0 || fit.loss <= first_loss;
}

}  // namespace lyceum::learning
