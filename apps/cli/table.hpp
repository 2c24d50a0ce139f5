#pragma once

#include <string>
#include <vector>

namespace crushform::cli {

using Row = std::vector<std::string>;

/// Prints rows on standard output with their columns lined up.
void print_table(const std::vector<Row>& rows);

/// The number with that many digits after the point.
std::string fixed(double number, int decimals);

} // namespace crushform::cli
