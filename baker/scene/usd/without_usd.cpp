#include "baker/scene/usd/import_usd.h"
#include "base/error.h"

namespace wingbeat {

Scene import_usd(const std::filesystem::path& /*model*/, Points /*points*/) {
    fail(Fault::input, "it is USD, and this Wingbeat was built without OpenUSD. Export it as Alembic, FBX or glTF, or "
                       "build with OpenUSD as docs/building.md says.");
}

} // namespace wingbeat
