// One character in a PNG: dark on light, light on dark, or of any colour on nothing.
#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <cmath>

#include "absl/cleanup/cleanup.h"
#include "services/applications/handwriting/formats.h"
#include "services/core/text.h"
#include "services/learning/data/matrix.h"

namespace lyceum::handwriting {
namespace {

constexpr uint64_t kMostPixels = 25'000'000;
constexpr int kWhite = 255;
constexpr int kLeastContrast = 24;

struct Pixel {
  uint8_t tone;
  uint8_t alpha;
};

// What to put behind the transparent parts: paper like that of the rest, if that has paper and ink,
// and otherwise whatever shows the rest as ink.
int Backdrop(std::span<const Pixel> pixels) {
  constexpr size_t kPixelsPerStray = 500;
  std::array<size_t, kWhite + 1> counts{};
  size_t opaque = 0;
  for (const Pixel pixel : pixels) {
    if (pixel.alpha < kWhite / 2) continue;
    ++counts[pixel.tone];
    ++opaque;
  }
  int median = 0;
  for (size_t below = counts[0]; 2 * below < opaque;) below += counts[++median];
  size_t contrasting = 0;
  for (int tone = 0; tone <= kWhite; ++tone)
    contrasting += std::abs(tone - median) > 4 * kLeastContrast ? counts[tone] : 0;
  if (10 * opaque > 9 * pixels.size()) return median;
  if (contrasting <= opaque / kPixelsPerStray) return median > kWhite / 2 ? 0 : kWhite;
  // A little of two tones is ink, and the marks of a white eraser.
  return 2 * opaque > pixels.size() ? median : kWhite;
}

// Paper is what most of the image and of its border have. A close call goes to dark on light.
bool HasLightPaper(std::span<const float> tones, size_t width, float middle) {
  const auto is_light = [&](float tone) { return tone > middle; };
  size_t border = 0;
  size_t light_border = 0;
  const auto look = [&](size_t first, size_t step, size_t end) {
    for (size_t i = first; i < end; i += step, ++border) light_border += is_light(tones[i]) ? 1 : 0;
  };
  look(0, 1, width);
  look(tones.size() - width, 1, tones.size());
  look(0, width, tones.size());
  look(width - 1, width, tones.size());
  const auto light = static_cast<double>(std::ranges::count_if(tones, is_light));
  return light / tones.size() + static_cast<double>(light_border) / border > 0.7;
}

// False if there is no ink. Light may be uneven, so each tile has a paper of its own, and tones
// near that, such as ruled lines, become 0.
bool TurnToInk(std::vector<float>& tones, size_t width) {
  constexpr float kFaintest = 0.35F;
  constexpr float kFullest = 0.8F;
  constexpr float kDeepestShadow = 0.35F;  // Of the way from the ink to the best-lit paper.
  constexpr size_t kTilesAcross = 8;
  constexpr size_t kLeastTile = 32;
  const auto [darkest, lightest] = std::ranges::minmax(tones);
  if (lightest - darkest < kLeastContrast) return false;
  const float ink = HasLightPaper(tones, width, (darkest + lightest) / 2) ? darkest : lightest;
  auto image = learning::Matrix::Map(tones.data(), std::ssize(tones) / width, width).array();
  image = (image - ink).abs() / (lightest - darkest);
  const auto side = static_cast<Eigen::Index>(std::max(kLeastTile, width / kTilesAcross));
  for (Eigen::Index y = 0; y < image.rows(); y += side) {
    for (Eigen::Index x = 0; x < image.cols(); x += side) {
      auto tile =
          image.block(y, x, std::min(side, image.rows() - y), std::min(side, image.cols() - x));
      const float paper = std::max(tile.maxCoeff(), kDeepestShadow);
      tile = ((1 - kFaintest - tile / paper) / (kFullest - kFaintest)).max(0).min(1);
    }
  }
  return true;
}

}  // namespace

absl::StatusOr<Picture> ReadPng(const SourceText& file, Context& context) {
  png_image image{.version = PNG_IMAGE_VERSION};
  const absl::Cleanup release = [&] { png_image_free(&image); };
  const auto damaged = [&] {
    return Refusal(file, 0,
                   fmt::format("the PNG is damaged or cut short ({})", Printable(image.message)));
  };
  if (png_image_begin_read_from_memory(&image, file.bytes.data(), file.bytes.size()) == 0)
    return damaged();
  const uint64_t size = uint64_t{image.width} * image.height;
  if (size > kMostPixels) {
    return Refusal(file, 0,
                   fmt::format("a PNG may have {} pixels, and this has {} by {}", kMostPixels,
                               image.width, image.height));
  }
  if (!context.FitsInMemory(size * (sizeof(Pixel) + sizeof(float)))) return Picture();
  image.format = PNG_FORMAT_GA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  std::vector<Pixel> pixels(size);
  if (png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) == 0) return damaged();
  if (context.ShouldStop(size)) return Picture();
  const int backdrop = Backdrop(pixels);
  std::vector<float> tones(size);
  std::ranges::transform(pixels, tones.begin(), [&](Pixel pixel) {
    return static_cast<float>(pixel.tone * pixel.alpha + backdrop * (kWhite - pixel.alpha)) /
           kWhite;
  });
  if (!TurnToInk(tones, image.width)) return Refusal(file, 0, "the picture is blank");
  return Frame(tones, image.width);
}

}  // namespace lyceum::handwriting
