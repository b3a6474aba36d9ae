// SPDX-License-Identifier: BSD-3-Clause
#include "vtkStationSeriesReader.h"

#include "Columns.h"
#include "CoordinateSystem.h"
#include "Execution.h"
#include "Filters/Tables/Stations.h"
#include "RecordArrays.h"

#include <vtkObjectFactory.h>
#include <vtkPointData.h>

#include <algorithm>
#include <utility>

namespace
{

namespace fs = std::filesystem;

std::string OrEmpty(const char* text)
{
  return text ? text : "";
}

template <typename Value>
void AddSiteColumns(const std::map<std::string, std::vector<Value>>& columns, vtkPolyData* sites)
{
  for (const auto& [name, values] : columns)
  {
    if (name != multiscale::arrays::Site && name != multiscale::arrays::Value)
    {
      multiscale::AddColumn(
        sites->GetPointData(), name, values, [](const Value& value) { return value; });
    }
  }
}

} // namespace

struct vtkStationSeriesReader::Request
{
  std::vector<std::string> Files;
  std::string SitesFile;
  multiscale::ReadOptions Options;
};

struct vtkStationSeriesReader::Reading
{
  Request Asked;
  multiscale::Stations Result;
  std::vector<fs::file_time_type> Written;
  std::vector<std::string> UnsaidWarnings;

  std::vector<fs::file_time_type> WriteTimes() const
  {
    std::error_code ignored;
    std::vector<fs::file_time_type> times{ fs::last_write_time(this->Result.SitesFile, ignored) };
    for (const std::string& file : this->Asked.Files)
    {
      times.push_back(fs::last_write_time(file, ignored));
    }
    return times;
  }

  /// Naming the sites table that had been found anyway must not read the series again.
  bool Answers(const Request& request) const
  {
    std::error_code ignored;
    return request.Files == this->Asked.Files && request.Options == this->Asked.Options &&
      (request.SitesFile == this->Asked.SitesFile ||
        fs::equivalent(request.SitesFile, this->Result.SitesFile, ignored)) &&
      this->WriteTimes() == this->Written;
  }
};

vtkStandardNewMacro(vtkStationSeriesReader);

vtkStationSeriesReader::vtkStationSeriesReader()
  : Wanted(std::make_unique<Request>())
{
}

vtkStationSeriesReader::~vtkStationSeriesReader() = default;

void vtkStationSeriesReader::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "FileName: " << multiscale::ListOf(this->Wanted->Files) << "\n";
  os << indent << "SitesFile: " << this->Wanted->SitesFile << "\n";
  os << indent << "Report: " << this->Report << "\n";
}

int vtkStationSeriesReader::CanReadFile(const char* name)
{
  return multiscale::LooksLikeStations(OrEmpty(name));
}

template <typename Value>
void vtkStationSeriesReader::Change(Value& property, const Value& value)
{
  if (property != value)
  {
    property = value;
    this->Modified();
  }
}

void vtkStationSeriesReader::Append(std::vector<std::string>& list, const char* text)
{
  if (text && *text)
  {
    list.emplace_back(text);
    this->Modified();
  }
}

void vtkStationSeriesReader::AddFileName(const char* name)
{
  this->Append(this->Wanted->Files, name);
}

void vtkStationSeriesReader::ClearFileNames()
{
  this->Change(this->Wanted->Files, {});
}

void vtkStationSeriesReader::AddSheet(const char* name)
{
  this->Append(this->Wanted->Options.Sheets, name);
}

void vtkStationSeriesReader::ClearSheets()
{
  this->Change(this->Wanted->Options.Sheets, {});
}

void vtkStationSeriesReader::SetSitesFile(const char* name)
{
  this->Change(this->Wanted->SitesFile, OrEmpty(name));
}

void vtkStationSeriesReader::SetValueColumn(const char* name)
{
  this->Change(this->Wanted->Options.ValueColumn, OrEmpty(name));
}

void vtkStationSeriesReader::SetTimeColumn(const char* name)
{
  this->Change(this->Wanted->Options.TimeColumn, OrEmpty(name));
}

void vtkStationSeriesReader::SetQuantity(const char* name)
{
  this->Change(this->Wanted->Options.Quantity, OrEmpty(name));
}

void vtkStationSeriesReader::SetTimeFormat(int format)
{
  using multiscale::TimeFormat;
  this->Change(this->Wanted->Options.TimeFormat,
    std::clamp(static_cast<TimeFormat>(format), TimeFormat::Automatic, TimeFormat::Number));
}

void vtkStationSeriesReader::SetDecimalMark(int mark)
{
  using multiscale::DecimalMark;
  this->Change(this->Wanted->Options.DecimalMark,
    std::clamp(static_cast<DecimalMark>(mark), DecimalMark::Automatic, DecimalMark::Comma));
}

void vtkStationSeriesReader::SetEncoding(const char* name)
{
  this->Change(this->Wanted->Options.Encoding, OrEmpty(name));
}

void vtkStationSeriesReader::SetTimeStep(double step)
{
  this->Change(this->Wanted->Options.TimeStep, step);
}

void vtkStationSeriesReader::AddMissingValue(const char* text)
{
  this->Append(this->Wanted->Options.MissingValues, text);
}

void vtkStationSeriesReader::ClearMissingValues()
{
  this->Change(this->Wanted->Options.MissingValues, {});
}

void vtkStationSeriesReader::AddForcingColumn(const char* name)
{
  this->Append(this->Wanted->Options.ForcingColumns, name);
}

void vtkStationSeriesReader::ClearForcingColumns()
{
  this->Change(this->Wanted->Options.ForcingColumns, {});
}

std::shared_ptr<const multiscale::Record> vtkStationSeriesReader::MakeRecord()
{
  const Request& request = *this->Wanted;
  if (!this->Last || !this->Last->Answers(request))
  {
    this->Last = nullptr;
    auto reading = std::make_shared<Reading>();
    reading->Asked = request;
    try
    {
      reading->Result = multiscale::ReadStations({ request.Files.begin(), request.Files.end() },
        request.SitesFile, request.Options, multiscale::ProgressOf(this));
    }
    catch (const std::exception& error)
    {
      this->Report = error.what();
      throw;
    }
    reading->Written = reading->WriteTimes();
    reading->UnsaidWarnings = reading->Result.Report.Lines(multiscale::ReadReport::Warning);
    this->Last = std::move(reading);
  }
  return { this->Last, &this->Last->Result.Record };
}

void vtkStationSeriesReader::AnnotateSites(vtkPolyData* sites)
{
  const multiscale::Stations& stations = this->Last->Result;
  AddSiteColumns(stations.Attributes, sites);
  AddSiteColumns(stations.Labels, sites);
  multiscale::StateCoordinates(this->CoordinateSystem, this->LengthUnit, sites->GetFieldData());
  multiscale::SetFieldText(sites->GetFieldData(), multiscale::arrays::ValueUnit, this->ValueUnit);
  multiscale::SetFieldText(
    sites->GetFieldData(), multiscale::arrays::TimeOrigin, stations.TimeOrigin);

  this->Report.clear();
  for (const std::string& line : stations.Report.Lines())
  {
    this->Report += line + "\n";
  }
  multiscale::SetFieldText(sites->GetFieldData(), "Report", this->Report);
}

int vtkStationSeriesReader::RequestData(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  // Like errors, warnings wait until all properties are set. Each is given once.
  for (const std::string& warning :
    this->Last ? std::exchange(this->Last->UnsaidWarnings, {}) : std::vector<std::string>())
  {
    vtkWarningMacro(<< warning);
  }
  return this->Superclass::RequestData(request, inputs, outputs);
}
