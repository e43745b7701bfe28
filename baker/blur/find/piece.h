#pragma once

#include "baker/blur/find/limbs.h"
#include "baker/blur/find/rhythm.h"

namespace wingbeat {

/// What a limb is like, and how it moves on its parent. No trait depends on how many cycles the clip holds.
struct Traits {
    float stroke = 0;     ///< Degrees through which it swings.
    float rate = 0;       ///< Beats or turns a second, as keyed.
    float sweep = 0;      ///< How far its tip goes, over the creature's size.
    float prominence = 1; ///< That, over the farthest that any other limb goes.
    float slab = 0;       ///< 1 less its thickness along its stroke, over its width.
    float flatness = 0;   ///< 1 for a sheet, 1/2 for a rod, 1/3 for a ball.
    float broadside = 0;  ///< How squarely its surface meets the air: 1 for a fan, about 0.6 for a rod.
    float hinge = 0;      ///< 1 if it swings from one edge; 1/2 for a stem that bends evenly; 0 for a seesaw.
    float hanging = 0;    ///< 1 if it points straight down on average, and -1 straight up.
    float fraction = 0;   ///< Of the creature's area.

    // With its twin: the limb most like its mirror image.
    std::optional<std::size_t> twin;
    float in_step = 0; ///< 1 if they move as mirror images, and -1 if they take turns.
    float opening = 0; ///< 1 if they swing toward each other, and 0 if side by side.
    float gap = 0;     ///< Between their roots, over their length.

    // If it spins.
    float thickness = 0; ///< Along the axis, over the radius.
    float rim = 0;       ///< The fraction of the outer circle that it fills: 1 for a wheel.
    float balance = 0;   ///< 1 if its centre is on the axis, and 0 if as far out as its surface is.

    // The fractions of its surface whose bone, mesh or material is named so.
    float named_wing = 0;
    float named_rotor = 0;
    float named_other = 0;
    bool in_flight = false; ///< The clip is named for flying, or the model for something that flies.
    float in_water = 0;     ///< 1 if the clip is named for swimming, and 1/2 if only the model's other names are.
};

/// A limb, measured. Its trails are at the same few scattered times for all pieces, and seen from its parent.
struct Piece {
    Limb limb;
    std::vector<std::pair<std::uint32_t, float>>
        probes;                 ///< Triangles, and the fraction of its area that each stands for.
    std::vector<Trail> corners; ///< Three for each probe.
    std::size_t tip = 0;        ///< The corner that sweeps farthest.
    std::size_t base = 0;       ///< The corner that it swings about.
    Trail centre;
    float sweep = 0; ///< Of the tip, in metres.
    float length = 0;

    std::optional<Rhythm> rhythm;
    float speed = 0; ///< The tip's highest, in metres a second.
    Traits traits;
};

/// A clip's limbs, measured.
struct Pieces {
    std::vector<Piece> list; ///< A piece that holds another comes before it.
    std::vector<Pose> poses; ///< At the times of the trails.
};

/// A trail that is seen from the node `from`, as the node `to` sees it.
Trail reframed(const std::vector<Pose>& poses, Trail trail, int from, int to);

/// The nearest node that carries both, or `world_node`.
int common_ancestor(const Scene& scene, int a, int b);

/// Leaves out the limbs that hardly move. `attitude` turns the clip's axes to the world's, in which Y is up.
Pieces measure_pieces(const Job& job, const Clip& clip, const Figure& figure, const Limbs& limbs,
                      glm::dquat attitude = {1, 0, 0, 0});

/// Each of these fills in some traits, for measure_pieces().
void measure_shape(Piece& piece, const std::vector<Pose>& poses, glm::dquat attitude);
void measure_disc(Piece& piece, const Figure& figure, const Limbs& limbs, const Pose& start);
void find_twins(const Scene& scene, Pieces& pieces);
void read_names(const Scene& scene, const Clip& clip, const Figure& figure, Pieces& pieces);

} // namespace wingbeat
