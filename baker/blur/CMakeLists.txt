wingbeat_library(blur
    SOURCES
        beats.cpp body.cpp limb_clusters.cpp limbs.cpp rhythm.cpp selection.cpp sweeps.cpp wings.cpp
        blur.cpp density.cpp fit_volume.cpp orientation.cpp paint.cpp simplified.cpp stand_in.cpp surface.cpp views.cpp
        card_sheet.cpp fit_cards.cpp rotor_shapes.cpp wing_sections.cpp wing_shapes.cpp
    PUBLIC wingbeat_sample
    PRIVATE meshoptimizer::meshoptimizer)
wingbeat_shaders(wingbeat_blur
    compare_cards.comp correct_cards.comp draw_cards.comp march_views.comp mean_colours.comp photograph.comp
    resolve.comp splat.comp sweeps.comp correct_volume.comp)
