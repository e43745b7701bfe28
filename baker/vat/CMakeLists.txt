find_package(Eigen3 CONFIG REQUIRED)

wingbeat_library(vat
    SOURCES
        vat.cpp
        encode/basis.cpp encode/bones.cpp encode/dense.cpp encode/layout.cpp encode/pages.cpp encode/path.cpp
        encode/principal.cpp encode/resting.cpp encode/signals.cpp encode/skeleton.cpp encode/sockets.cpp
        plan/candidate.cpp plan/encoders.cpp plan/frame_search.cpp plan/plan.cpp plan/plan_basis.cpp
        plan/plan_frames.cpp plan/trial.cpp
        prove/measure.cpp prove/prove.cpp
        study/motion_frames.cpp study/sharing.cpp study/stored_clip.cpp study/subject.cpp study/vertices.cpp
    PUBLIC wingbeat_sample
    PRIVATE Eigen3::Eigen)
wingbeat_shaders(wingbeat_vat
    encode/project.comp encode/signals.comp encode/signals_in_fours.comp
    prove/measure.comp prove/play_bones.comp
    study/compare_rotations.comp)
