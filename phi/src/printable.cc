#include "fluid2phi/internal/printable.h"

#include <algorithm>
#include <sstream>

#include "parse_number.h"

namespace fluid2phi::internal {
namespace {

// `spec` is what stands between '%' and the conversion letter.
void PrintConversion(const Printable& value, std::string_view spec, char letter,
                     std::ostream& out) {
  std::ostringstream field;
  if (letter == 's') field << std::boolalpha;
  if (letter == 'x') field << std::hex;
  if (letter == 'f') field << std::fixed;
  if (letter == 'e') field << std::scientific;
  const size_t dot = spec.find('.');
  int number = 0;
  if (dot != std::string_view::npos &&
      ParseNumber(spec.substr(dot + 1), &number)) {
    field.precision(number);
  }
  if (ParseNumber(spec.substr(0, dot), &number)) {
    field << (number < 0 ? std::left : std::right);
    field.fill(spec.front() == '0' ? '0' : ' ');
    field.width(std::max(number, -number));
  }
  value.PrintTo(field);
  out << field.str();
}

}  // namespace

std::string Printable::ToString() const {
  std::ostringstream out;
  out << std::boolalpha;
  PrintTo(out);
  return out.str();
}

std::string Format(std::string_view format,
                   std::initializer_list<Printable> values) {
  std::ostringstream out;
  const Printable* next = values.begin();
  for (size_t i = 0; i < format.size(); ++i) {
    const size_t letter = format[i] == '%' ? format.find_first_not_of(
                                                 "-+#.0123456789hlzjt", i + 1)
                                           : std::string_view::npos;
    if (letter != std::string_view::npos && format[letter] == '%') {
      out << '%';
      i = letter;
    } else if (letter != std::string_view::npos && next != values.end()) {
      PrintConversion(*next++, format.substr(i + 1, letter - i - 1),
                      format[letter], out);
      i = letter;
    } else {
      out << format[i];
    }
  }
  for (; next != values.end(); ++next) out << ' ' << next->ToString();
  return out.str();
}

}  // namespace fluid2phi::internal
