find_package(Eigen3 CONFIG REQUIRED)

wingbeat_library(vat
    SOURCES
        basis.cpp bones.cpp candidate.cpp dense.cpp frame_search.cpp joints.cpp layout.cpp measure.cpp pages.cpp
        path.cpp plan.cpp plan_basis.cpp plan_frames.cpp principal.cpp prove.cpp sharing.cpp signals.cpp sockets.cpp
        skeleton.cpp stored_clip.cpp subject.cpp trial.cpp vat.cpp vertices.cpp
    PUBLIC wingbeat_sample
    PRIVATE Eigen3::Eigen)
wingbeat_shaders(wingbeat_vat compare_turns.comp measure.comp play_bones.comp project.comp signals.comp)
