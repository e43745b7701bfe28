#pragma once

#include "base/error.h"

#include <cstdint>
#include <span>

namespace wingbeat {

/// Parses one of a bake's documents. The JSON library copies and prints by recursion, which deep nesting would crash.
template <typename Json>
Json parse_shallow_json(std::span<const std::uint8_t> text) {
    return Json::parse(text, [](int depth, typename Json::parse_event_t /*event*/, Json& /*value*/) {
        constexpr int deepest = 32;
        if (depth > deepest)
            fail(Fault::input, "its JSON is nested more than {} deep", deepest);
        return true;
    });
}

} // namespace wingbeat
