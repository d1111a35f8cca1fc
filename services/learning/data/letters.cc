#include "services/learning/data/letters.h"

#include <utf8proc.h>

#include <algorithm>
#include <string>

#include "services/core/text.h"

namespace lyceum::learning {
namespace {

struct CodeRange {
  int32_t first;
  int32_t last;

  bool Holds(int32_t code) const { return code >= first && code <= last; }
};

constexpr CodeRange kHangulJamo = {0x1100, 0x11ff};
constexpr std::array<CodeRange, 10> kUnspacedScripts = {{
    {0x0e00, 0x109f},  // Thai, Lao, Tibetan and Myanmar.
    kHangulJamo,
    {0x1780, 0x17ff},    // Khmer.
    {0x3005, 0x3007},    // Han signs.
    {0x3040, 0x31ff},    // Kana and Bopomofo.
    {0x3400, 0x9fff},    // Han.
    {0xa000, 0xa48f},    // Yi.
    {0xac00, 0xd7ff},    // Hangul.
    {0xf900, 0xfaff},    // Han.
    {0x20000, 0x3ffff},  // Han.
}};

Letter::Kind KindOf(int32_t code) {
  using enum Letter::Kind;
  constexpr int32_t kReplacementCharacter = 0xfffd;
  const utf8proc_category_t category = utf8proc_category(code);
  if (category == UTF8PROC_CATEGORY_CN || code == kReplacementCharacter) return kSeparator;
  if (category == UTF8PROC_CATEGORY_SC || category == UTF8PROC_CATEGORY_SO) return kSymbol;
  if (category > UTF8PROC_CATEGORY_NO) return kSeparator;
  if (category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME) return kMark;
  const auto holds_code = [&](const CodeRange& range) { return range.Holds(code); };
  return std::ranges::any_of(kUnspacedScripts, holds_code) ? kUnspaced : kSpaced;
}

Letter LetterOf(int32_t code) {
  Letter letter{.kind = KindOf(code)};
  letter.size = utf8proc_encode_char(code, reinterpret_cast<uint8_t*>(letter.bytes.data()));
  return letter;
}

const uint8_t* BytesOf(std::string_view text) {
  return reinterpret_cast<const uint8_t*>(text.data());
}

}  // namespace

std::span<const Letter> LetterFolder::Fold(std::string_view text) {
  if (!FoldOneByOne(text)) FoldTogether(text, letters_);
  return letters_;
}

bool LetterFolder::FoldOneByOne(std::string_view text) {
  constexpr size_t kRememberedCount = 8192;
  remembered_.resize(kRememberedCount);
  letters_.clear();
  while (!text.empty()) {
    int32_t code = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(BytesOf(text), std::ssize(text), &code);
    if (size < 0) return false;
    Remembered& known = remembered_[code % kRememberedCount];
    if (known.code != code) known = Study(code);
    if (!known.folds_alone) return false;
    letters_.push_back(known.letter);
    text.remove_prefix(size);
  }
  return true;
}

// Only marks and Hangul jamo join or swap with the character before them.
LetterFolder::Remembered LetterFolder::Study(int32_t code) {
  const Letter original = LetterOf(code);
  std::vector<Letter> folded;
  FoldTogether({original.bytes.data(), original.size}, folded);
  if (folded.size() != 1 || original.kind == Letter::Kind::kMark) return {.code = code};
  const bool may_join = folded[0].kind == Letter::Kind::kMark || kHangulJamo.Holds(codes_[0]);
  return {.code = code, .letter = folded[0], .folds_alone = !may_join};
}

void LetterFolder::FoldTogether(std::string_view text, std::vector<Letter>& letters) {
  constexpr auto kForm = static_cast<utf8proc_option_t>(
      UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  const std::string valid = Printable(text);
  codes_.resize(std::max(codes_.size(), valid.size() * kMostGrowth));
  utf8proc_ssize_t count = utf8proc_decompose(BytesOf(valid), std::ssize(valid), codes_.data(),
                                              std::ssize(codes_), kForm);
  letters.clear();
  if (count <= 0 || count > std::ssize(codes_)) return;
  count = utf8proc_normalize_utf32(codes_.data(), count, kForm);
  for (utf8proc_ssize_t i = 0; i < count; ++i) letters.push_back(LetterOf(codes_[i]));
}

}  // namespace lyceum::learning
