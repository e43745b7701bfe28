// The material of a bake's mesh.

#define VAT_MAPS
#include "wingbeat_played.gdshaderinc"
#include "wingbeat_surface.gdshaderinc"

void vertex() {
    VAT_MOVE;
    VAT_PLACE_MAPS;
}
