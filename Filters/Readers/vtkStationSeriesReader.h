// SPDX-License-Identifier: BSD-3-Clause
/**
 * @class vtkStationSeriesReader
 * @brief Reads measurements at fixed sites from tables, workbooks or CF netCDF files.
 *
 * Tables may be wide, long or one per site. The output is a vtkRecordSource's, on one regular time
 * grid, with the further numbers of the sites table as point arrays and with the field arrays
 * `TimeOrigin` and `Report`. Documentation/InputFormats.md has the rules and the properties.
 */
#pragma once

#include "vtkRecordSource.h"

#include <string> // For the properties

class MULTISCALEGRAPHFILTERS_EXPORT vtkStationSeriesReader : public vtkRecordSource
{
public:
  static vtkStationSeriesReader* New();
  vtkTypeMacro(vtkStationSeriesReader, vtkRecordSource);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  /// Whether the file seems to hold station series, and not just any table or grid.
  static int CanReadFile(VTK_FILEPATH const char* name);

  ///@{
  /// The files of series.
  void AddFileName(VTK_FILEPATH const char* name);
  void ClearFileNames();
  ///@}

  ///@{
  /// The sheets of a workbook to read. Without any, all that hold series.
  void AddSheet(const char* name);
  void ClearSheets();
  ///@}

  /// The table of positions. Not needed if the series carry them or it lies beside them.
  void SetSitesFile(VTK_FILEPATH const char* name);

  ///@{
  /// These settle a file that can be read in several ways. See multiscale::ReadOptions.
  void SetValueColumn(const char* name);
  void SetTimeColumn(const char* name);
  void SetQuantity(const char* name);
  void SetTimeFormat(int format);
  void SetDecimalMark(int mark);
  void SetEncoding(const char* name);
  void SetTimeStep(double step);
  void AddMissingValue(const char* text);
  void ClearMissingValues();
  ///@}

  ///@{
  /// Series that belong to no site, such as rain or pumping.
  void AddForcingColumn(const char* name);
  void ClearForcingColumns();
  ///@}

  ///@{
  /// What the user knows of the numbers. They go into the field data, and convert nothing.
  vtkSetMacro(CoordinateSystem, std::string);
  vtkSetMacro(LengthUnit, std::string);
  vtkSetMacro(ValueUnit, std::string);
  ///@}

  /// What the reader understood, or why it failed, as of the last request for information.
  const char* GetReport() const { return this->Report.c_str(); }

protected:
  vtkStationSeriesReader();
  ~vtkStationSeriesReader() override;

  std::shared_ptr<const multiscale::Record> MakeRecord() override;
  void ReleaseRecord() override { this->Last = nullptr; }
  void AnnotateSites(vtkPolyData* sites) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  vtkStationSeriesReader(const vtkStationSeriesReader&) = delete;
  void operator=(const vtkStationSeriesReader&) = delete;

  template <typename Value>
  void Change(Value& property, const Value& value);
  void Append(std::vector<std::string>& list, const char* text);

  std::string Report;
  std::string CoordinateSystem;
  std::string LengthUnit;
  std::string ValueUnit;

  struct Request;
  struct Reading;
  std::unique_ptr<Request> Wanted;
  std::shared_ptr<Reading> Last;
};
