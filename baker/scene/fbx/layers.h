#pragma once

// The records that give a mesh its normals, UVs, colours and materials.

#include "baker/scene/fbx/binary_writer.h"

namespace wingbeat::fbx {

/// A kind of record, such as LayerElementUV, and which of the mesh's sets of that kind it holds.
struct LayerElement {
    std::string_view kind;
    int set = 0;
};

/// Starts an element whose values are found through indices. Add both, and close it.
inline void open_layer_element(BinaryWriter& out, LayerElement element, std::string_view name,
                               std::string_view mapping) {
    out.open(element.kind, element.set);
    out.add("Version", 101);
    out.add("Name", name);
    out.add("MappingInformationType", mapping);
    out.add("ReferenceInformationType", "IndexToDirect");
}

/// Readers take only the elements that a layer lists.
inline void write_layer(BinaryWriter& out, int layer, std::span<const LayerElement> elements) {
    out.open("Layer", layer);
    out.add("Version", 100);
    for (const LayerElement& element : elements) {
        out.open("LayerElement");
        out.add("Type", element.kind);
        out.add("TypedIndex", element.set);
        out.close();
    }
    out.close();
}

} // namespace wingbeat::fbx
