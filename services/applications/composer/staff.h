#pragma once

#include <optional>
#include <vector>

#include "services/applications/composer/music.h"

namespace lyceum::composer {

// Takes notes and bar lines as they are written, and gives the bars as they are played.
class Staff {
 public:
  // Without a pitch, a rest.
  void Add(Key key, Metre metre, int length, std::optional<int> pitch, std::optional<Chord> chord);
  // Joins the last note to the next, if that has its pitch.
  void Tie();
  void EndBar();
  // The ticks since the last bar line.
  int filled() const { return open_.filled; }

  // A repeat goes back to the last sign that opens one or, without any, the last double line.
  void StartSection(bool opens_repeat);
  void StartFirstEnding() { first_ending_ = bars_.size(); }
  void Repeat();

  std::vector<Bar> Finish() &&;

 private:
  struct Written {
    Bar bar;
    int filled = 0;
    std::vector<bool> is_tied;  // For each note, to the next.
  };

  std::vector<Written> bars_;
  Written open_;
  size_t section_ = 0;
  bool is_in_repeat_ = false;
  std::optional<size_t> first_ending_;
};

}  // namespace lyceum::composer
