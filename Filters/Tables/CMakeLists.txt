find_package(date REQUIRED)
find_package(FastFloat REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(netCDF REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(pugixml REQUIRED)
pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET GLOBAL libzip)
pkg_check_modules(UDUNITS REQUIRED IMPORTED_TARGET GLOBAL udunits)

# The parsers know no VTK, so that they can be fuzzed and sanitized on their own.
add_library(MultiscaleTables STATIC
  Agreement.cxx
  Injections.cxx
  Names.cxx
  ReadReport.cxx
  Regrid.cxx
  Stations.cxx
  TimeBase.cxx
  TimeUnits.cxx
  NetCDF/Coordinates.cxx
  NetCDF/NetCDFFile.cxx
  NetCDF/NetCDFSeries.cxx
  NetCDF/Units.cxx
  Sites/Catalogue.cxx
  Sites/SiteTable.cxx
  Sites/SitesFile.cxx
  Text/Layout.cxx
  Text/Lines.cxx
  Text/Numbers.cxx
  Text/Printout.cxx
  Text/RowParser.cxx
  Text/Sample.cxx
  Text/SeriesTable.cxx
  Text/Sheets.cxx
  Text/Stamps.cxx
  Text/TableBody.cxx
  Text/TableHead.cxx
  Text/TextSource.cxx
  Text/TimeColumns.cxx
  Text/Times.cxx
  Text/Workbook.cxx)
add_library(MultiscaleGraph::Tables ALIAS MultiscaleTables)
set_target_properties(MultiscaleTables PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
target_link_libraries(MultiscaleTables
  PUBLIC MultiscaleGraph::Solver
  PRIVATE date::date FastFloat::fast_float ICU::uc netCDF::netcdf pugixml::pugixml
    PkgConfig::LIBZIP PkgConfig::UDUNITS)
