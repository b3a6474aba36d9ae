// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/Stamps.h"

#include "Filters/Tables/Names.h"
#include "Solver/Core/Types.h"

#include <date/date.h>

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// Takes a text apart from its front. It only finds the fields of a stamp, since trying every
/// format of the date library on every row would take longer than reading the rest of the file.
class Scanner
{
public:
  explicit Scanner(std::string_view text)
    : Rest(text)
  {
  }

  bool Done() const { return this->Rest.empty(); }

  /// Takes the next character if it is one of `choices`, and returns it or else 0.
  char Take(std::string_view choices)
  {
    if (this->Done() || std::count(choices.begin(), choices.end(), this->Rest[0]) == 0)
    {
      return 0;
    }
    const char taken = this->Rest[0];
    this->Rest.remove_prefix(1);
    return taken;
  }

  void Skip(std::string_view choices)
  {
    while (this->Take(choices))
    {
    }
  }

  std::string_view Digits(std::size_t most = 9) { return this->Run(IsDigit, most); }
  std::string_view Letters() { return this->Run(IsLetter, this->Rest.size()); }

private:
  std::string_view Run(bool (*belongs)(char), std::size_t most)
  {
    const std::string_view front = this->Rest.substr(0, most);
    const auto run =
      front.substr(0, std::find_if_not(front.begin(), front.end(), belongs) - front.begin());
    this->Rest.remove_prefix(run.size());
    return run;
  }

  std::string_view Rest;
};

int ToInt(std::string_view digits)
{
  int value = 0;
  for (const char digit : digits)
  {
    value = 10 * value + (digit - '0');
  }
  return value;
}

/// From 1. Zero unless the word is at least three letters of one of the names.
template <std::size_t Count>
int PlaceOfName(std::string_view word, const std::array<std::string_view, Count>& names)
{
  const auto found = std::find_if(names.begin(), names.end(),
    [&](std::string_view name) { return word.size() >= 3 && name.substr(0, word.size()) == word; });
  return found == names.end() ? 0 : static_cast<int>(found - names.begin()) + 1;
}

constexpr std::array<std::string_view, 12> Months{ "january", "february", "march", "april", "may",
  "june", "july", "august", "september", "october", "november", "december" };
constexpr std::array<std::string_view, 7> Weekdays{ "monday", "tuesday", "wednesday", "thursday",
  "friday", "saturday", "sunday" };

/// One number with a clock after it: 20240301, or a spreadsheet's serial.
bool TakeJoinedDate(Scanner& scanner, Stamp& stamp)
{
  Scanner ahead = scanner;
  const std::string_view digits = ahead.Digits();
  const int value = ToInt(digits);
  if ((digits.size() != 8 && digits.size() != 5) || !ahead.Take("t "))
  {
    return false;
  }
  stamp.Parts = digits.size() == 8 ? std::array{ value / 10000, value / 100 % 100, value % 100 }
                                   : std::array{ 1970, 1, 1 };
  stamp.Seconds = digits.size() == 8 ? 0 : SerialToSeconds(value);
  stamp.Order = TimeFormat::YearFirst;
  scanner = ahead;
  return !scanner.Done();
}

bool TakeDate(Scanner& scanner, Stamp& stamp)
{
  std::array<std::size_t, 3> lengths{};
  char separator = 0;
  int count = 0;
  for (; count < 3 && !scanner.Done(); ++count)
  {
    if (count > 0)
    {
      separator = scanner.Take("-/., ");
      scanner.Skip(", ");
    }
    const std::string_view digits = scanner.Digits();
    const int month = digits.empty() && count < 2 ? PlaceOfName(scanner.Letters(), Months) : 0;
    if (month == 0 && (digits.empty() || digits.size() == 3 || digits.size() > 4))
    {
      return false;
    }
    stamp.Parts[count] = month ? month : ToInt(digits);
    lengths[count] = digits.size();
    stamp.Order = month == 0 ? stamp.Order
      : count == 0           ? TimeFormat::MonthFirst
                             : TimeFormat::DayFirst;
    if (count > 0 && stamp.Order == TimeFormat::Automatic &&
      (separator == ' ' || separator == ',') && month == 0)
    {
      return false;
    }
  }
  const bool named = stamp.Order != TimeFormat::Automatic;
  stamp.Order = lengths[0] == 4 ? TimeFormat::YearFirst : stamp.Order;
  stamp.EndsInYear = lengths[2] == 4;
  stamp.Dotted = separator == '.';
  if (count == 2 && (named || !stamp.Dotted) && (lengths[0] == 4) != (lengths[1] == 4))
  {
    const int year = lengths[0] == 4 ? 0 : 1; // A month of a year.
    stamp.Parts = { stamp.Parts[year], stamp.Parts[1 - year], 1 };
    stamp.Order = TimeFormat::YearFirst;
    return true;
  }
  return count == 3 && (lengths[0] == 4 || lengths[2] >= 2);
}

bool TakeClock(Scanner& scanner, Stamp& stamp)
{
  const std::string_view hourDigits = scanner.Digits(stamp.HasDate ? 2 : 5);
  const bool colon = scanner.Take(stamp.HasDate ? ":." : ":");
  const std::string_view minuteDigits = scanner.Digits(2);
  scanner.Take(":.");
  double second = ToInt(scanner.Digits(2));
  if (scanner.Take(".,"))
  {
    const std::string_view fraction = scanner.Digits();
    second += ToInt(fraction) / std::pow(10, fraction.size());
  }
  int hour = ToInt(hourDigits);
  const int minute = ToInt(minuteDigits);

  Scanner ahead = scanner;
  ahead.Skip(" ");
  const char half = ahead.Take("ap");
  ahead.Skip(". ");
  if (half && ahead.Letters() == "m" && hour <= 12)
  {
    hour = hour % 12 + (half == 'p' ? 12 : 0);
    ahead.Take(".");
    scanner = ahead;
  }
  stamp.Seconds += 3600 * hour + 60 * minute + second;
  const bool complete =
    minuteDigits.size() == 2 || (stamp.HasDate && colon == !minuteDigits.empty());
  return !hourDigits.empty() && (colon || stamp.HasDate) && complete && minute < 60 &&
    second < 61 && (hour <= 24 || !stamp.HasDate);
}

bool TakeZone(Scanner& scanner, Stamp& stamp)
{
  scanner.Skip(" ");
  stamp.Zone = scanner.Letters();
  if (stamp.Zone == "z" || stamp.Zone == "utc" || stamp.Zone == "gmt")
  {
    stamp.Zone.clear();
    stamp.HasOffset = true;
  }
  scanner.Skip(" ");
  if (const char sign = scanner.Take("+-"))
  {
    const std::string_view digits = scanner.Digits(4);
    scanner.Take(":");
    const int clock =
      digits.size() > 2 ? ToInt(digits) : 100 * ToInt(digits) + ToInt(scanner.Digits(2));
    const int minutes = 60 * (clock / 100) + clock % 100;
    stamp.Seconds -= (sign == '+' ? 60 : -60) * minutes;
    stamp.HasOffset = true;
  }
  return scanner.Done() && stamp.Zone.size() <= 4 && stamp.Zone != "am" && stamp.Zone != "pm";
}

} // namespace

std::optional<Stamp> ParseStamp(std::string_view text)
{
  constexpr std::size_t shortest = 4;
  constexpr std::size_t longest = 64;
  if (text.size() < shortest || text.size() > longest)
  {
    return {};
  }
  const std::string folded = Fold(text);
  Scanner start(folded);
  if (Scanner ahead = start; PlaceOfName(ahead.Letters(), Weekdays))
  {
    ahead.Skip("., ");
    start = ahead;
  }
  for (const auto takeDate : { TakeDate, TakeJoinedDate })
  {
    Stamp stamp;
    Scanner scanner = start;
    if ((stamp.HasDate = takeDate(scanner, stamp)))
    {
      scanner.Skip("t_, ");
      stamp.HasClock = !scanner.Done();
      if (!stamp.HasClock || (TakeClock(scanner, stamp) && TakeZone(scanner, stamp)))
      {
        return stamp;
      }
    }
  }
  Stamp stamp;
  stamp.HasClock = TakeClock(start, stamp) && TakeZone(start, stamp);
  return stamp.HasClock ? std::optional(stamp) : std::nullopt;
}

std::optional<Stamp> ParseCompactStamp(std::string_view text)
{
  const std::string_view century = text.substr(0, 2);
  const bool fits =
    (text.size() == 8 || text.size() == 10 || text.size() == 12 || text.size() == 14) &&
    (century == "18" || century == "19" || century == "20") &&
    std::all_of(text.begin(), text.end(), IsDigit);
  return fits ? ParseStamp(std::string(text).append(14 - text.size(), '0').insert(8, "t"))
              : std::nullopt;
}

double ToSeconds(const Stamp& stamp, TimeFormat order)
{
  if (!stamp.HasDate)
  {
    return stamp.Seconds;
  }
  order = stamp.Order == TimeFormat::Automatic ? order : stamp.Order;
  auto [day, month, year] = stamp.Parts;
  if (order == TimeFormat::MonthFirst)
  {
    std::swap(day, month);
  }
  else if (order == TimeFormat::YearFirst)
  {
    std::swap(day, year);
  }
  if (year < 100 && !stamp.EndsInYear && stamp.Order != TimeFormat::YearFirst)
  {
    year += year < 40 ? 2000 : 1900;
  }
  const auto civil = date::year(year) / month / day;
  return month <= 12 && day <= 31 && civil.ok()
    ? date::sys_days(civil).time_since_epoch().count() * SecondsPerDay + stamp.Seconds
    : Missing;
}

double SerialToSeconds(double serial)
{
  constexpr double serialOf1970 = 25569;
  return std::round((serial - serialOf1970) * SecondsPerDay);
}

} // namespace multiscale
