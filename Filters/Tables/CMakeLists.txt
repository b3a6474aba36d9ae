find_package(date REQUIRED)
find_package(FastFloat REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(netCDF REQUIRED)

# The parsers know no VTK, so that they can be fuzzed and sanitized on their own.
add_library(MultiscaleTables STATIC
  Injections.cxx
  Text/Layout.cxx
  Text/Lines.cxx
  Names.cxx
  NetCDF/NetCDFFile.cxx
  NetCDF/NetCDFSeries.cxx
  Text/Numbers.cxx
  ReadReport.cxx
  Regrid.cxx
  Text/RowParser.cxx
  Text/SeriesTable.cxx
  Sites/SiteTable.cxx
  Text/Stamps.cxx
  Stations.cxx
  Text/TableBody.cxx
  Text/TableHead.cxx
  Text/TimeColumns.cxx
  TimeUnits.cxx
  Text/Times.cxx)
add_library(MultiscaleGraph::Tables ALIAS MultiscaleTables)
set_target_properties(MultiscaleTables PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
target_link_libraries(MultiscaleTables
  PUBLIC MultiscaleGraph::Solver
  PRIVATE date::date FastFloat::fast_float ICU::uc netCDF::netcdf)
