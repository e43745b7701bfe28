#pragma once

#include <fmt/format.h>

#include <string>

namespace wingbeat {

inline std::string format_length(double metres) {
    return metres < 0.9995 ? fmt::format("{:.3g} mm", metres * 1000) : fmt::format("{:.4g} m", metres);
}

inline std::string format_bytes(std::uintmax_t bytes) {
    const double kibibytes = static_cast<double>(bytes) / 1024;
    return kibibytes < 1000 ? fmt::format("{:.1f} KiB", kibibytes) : fmt::format("{:.1f} MiB", kibibytes / 1024);
}

} // namespace wingbeat
