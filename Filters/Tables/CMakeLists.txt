find_package(date REQUIRED)
find_package(FastFloat REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(netCDF REQUIRED)

# The parsers know no VTK, so that they can be fuzzed and sanitized on their own.
add_library(MultiscaleTables STATIC
  Injections.cxx
  Layout.cxx
  Lines.cxx
  Names.cxx
  NetCDFFile.cxx
  NetCDFSeries.cxx
  Numbers.cxx
  ReadReport.cxx
  Regrid.cxx
  RowParser.cxx
  SeriesTable.cxx
  SiteTable.cxx
  Stamps.cxx
  Stations.cxx
  TableBody.cxx
  TableHead.cxx
  TimeColumns.cxx
  TimeUnits.cxx
  Times.cxx)
add_library(MultiscaleGraph::Tables ALIAS MultiscaleTables)
set_target_properties(MultiscaleTables PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
target_link_libraries(MultiscaleTables
  PUBLIC MultiscaleGraph::Solver
  PRIVATE date::date FastFloat::fast_float ICU::uc netCDF::netcdf)
