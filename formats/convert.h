#pragma once

#include "formats/bake.h"

namespace wingbeat {

/// Rewrites a bake's texels, and the numbers that go with them, for another engine. Its meshes stay in glTF's axes.
/// Fails with Fault::limit if a blur travels too far for that engine's units. A page that is out of memory comes
/// back on its own, and then goes to `spool`.
Bake convert_bake(Bake bake, Engine engine, const Spool& spool = keep_in_memory);

/// A bake as its engine holds it after import: meshes in its axes, and rows and UVs counted its way.
Bake as_imported(Bake bake);

/// Turns a texture upside down.
void flip_rows(DataTexture& texture);

} // namespace wingbeat
