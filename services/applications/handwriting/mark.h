// A patch of ink that hangs together, and what its shape says about it.
#pragma once

#include <algorithm>
#include <climits>
#include <cstddef>
#include <vector>

namespace lyceum::handwriting {

struct Spot {
  int x;
  int y;
};

// The images are by rows from the top left.
struct Page {
  bool Has(Spot spot) const {
    return spot.x >= 0 && spot.x < width && spot.y >= 0 && spot.y < height;
  }
  size_t IndexOf(Spot spot) const { return static_cast<size_t>(spot.y) * width + spot.x; }

  int width = 0;
  int height = 0;
  std::vector<float> ink;    // How much each pixel differs from the paper around it, from 0 to 1.
  std::vector<float> paper;  // How bright that is, in any unit.
  std::vector<float> tone;   // How bright the pixel is, in the same.
};

struct Bounds {
  void Add(Spot spot) {
    least = {std::min(least.x, spot.x), std::min(least.y, spot.y)};
    most = {std::max(most.x, spot.x), std::max(most.y, spot.y)};
  }
  void Add(const Bounds& other) {
    Add(other.least);
    Add(other.most);
  }
  Spot centre() const { return {(least.x + most.x) / 2, (least.y + most.y) / 2}; }
  int side() const { return 1 + std::max(most.x - least.x, most.y - least.y); }
  int GapTo(const Bounds& other) const {
    return std::max({least.x - other.most.x, other.least.x - most.x, least.y - other.most.y,
                     other.least.y - most.y});
  }

  Spot least{INT_MAX, INT_MAX};
  Spot most{-1, -1};
};

struct Mark {
  std::vector<Spot> spots;
  Bounds bounds;
  int outline = 0;  // In sides of pixels, without those on the image's border.
  int contact = 0;  // Those on the border.
  float peak = 0;
  float paper = 0;  // The mean under it.
  // The share of its outline at which the photo has an edge. A soft shadow has none, and the
  // corner of a desk or of a hard shadow is open on one side.
  float sharpness = 0;
};

// Of the pixels with at least so much ink, the longest outline first.
std::vector<Mark> MarksOn(const Page& page, float least_ink);

// Whether `outer` is on all four sides of `inner`.
bool Surrounds(const Mark& outer, const Mark& inner);

// If the mark has four thin, straight sides: their spots, without what is written between them.
std::vector<Spot> BoxOf(const Mark& mark);

}  // namespace lyceum::handwriting
