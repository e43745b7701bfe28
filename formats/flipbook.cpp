#include "formats/flipbook.h"

#include <nlohmann/json.hpp>

namespace wingbeat {

void write_flipbook(const std::filesystem::path& png, const Flipbook& book) {
    const nlohmann::ordered_json json = {{"format", "wingbeat-flipbook"},
                                         {"version", 1},
                                         {"views", book.views},
                                         {"rings", book.rings},
                                         {"frames", book.frames},
                                         {"loop", book.loop},
                                         {"columns", book.columns},
                                         {"rows", book.rows},
                                         {"duration", book.duration},
                                         {"size", book.size},
                                         {"centre", {book.centre.x, book.centre.y, book.centre.z}}};
    // The double extension keeps it from ever being a bake's manifest, or a file of the user's own.
    write_file(std::filesystem::path(png).replace_extension(".flipbook.json"), as_bytes(json.dump(2) + "\n"));
    write_file(png, encode_png(book.atlas));
}

} // namespace wingbeat
