#include "services/applications/composer/staff.h"

#include <algorithm>
#include <utility>

namespace lyceum::composer {

void Staff::Add(Key key, Metre metre, int length, std::optional<int> pitch,
                std::optional<Chord> chord) {
  open_.bar.key = key;
  open_.bar.metre = metre;
  if (pitch) {
    open_.bar.notes.push_back({open_.filled, length, *pitch, chord});
    open_.is_tied.push_back(false);
  }
  open_.filled += length;
}

void Staff::Tie() {
  Written& last = open_.filled == 0 && !bars_.empty() ? bars_.back() : open_;
  if (!last.is_tied.empty()) last.is_tied.back() = true;
}

void Staff::EndBar() {
  if (open_.filled > 0) bars_.push_back(std::exchange(open_, {}));
}

void Staff::StartSection(bool opens_repeat) {
  if (is_in_repeat_ && !opens_repeat) return;
  section_ = bars_.size();
  is_in_repeat_ = opens_repeat;
  first_ending_.reset();
}

void Staff::Repeat() {
  const size_t end = first_ending_.value_or(bars_.size());
  for (size_t i = section_; i < end; ++i) bars_.push_back(bars_[i]);
  is_in_repeat_ = false;
  StartSection(false);
}

std::vector<Bar> Staff::Finish() && {
  constexpr int kLongestTie = 1000 * kTicksPerWhole;
  EndBar();
  std::vector<Bar> played;
  int room = 0;  // In the last bar. An upbeat takes it up.
  Note tied;     // Of length zero if the last note has no tie.
  size_t tied_bar = 0;
  for (const Written& written : bars_) {
    const int missing = std::max(written.bar.metre.bar_ticks() - written.filled, 0);
    const bool is_upbeat = missing > 0 && (played.empty() || room > 0);
    if (written.filled > room) played.push_back({written.bar.key, written.bar.metre});
    room = is_upbeat ? 0 : missing;
    for (size_t i = 0; i < written.bar.notes.size(); ++i) {
      Note note = written.bar.notes[i];
      note.onset += is_upbeat ? missing : 0;
      if (tied.length > 0 && tied.pitch == note.pitch) {
        int& length = played[tied_bar].notes.back().length;
        length = std::min(length + note.length, kLongestTie);
      } else {
        played.back().notes.push_back(note);
        tied_bar = played.size() - 1;
      }
      tied = written.is_tied[i] ? note : Note();
    }
  }
  std::erase_if(played, [](const Bar& bar) { return bar.notes.empty(); });
  return played;
}

}  // namespace lyceum::composer
