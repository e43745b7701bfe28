wingbeat_library(preview
    SOURCES apng.cpp camera.cpp develop.cpp draws.cpp flipbook.cpp framing.cpp instants.cpp levels.cpp measure.cpp
            playback.cpp render.cpp sheet.cpp stage.cpp top_speed.cpp
    PUBLIC wingbeat_gpu
    PRIVATE wingbeat::deflate wingbeat::stb)
wingbeat_shaders(wingbeat_preview
    add_tiles.comp box.comp cards.frag cards.vert combine.comp instants.vert mesh.frag mesh.vert playback.comp
    socket.comp ribbon.frag ribbon.vert volume.frag volume.vert wind.comp)
