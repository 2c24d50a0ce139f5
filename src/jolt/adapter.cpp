#include "jolt/convert.hpp"
