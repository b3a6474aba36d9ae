// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Injections.h"
#include "Testing/Filters/Tables/Reading.h"
#include "Testing/Filters/Tables/Zip.h"

namespace multiscale
{
namespace
{

using Sheets = std::vector<std::pair<std::string, std::string>>;

/// Rows end in '\n' and cells in '|'. After '@' comes a style's digit, then a serial; after '$' the
/// number of a shared text.
std::string SheetXML(const std::string& table)
{
  std::string xml = "<worksheet><sheetData>";
  std::istringstream rows(table);
  int number = 1;
  for (std::string row; std::getline(rows, row); ++number)
  {
    xml += row.empty() ? "" : Text("<row r='", number, "'>");
    std::istringstream cells(row);
    char column = 'A';
    for (std::string cell; std::getline(cells, cell, '|'); ++column)
    {
      const std::string start = Text("<c r='", column, number, "'");
      xml += cell.empty()       ? ""
        : cell[0] == '@'        ? Text(start, " s='", cell[1], "'><v>", cell.substr(3), "</v></c>")
        : cell[0] == '$'        ? Text(start, " t='s'><v>", cell.substr(1), "</v></c>")
        : std::isdigit(cell[0]) ? Text(start, "><v>", cell, "</v></c>")
                                : Text(start, " t='inlineStr'><is><t>", cell, "</t></is></c>");
    }
    xml += row.empty() ? "" : "</row>";
  }
  return xml + "</sheetData></worksheet>";
}

constexpr const char* Styles = R"(<x:styleSheet><x:numFmts>
  <x:numFmt numFmtId='164' formatCode='yyyy\-mm\-dd\ h:mm'/><x:numFmt numFmtId='165' formatCode='[h]:mm'/>
  <x:numFmt numFmtId='166' formatCode='[Red]0.0\d" days"'/></x:numFmts><x:cellXfs>
  <x:xf numFmtId='0'/><x:xf numFmtId='164'/><x:xf numFmtId='14'/><x:xf numFmtId='20'/>
  <x:xf numFmtId='165'/><x:xf numFmtId='166'/></x:cellXfs></x:styleSheet>)";

class Workbook : public testing::Test
{
protected:
  std::filesystem::path Write(const char* name, const Sheets& sheets, bool from1904 = false) const
  {
    std::filesystem::path path = this->Scratch.Path / name;
    std::map<std::string, std::string> parts;
    const auto add = [&](const std::string& part, const std::string& xml) { parts[part] = xml; };
    std::string list;
    std::string links = "<Relationship Type='a/styles' Target='styles.xml'/>"
                        "<Relationship Type='a/sharedStrings' Target='/xl/texts.xml'/>";
    for (std::size_t i = 0; i < sheets.size(); ++i)
    {
      list += Text("<sheet name='", sheets[i].first, "' r:id='r", i, "'/>");
      links += Text("<Relationship Id='r", i, "' Type='a/worksheet' Target='sheets/", i, ".xml'/>");
      add(Text("sheets/", i, ".xml"), SheetXML(sheets[i].second));
    }
    add("workbook.xml",
      Text(
        "<workbook><workbookPr date1904='", from1904, "'/><sheets>", list, "</sheets></workbook>"));
    add("_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
    add("styles.xml", Styles);
    add("texts.xml", "<sst><si><t>B</t></si><si><r><t>&lt;</t></r><r><t>2</t></r></si></sst>");
    WriteWorkbook(path, parts);
    return path;
  }

  Folder Scratch;
  const std::string Sites = "site|x|y\nA|0|0\nB|10|5\n";
  const std::string Wide =
    "Survey of the 2\" wells\n\nDate|A|$0\n@1 45352.25|1.5|4\n@1 45352.5||$1\n";
  const Rows Truth{ { 1.5, 4 }, { Missing, 1 } };
};

TEST_F(Workbook, SeriesSitesAndLogMayShareOne)
{
  const auto path = this->Write("test.xlsx",
    { { "Notes", "Sampled by hand\n" }, { "Levels", this->Wide }, { "Empty", "" },
      { "Wells", this->Sites }, { "Injections", "site|time|mass\n\nA|@1 45352.75|3\n" } });
  for (const auto& sites : { path, std::filesystem::path() })
  {
    const Stations stations = ReadStations({ path }, sites);
    ExpectValues(stations, this->Truth);
    EXPECT_EQ(stations.TimeOrigin, "2024-03-01T06:00:00");
    EXPECT_THAT(Warnings(stations), IsEmpty());
  }
  const Injection injection = ReadInjections(path, "2024-03-01T06:00:00", "hours").at(0);
  EXPECT_EQ(injection.Time, 12);
  EXPECT_EQ(injection.Row, 3);
  EXPECT_TRUE(LooksLikeStations(path));
}

TEST_F(Workbook, ASheetOrAWorkbookMayBeOneSite)
{
  this->Write("sites.xlsx", { { "Sheet1", this->Sites } });
  const std::string a = "time|level\n0|1.5\n";
  const std::string b = "time|level\n0|4\n1|1\n";
  ExpectValues(
    ReadStations({ this->Write("all.xlsx", { { "B", b }, { "Well A", a } }) }), this->Truth);
  ExpectValues(ReadStations({ this->Write("A.xlsx", { { "Sheet1", a } }),
                 this->Write("B.XLSX", { { "Data", b }, { "Notes", "None" } }) }),
    this->Truth);
}

TEST_F(Workbook, SheetsOfTheSameSitesAreAskedAbout)
{
  const auto path = this->Write("test.xlsx",
    { { "Salt", "Date|A|B\n@1 45352.25|7|8\n" }, { "Dye", this->Wide }, { "Sites", this->Sites } });
  ReadOptions options;
  const auto read = [&] { return ReadStations({ path }, {}, options); };
  EXPECT_THAT(Refusal(read), HasSubstr("Set Sheets"));
  options.Sheets = { "dye" };
  ExpectValues(read(), this->Truth);
  options.Sheets = { "Heat" };
  EXPECT_THAT(Refusal(read), HasSubstr("some of \"Salt\", \"Dye\""));
}

TEST_F(Workbook, TimesKeepWhatTheirFormatHides)
{
  for (const char* table : { "Date|level\n@2 45352.25|@5 1\n@2 45352.5|@5 2\n",
         "Date|Time|level\n@2 45352|@3 0.25|1\n@2 45352|@3 0.49999999999|2\n",
         "Time|level\n@3 45352.25|1\n@3 45352.5|2\n", "Elapsed|level\n@4 4.875|1\n@4 5.125|2\n" })
  {
    SCOPED_TRACE(table);
    const Stations stations = ReadStations({ this->Write("test.xlsx", { { "Data", table } }) });
    ExpectValues(stations, { { 1 }, { 2 } });
    EXPECT_THAT(TimesOf(stations), ElementsAre(0, 6));
    EXPECT_EQ(stations.TimeOrigin, table[0] == 'E' ? "" : "2024-03-01T06:00:00");
  }
}

TEST_F(Workbook, DatesMayCountFrom1904)
{
  const auto path = this->Write("test.xlsx", { { "Data", "Date|level\n@1 43890.25|1\n" } }, true);
  EXPECT_EQ(ReadStations({ path }).TimeOrigin, "2024-03-01T06:00:00");
}

TEST_F(Workbook, FaultsAreNamed)
{
  const auto path = this->Write(
    "test.xlsx", { { "Sites", this->Sites }, { "Data", this->Wide + "@1 45353|B12|1\n" } });
  EXPECT_THAT(
    Refusal([&] { ReadStations({ path }); }), HasSubstr("sheet \"Data\": \"B12\" in line 6"));
  std::filesystem::resize_file(path, 300);
  EXPECT_THAT(Refusal([&] { ReadStations({ path }); }), HasSubstr("cannot be opened"));
}

} // namespace
} // namespace multiscale
