// One character in a PNG, on paper or on nothing.
#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <cmath>

#include "absl/cleanup/cleanup.h"
#include "services/applications/handwriting/formats.h"
#include "services/applications/handwriting/photo.h"
#include "services/core/text.h"

namespace lyceum::handwriting {
namespace {

constexpr uint64_t kMostPixels = 25'000'000;
constexpr uint64_t kBytesToSearch = 40;  // For each pixel of the photo.
constexpr int kWhite = 255;
constexpr int kClearContrast = 96;

struct Pixel {
  int tone() const { return (colours[0] + 2 * colours[1] + colours[2]) / 4; }

  std::array<uint8_t, 3> colours;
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
    ++counts[pixel.tone()];
    ++opaque;
  }
  int median = 0;
  for (size_t below = counts[0]; 2 * below < opaque;) below += counts[++median];
  size_t contrasting = 0;
  for (int tone = 0; tone <= kWhite; ++tone)
    contrasting += std::abs(tone - median) > kClearContrast ? counts[tone] : 0;
  if (10 * opaque > 9 * pixels.size()) return median;
  if (contrasting <= opaque / kPixelsPerStray) return median > kWhite / 2 ? 0 : kWhite;
  // A little of two tones is ink, and the marks of a white eraser.
  return 2 * opaque > pixels.size() ? median : kWhite;
}

// Without transparency, and with each square of pixels averaged if the image is large.
Photo PhotoOf(std::span<const Pixel> pixels, size_t width) {
  const int backdrop = Backdrop(pixels);
  const size_t height = pixels.size() / width;
  const size_t square = (std::max(width, height) - 1) / Photo::kLongestSide + 1;
  Photo photo{.width = (width - 1) / square + 1};
  for (size_t top = 0; top < height; top += square) {
    for (size_t left = 0; left < width; left += square) {
      std::array<uint64_t, 3> sums{};
      uint64_t weight = 0;
      for (size_t y = top; y < std::min(top + square, height); ++y) {
        for (const Pixel pixel : pixels.subspan(y * width + left, std::min(square, width - left))) {
          for (size_t i = 0; i < sums.size(); ++i)
            sums[i] += pixel.colours[i] * pixel.alpha + backdrop * (kWhite - pixel.alpha);
          weight += kWhite;
        }
      }
      for (size_t i = 0; i < sums.size(); ++i)
        photo.colours[i].push_back(sums[i] / std::max<uint64_t>(weight, 1));
    }
  }
  return photo;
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
  if (!context.FitsInMemory(
          size * sizeof(Pixel) +
          kBytesToSearch * std::min<uint64_t>(size, Photo::kLongestSide * Photo::kLongestSide)))
    return Picture();
  image.format = PNG_FORMAT_RGBA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  std::vector<Pixel> pixels(size);
  if (png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) == 0) return damaged();
  if (context.ShouldStop(size)) return Picture();
  if (const auto picture = FindCharacter(PhotoOf(pixels, image.width))) return *picture;
  return Refusal(file, 0, "the picture is blank");
}

}  // namespace lyceum::handwriting
