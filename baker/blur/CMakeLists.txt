wingbeat_library(beats
    SOURCES
        beats.cpp body.cpp
        find/blades.cpp find/cut_at_joints.cpp find/cut_at_valleys.cpp find/disc.cpp find/figure.cpp find/judge.cpp
        find/names.cpp find/outline.cpp find/piece.cpp find/read_names.cpp find/rhythm.cpp find/riders.cpp
        find/selection.cpp find/shape.cpp find/steadied.cpp find/sweeps.cpp find/twins.cpp find/wings.cpp
    PUBLIC wingbeat_sample
    PRIVATE meshoptimizer::meshoptimizer)
wingbeat_shaders(wingbeat_beats find/sweeps.comp)

wingbeat_library(blur
    SOURCES
        blur.cpp density.cpp fit_volume.cpp orientation.cpp paint.cpp same_beat.cpp simplified.cpp stand_in.cpp
        surface.cpp views.cpp
        card_sheet.cpp fit_cards.cpp rotor_shapes.cpp wing_sections.cpp wing_shapes.cpp
    PUBLIC wingbeat_beats
    PRIVATE meshoptimizer::meshoptimizer)
wingbeat_shaders(wingbeat_blur
    compare_cards.comp correct_cards.comp draw_cards.comp march_views.comp mean_colours.comp photograph.comp
    opacities.comp resolve.comp splat.comp correct_volume.comp)
