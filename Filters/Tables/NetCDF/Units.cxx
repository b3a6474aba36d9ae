// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/NetCDF/Units.h"

#include "Filters/Tables/TimeBase.h"
#include "Solver/Core/Error.h"

#include <date/date.h>
#include <udunits2.h>

#include <memory>

namespace multiscale
{
namespace
{

using Converter = std::unique_ptr<cv_converter, decltype(&cv_free)>;

/// Null unless both are units of one kind. Like netCDF, the library is for one thread at a time.
Converter Convert(const std::string& from, const char* to)
{
  static ut_system* const system = (ut_set_error_message_handler(ut_ignore), ut_read_xml(nullptr));
  if (!system)
  {
    throw Error("The units database of UDUNITS-2 cannot be read. Install it, or set "
                "UDUNITS2_XML_PATH to its udunits2.xml.");
  }
  using Unit = std::unique_ptr<ut_unit, decltype(&ut_free)>;
  const Unit source(ut_parse(system, from.c_str(), UT_UTF8), ut_free);
  const Unit target(ut_parse(system, to, UT_UTF8), ut_free);
  const bool fit = source && target && ut_are_convertible(source.get(), target.get());
  return { fit ? ut_get_converter(source.get(), target.get()) : nullptr, cv_free };
}

/// How much later a date is if its day, month and year are Gregorian and not, before 1582, Julian.
double ProlepticShift(double seconds)
{
  const double encoded = ut_encode_date(1970, 1, 1) + seconds;
  int year = 0, month = 0, day = 0, hour = 0, minute = 0;
  double second = 0, resolution = 0;
  ut_decode_time(encoded, &year, &month, &day, &hour, &minute, &second, &resolution);
  const date::sys_days gregorian(date::year(year) / month / day);
  return gregorian.time_since_epoch().count() * SecondsPerDay -
    (ut_encode_date(year, month, day) - ut_encode_date(1970, 1, 1));
}

} // namespace

double MetresPer(const std::string& unit)
{
  const Converter converter = Convert(unit, "m");
  return converter ? cv_convert_double(converter.get(), 1) : Missing;
}

bool ConvertToDates(const std::string& unit, bool proleptic, RowMatrix& times)
{
  const Converter converter = Convert(unit, "seconds since 1970-01-01 00:00:00");
  if (!converter)
  {
    return false;
  }
  const double shift = proleptic ? ProlepticShift(cv_convert_double(converter.get(), 0)) : 0;
  cv_convert_doubles(converter.get(), times.data(), times.size(), times.data());
  times = ((times.array() + shift) * 1000).round() / 1000;
  return true;
}

} // namespace multiscale
