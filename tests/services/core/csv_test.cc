#include "services/core/csv.h"

#include <gmock/gmock.h>

namespace lyceum {
namespace {

TEST(CsvTest, ACellIsNeverAFormulaAndNumbersStayNumbers) {
  for (const char* plain : {"a", "-1.5", "+1", "-", "a=b", ""}) EXPECT_EQ(CsvCell(plain), plain);
  for (const std::string formula : {"=1+1", "+A1", "-2+3", "@SUM(A1)", " =1"}) {
    EXPECT_EQ(CsvCell(formula), "'" + formula);
    EXPECT_EQ(WithoutFormulaGuard(CsvCell(formula)), formula);
  }
  EXPECT_EQ(CsvCell("a,\"b\""), "\"a,\"\"b\"\"\"");
  EXPECT_EQ(WithoutFormulaGuard("'tis"), "'tis");
}

}  // namespace
}  // namespace lyceum
