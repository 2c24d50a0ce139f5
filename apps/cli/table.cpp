#include "cli/table.hpp"

#include "cli/terminal.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace crushform::cli {
namespace {

std::size_t shown_width(const std::string& cell) {
    const auto starts_character = [](char byte) { return static_cast<unsigned char>(byte) >> 6 != 2; };
    return std::ranges::count_if(printable(cell), starts_character);
}

} // namespace

void print_table(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths;
    for (const Row& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        // A row's last cell may run on, so a long remark does not widen its column.
        for (std::size_t column = 0; column + 1 < row.size(); ++column) {
            widths[column] = std::max(widths[column], shown_width(row[column]));
        }
    }
    for (const Row& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            line += row[column];
            if (column + 1 < row.size()) {
                line.append(widths[column] - shown_width(row[column]) + 2, ' ');
            }
        }
        print_line(line.substr(0, line.find_last_not_of(' ') + 1));
    }
}

std::string fixed(double number, int decimals) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(decimals) << number;
    const std::string shown = text.str();
    const bool minus_zero = shown.starts_with('-') && shown.find_first_not_of("-0.") == std::string::npos;
    return minus_zero ? shown.substr(1) : shown;
}

} // namespace crushform::cli
