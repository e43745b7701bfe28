find_package(Eigen3 CONFIG REQUIRED)

wingbeat_library(beats
    SOURCES
        find/beats.cpp find/blades.cpp find/body.cpp find/cut_at_joints.cpp find/cut_at_valleys.cpp find/disc.cpp
        find/figure.cpp find/judge.cpp find/names.cpp find/outline.cpp find/piece.cpp find/read_names.cpp
        find/rhythm.cpp find/riders.cpp find/selection.cpp find/shape.cpp find/steadied.cpp find/sweeps.cpp
        find/twins.cpp find/wings.cpp
    PUBLIC wingbeat_sample
    PRIVATE meshoptimizer::meshoptimizer)
wingbeat_shaders(wingbeat_beats find/sweeps.comp)

wingbeat_library(blur
    SOURCES
        anchor.cpp blur.cpp
        cards/card_fragments.cpp cards/card_sheet.cpp cards/fit_cards.cpp cards/rotor_shapes.cpp
        cards/wing_sections.cpp cards/wing_shapes.cpp
        reference/views.cpp
        surface/orientation.cpp surface/paint.cpp surface/same_beat.cpp surface/simplified.cpp surface/stand_in.cpp
        surface/surface.cpp
        volume/density.cpp volume/fit_volume.cpp volume/marched_blocks.cpp volume/resolve.cpp
    PUBLIC wingbeat_beats
    PRIVATE Eigen3::Eigen meshoptimizer::meshoptimizer)
wingbeat_shaders(wingbeat_blur
    cards/compare_cards.comp cards/correct_cards.comp
    reference/masks_from_rows.comp reference/mean_colours.comp reference/opacities.comp reference/photograph.comp
    volume/correct_volume.comp volume/march_views.comp volume/pack_volume.comp volume/splat.comp)
