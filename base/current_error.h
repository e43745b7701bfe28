#pragma once

#include "base/error.h"

namespace wingbeat {

constexpr std::string_view out_of_memory =
    "out of memory. Bake fewer clips at a time with --clip, or raise --max-error.";

/// The exception being handled, as an Error. One that only a bug in Wingbeat can cause is thrown on.
Error current_error();

} // namespace wingbeat
