// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/TimeBase.h"
#include "Solver/Prepare/Limits.h"
#include "Testing/Filters/Tables/Reading.h"

#include <iomanip>

namespace multiscale
{
namespace
{

const Rows Truth{ { 1, 4 }, { 2, 5 }, { 3, 6 } };

/// A gauge's block as an agency stacks them. Columns of the code 00060 count up from `first`.
std::string Block(
  const char* site, const std::vector<std::string>& columns, int first, int days = 3)
{
  std::string text = Text("#\n# Gauge ", site, "\n#\nagency_cd\tsite_no\tdatetime\ttz_cd");
  std::string widths = "\n5s\t15s\t20d\t6s";
  for (const std::string& column : columns)
  {
    text += Text('\t', column, '\t', column, "_cd");
    widths += "\t14n\t10s";
  }
  text += widths + '\n';
  for (int day = 0; day < days; ++day)
  {
    text += Text("X\t", site, '\t', FormatDate(1e9 + day * SecondsPerDay), "\tEST");
    for (const std::string& column : columns)
    {
      text += Text('\t', column.substr(3) == "00060" ? first + day : 77, "\tP");
    }
    text += '\n';
  }
  return text;
}

ReadOptions WithValueColumn(const char* name)
{
  ReadOptions options;
  options.ValueColumn = name;
  return options;
}

TEST(SeriesTable, ALaterHeaderGivesTheColumnsTheirMeaning)
{
  for (const char* series : { "time,A,B\n0,1,4\ntime,B,A\n1,5,2\n2,6,3\n",
         "time,A\n0,1\n1,2\n2,3\n\ntime,B\n0,4\n1,5\n2,6\n",
         "time,A,B\nh,m,m\n0,1,4\nB,time,A\nm,h,m\n5,1,2\n6,2,3\n",
         "# time A B\n0 1 4\n# time B A\n1 5 2\n2 6 3\n",
         "time,A,B\n0,1,4\nelapsed,B,A\n1,5,2\n2,6,3\n",
         "time,A,B\nh,m,m\n0,1,4\ntime,A,B\nh,m,m\n1,2,5\n2,3,6\ntime,mean,count\n",
         "date,A,B\n2024-01-01,1,4\nB,date,A\n5,2024-01-02,2\n6,2024-01-03,3\n7,2024-01-04,\n" })
  {
    SCOPED_TRACE(series);
    const Stations stations = Read(series);
    EXPECT_TRUE(stations.Record.Values->topRows(3) == (RowMatrix{ { 1, 4 }, { 2, 5 }, { 3, 6 } }));
    EXPECT_THAT(Warnings(stations), IsEmpty());
  }
  EXPECT_THAT(Refusal("time,A,B\n0,1,2\n", {}, "site,x,y\nA,0,1\nsite,y,x\nB,2,3\n"),
    HasSubstr("Line 3 starts another table"));
}

TEST(SeriesTable, StackedGaugesAreReadByTheirCode)
{
  const std::string a = Block("A", { "02_00060", "07_00065" }, 1);
  const std::string b = Block("B", { "02_00065", "06_00060" }, 4);
  const std::string idle = Block("C", { "01_00010", "03_00060", "04_00065" }, 0, 0);
  for (const char* name : { "00060", "02_00060" })
  {
    for (const std::string& series : { Text(a, b), Text(idle, a, b), Text(a, idle, idle, b, idle) })
    {
      const Stations stations = Read(series, WithValueColumn(name));
      ExpectValues(stations, Truth);
      EXPECT_THAT(Warnings(stations), IsEmpty());
    }
  }
  EXPECT_THAT(Refusal((a + b).c_str()), HasSubstr("Set ValueColumn"));
  EXPECT_THAT(Refusal((a + b).c_str(), WithValueColumn("5")), HasSubstr("and not \"07_00065\""));

  const std::string stage = Block("B", { "02_00065" }, 0);
  const Stations partial = Read(stage + a, WithValueColumn("00060"));
  ExpectValues(partial, { { 1, Missing }, { 2, Missing }, { 3, Missing } });
  EXPECT_THAT(Warnings(partial), HasSubstr("Tables left out"));
  EXPECT_THAT(Warnings(Read(Block("A", { "02_00060" }, 1) + stage)), HasSubstr("different names"));
}

TEST(SeriesTable, ALaterHeaderIsFoundFarDown)
{
  const auto values = Read(Block("A", { "02_00060", "07_00065" }, 0, 3000) +
      Block("B", { "02_00065", "06_00060" }, 1, 3000),
    WithValueColumn("00060"))
                        .Record.Values;
  EXPECT_TRUE(values->col(0) == Vector::LinSpaced(3000, 0, 2999));
  EXPECT_TRUE(values->col(1) == Vector::LinSpaced(3000, 1, 3000));
}

TEST(SeriesTable, TheReportOfManyTablesStaysShort)
{
  std::string series;
  for (int number = 10; number < 100; ++number)
  {
    series += Block("A", { Text(number, "_00060") }, 1);
  }
  EXPECT_LT(Read(series).Report.Lines().size(), 20);
}

TEST(SeriesTable, APortalsExportHasManyNamesValuesAndUnits)
{
  std::string series = "Org_FormalName,Location_Identifier,Location_Latitude,Location_Longitude,"
                       "Activity_StartDate,Activity_StartTime,Activity_StartTimeZone,"
                       "Depth/MeasureValue,Depth/MeasureUnit,Result_Characteristic,Fraction,"
                       "Result_Measure,Result_MeasureUnit,Limit_Value,Limit_Unit\n";
  for (int row = 0; row < 6; ++row)
  {
    const std::string start = Text("Agency,", row < 3 ? "A,43,-89" : "B,44,-88", ",2021-06-0",
      1 + row % 3, ",09:00:00,CDT,2,", row % 2 ? "m," : "ft,");
    series += Text(start, "Iron,Dissolved,", row + 1, ",mg/l,0.1,mg/l\n", start,
      "Iron,Total,50,mg/l,100,ug/l\n", start, "Lead,Dissolved,70,mg/l,0.1,mg/l\n");
  }
  const Folder folder;
  ReadOptions options;
  const auto read = [&] { return ReadStations({ folder.Write("a.csv", series) }, {}, options); };
  EXPECT_THAT(Refusal(read), HasSubstr("one of \"Iron\", \"Lead\""));
  options.Quantity = "Iron";
  EXPECT_THAT(Refusal(read), HasSubstr("a semicolon and one of \"Dissolved\", \"Total\""));
  options.Quantity = "iron; dissolved";
  ExpectValues(read(), Truth);
  EXPECT_THAT(read().Record.Names, ElementsAre("A", "B"));
}

TEST(SeriesTable, AModelsPrintoutNamesItsCellsAndWrapsItsRows)
{
  for (const int count : { 1, 6, 16, 35 })
  {
    for (const char* lineEnd : { "\n", "\r\n" })
    {
      std::ostringstream text;
      std::string sites = "site,x,y\n";
      const auto wrap = [&](int i)
      { return i % 16 == 0 && i > 0 ? lineEnd + std::string(18, ' ') : ""; };
      text << "  STEP   TOTAL TIME      CELLS OF THE MODEL (K,I,J)" << lineEnd
           << std::string(18, ' ');
      for (int i = 0; i < count; ++i)
      {
        text << wrap(i) << "    2 104" << std::setw(4) << 90 + i << ' ';
        sites += Text("2 104 ", 90 + i, ',', i % 10, ",0\n");
      }
      RowMatrix truth(300, count);
      for (int step = 0; step < truth.rows(); ++step)
      {
        text << lineEnd << std::setw(6) << step % 7 + 1 << std::setw(12) << 2.5 * step;
        for (int i = 0; i < count; ++i)
        {
          text << wrap(i) << std::setw(14) << (truth(step, i) = step - i / 4.0);
        }
      }
      const Folder folder;
      const auto path = folder.Write("MODEL.OBS", text.str());
      EXPECT_TRUE(LooksLikeStations(path));
      folder.Write("sites.csv", sites);
      const Record record = ReadStations({ path }).Record;
      EXPECT_TRUE(*record.Values == truth) << count;
      EXPECT_EQ(record.Times[299], 747.5);
    }
  }
}

TEST(SeriesTable, FixedWidthsNeedNoSpaceBetweenNumbers)
{
  ExpectValues(Read("Elapsed time   A   B\n 0.0D+00 1.25D+00-3.50D-01\n 1.0D+00-10.125-20.250\n"),
    { { 1.25, -0.35 }, { -10.125, -20.25 } });
}

TEST(SeriesTable, AFilesNameMayHoldMoreThanItsSite)
{
  const Folder folder;
  folder.Write("sites.csv", "site,x,y\nW1,0,0\nW1-deep,1,1\n0042,2,2\n2,3,3\n1,4,4\n");
  std::vector<std::filesystem::path> files;
  for (const char* name : { "level_w1_raw", "W1-deep (copy)", "gauge0042.daily", "no_2_2024-01" })
  {
    files.push_back(
      folder.Write(Text(name, ".csv"), Text("time,level\n0,", files.size() + 0.5, '\n')));
  }
  ExpectValues(ReadStations(files), { { 0.5, 1.5, 2.5, 3.5, Missing } });
  for (const auto& [name, cause] : { std::pair{ "W1_to_2.csv", "could mean the sites" },
         { "W1a.csv", "Make the names agree" }, { "W10.csv", "Make the names agree" } })
  {
    const auto path = folder.Write(name, "time,level\n0,1.5\n");
    EXPECT_THAT(
      Refusal([&] { ReadStations({ path }, folder.Path / "sites.csv"); }), HasSubstr(cause));
  }
}

TEST(SeriesTable, TooManyColumnsAreRefused)
{
  std::string series = "time";
  for (Index site = 0; site <= MaximumSites; ++site)
  {
    series += ",A";
  }
  EXPECT_THAT(Refusal((series + "\n0,1,2\n").c_str()), HasSubstr("the limit is 1000000"));
}

} // namespace
} // namespace multiscale
