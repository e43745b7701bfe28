#pragma once

#include "formats/bake.h"

#include <map>

namespace wingbeat {

/// A bake in the form that the page uploads as it is, by file name. page/types.d.ts describes "scene.json".
std::map<std::string, Bytes> scene_files(const Bake& bake, const std::string& name);

} // namespace wingbeat
