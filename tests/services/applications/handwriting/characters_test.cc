#include "services/applications/handwriting/characters.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <png.h>
#include <zlib.h>

#include <numeric>

#include "services/core/random.h"
#include "tests/support/scratch.h"

namespace lyceum::handwriting {
namespace {

using test::Must;
using testing::HasSubstr;

absl::StatusOr<Characters> Read(const std::string& bytes, Labels labels = Labels::kIgnored) {
  Context context;
  return ReadCharacters({"file", bytes}, labels, context);
}
Picture PictureOf(const std::string& bytes) { return Must(Read(bytes)).at(0).picture; }
std::string Complaint(const std::string& bytes, Labels labels = Labels::kIgnored) {
  return MessageOf(Read(bytes, labels).status());
}

// The mean difference of their pixels.
float Distance(const Picture& a, const Picture& b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0F, std::plus(),
                               [](float x, float y) { return std::abs(x - y); }) /
         a.size();
}

// An L that fills the picture's height, 12 wide, with lines of 2.
bool IsInL(int x, int y) { return x >= 2 && x < 14 && y >= 0 && y < 16 && (x < 4 || y >= 14); }

Picture ExpectedL() {
  Picture picture;
  for (int i = 0; i < kSide * kSide; ++i) picture[i] = IsInL(i % kSide, i / kSide) ? 1 : 0;
  return picture;
}

std::string RowOfL(int width = 16, int height = 16, int shift = 0, int ink = 1, int paper = 0) {
  std::vector<int> cells(static_cast<size_t>(width) * height);
  for (int i = 0; i < width * height; ++i)
    cells[i] = IsInL(i % width - shift, i / width - shift) ? ink : paper;
  return fmt::format("{}", fmt::join(cells, ","));
}

std::string Header(const std::string& stem) {
  std::string names = stem + "0";
  for (int i = 1; i < kSide * kSide; ++i) names += fmt::format(",{}{}", stem, i);
  return names;
}

using Rgba = std::array<uint8_t, 4>;

// An L of thin lines, 160 by 120, away from the middle.
std::string PngOfL(Rgba ink, Rgba paper, bool has_speck = false, float shadow = 0) {
  constexpr int kWidth = 400;
  constexpr int kHeight = 300;
  std::vector<Rgba> pixels(size_t{kWidth} * kHeight, paper);
  for (int y = 20; y < 180; ++y) {
    for (int x = 50; x < (y < 177 ? 53 : 165); ++x) pixels[y * kWidth + x] = ink;
  }
  if (has_speck) pixels[290 * kWidth + 390] = ink;
  for (size_t i = 0; i < pixels.size(); ++i) {
    for (uint8_t& colour : std::span(pixels[i]).first(3))
      colour = static_cast<uint8_t>(colour * (1 - shadow * (i % kWidth) / kWidth));
  }
  png_image image{
      .version = PNG_IMAGE_VERSION, .width = kWidth, .height = kHeight, .format = PNG_FORMAT_RGBA};
  std::string bytes(pixels.size(), '\0');
  size_t size = bytes.size();
  EXPECT_NE(png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, nullptr),
            0);
  return bytes.substr(0, size);
}

TEST(PixelRows, AreCroppedAndCentredWhateverTheirSizeAndRange) {
  for (const std::string& row : {RowOfL(), RowOfL(16, 20, 1), RowOfL(28, 28, 9, 255),
                                 RowOfL(16, 16, 0, 0, 255), RowOfL(16, 16, 0, 1, -1)})
    EXPECT_EQ(PictureOf(row), ExpectedL()) << row;
}

TEST(PixelRows, HaveTheirLabelFirstOrLastWithOrWithoutAHeader) {
  for (const char* const form :
       {"l,{0}\n", "{0},L\r\n", "label,{1}\nL,{0}\n", "My letters\n\nwriter,{1},Class\n7,{0},L\n",
        "label,{2}\nL,{0}\n"}) {
    const Characters read = Must(Read(
        fmt::format(fmt::runtime(form), RowOfL(), Header("p"), Header("")), Labels::kRequired));
    ASSERT_EQ(read.size(), 1) << form;
    EXPECT_EQ(read[0].label, kAlphabet.find('L')) << form;
    EXPECT_EQ(read[0].picture, ExpectedL()) << form;
  }
}

TEST(PixelRows, DoNotDependOnEachOthersRange) {
  const Characters read =
      Must(Read(RowOfL() + "\n" + RowOfL(16, 16, 0, 255) + "\n" + RowOfL(16, 16, 0, 7, 7)));
  EXPECT_EQ(read.at(0).picture, ExpectedL());
  EXPECT_EQ(read.at(1).picture, ExpectedL());
  EXPECT_EQ(read.at(2).picture, Picture());
}

TEST(PixelRows, AreRefusedWithTheCause) {
  EXPECT_THAT(Complaint("1,0,1\n0,1,0\n"), HasSubstr("these rows have 3 pixels"));
  EXPECT_THAT(Complaint(RowOfL(), Labels::kRequired), HasSubstr("lacks a column 'label'"));
  EXPECT_THAT(Complaint(RowOfL() + "\n" + RowOfL() + "x\n"), HasSubstr("file:2: '0x'"));
  EXPECT_THAT(Complaint(fmt::format("label,{}\nab,{}", Header("p"), RowOfL()), Labels::kRequired),
              HasSubstr("file:2: a label is one of"));
}

TEST(Strokes, GiveOnePictureInAnyPlaceSizeAndSpelling) {
  const Picture picture = PictureOf(R"({"strokes": [[[0, 0], [0, 70], [50, 70]]]})");
  EXPECT_LT(Distance(picture, ExpectedL()), 0.04);
  for (const char* const same : {"[[[-9,-9,1],[-9,-2,2],[-4,-2,3]],[]]",
                                 "\xEF\xBB\xBF\r\n[[[0,0],[0,7e3]],[[5e3,7e3],[0,7e3]]]\r\n\r\n",
                                 "[{\"strokes\": [[\n{\"x\": 0, \"y\": 0},\n{\"x\": 0, \"y\": "
                                 "7},\n{\"x\": 5, \"y\": 7}]]}]"})
    EXPECT_LT(Distance(PictureOf(same), picture), 0.005) << same;
}

TEST(Strokes, AreRefusedWithTheirLine) {
  EXPECT_THAT(Complaint("[[[0,0]]]\n\n[[[0,0]"), HasSubstr("file:3: this is not JSON"));
  EXPECT_THAT(Complaint("[[[0,0]]]\n[[0,0]]"), HasSubstr("file:2: a character is written"));
  EXPECT_THAT(Complaint("[[[0,1e300]]]"), HasSubstr("a coordinate"));
  EXPECT_THAT(Complaint("[[[0,0]]]", Labels::kRequired), HasSubstr("needs a \"label\""));
}

TEST(Png, GivesOnePictureOnAnyPaper) {
  const std::vector<std::pair<Rgba, Rgba>> inks_and_papers = {
      {{0, 0, 0, 255}, {255, 255, 255, 255}},
      {{255, 255, 255, 255}, {0, 0, 0, 255}},
      {{0, 0, 0, 255}, {0, 0, 0, 0}},
      {{255, 255, 255, 255}, {255, 255, 255, 0}},
      {{255, 0, 0, 255}, {0, 0, 0, 0}},
      {{0, 0, 0, 80}, {0, 0, 0, 0}},
      {{40, 50, 140, 255}, {120, 115, 100, 255}},
      {{200, 200, 200, 255}, {255, 255, 255, 255}}};
  for (const auto& [ink, paper] : inks_and_papers)
    EXPECT_LT(Distance(PictureOf(PngOfL(ink, paper, true)), ExpectedL()), 0.04)
        << fmt::format("{}", fmt::join(ink, " "));
}

TEST(Png, MayBeUnevenlyLit) {
  EXPECT_LT(Distance(PictureOf(PngOfL({50, 50, 50, 255}, {220, 220, 220, 255}, false, 0.5F)),
                     ExpectedL()),
            0.04);
}

TEST(Png, IsRefusedIfBlankDamagedOrHuge) {
  EXPECT_THAT(Complaint(PngOfL({9, 9, 9, 255}, {0, 0, 0, 255})), HasSubstr("blank"));
  EXPECT_THAT(Complaint(PngOfL({0, 0, 0, 0}, {9, 9, 9, 0})), HasSubstr("blank"));
  std::string png = PngOfL({0, 0, 0, 255}, {255, 255, 255, 255});
  EXPECT_THAT(Complaint(png.substr(0, png.size() / 2)), HasSubstr("damaged"));
  // The header's width and height, and then its checksum, each with the high byte first.
  png[17] = png[21] = 1;
  const uint32_t checksum =
      __builtin_bswap32(crc32(0, reinterpret_cast<const Bytef*>(&png[12]), 17));
  png.replace(29, 4, reinterpret_cast<const char*>(&checksum), 4);
  EXPECT_THAT(Complaint(png), HasSubstr("this has 65936 by 65836"));
}

TEST(Frame, FillsThePictureWithAnyInk) {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const size_t width = 1 + random.Below(70);
    std::vector<float> ink(width * (1 + random.Below(70)));
    for (size_t dots = 1 + random.Below(20); dots > 0; --dots) ink[random.Below(ink.size())] = 1;
    const Picture picture = Frame(ink, width);
    EXPECT_THAT(picture, testing::Each(testing::AllOf(testing::Ge(0), testing::Le(1.001))));
    const auto reaches = [&](size_t first, size_t step) {
      for (size_t i = 0; i < kSide; ++i) {
        if (picture[first + i * step] > 0) return true;
      }
      return false;
    };
    EXPECT_TRUE((reaches(0, 1) && reaches(240, 1)) || (reaches(0, kSide) && reaches(15, kSide)))
        << trial;
  }
}

}  // namespace
}  // namespace lyceum::handwriting
