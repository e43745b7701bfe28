#include "benchmark/cases.h"

#include "benchmark/models.h"
#include "tests/foliage/plants.h"

namespace wingbeat::benchmark {

std::vector<Case> all_cases() {
    const auto tree = [](bool welded) {
        return [=] { return test::tree({.children = {40, 25, 29}, .welded = welded, .sides = 6, .rings = 44}).scene; };
    };
    const auto flier = [](int vertices, int bones) { return [=] { return wings(vertices, bones, 8, 3); }; };
    const auto long_clips = [] {
        Scene scene = wings(200, 8, 200, 61.3);
        for (const double beats : {83.7, 101.1, 127.9})
            scene.clips.push_back(wings(200, 8, 200, beats).clips[0]);
        return scene;
    };
    const auto dense = [](const char* fps, const char* substeps) {
        return Settings{
            {"mode", {"dense"}}, {"fps", {fps}}, {"substeps", {substeps}}, {"blur", {"off"}}, {"flow", {"off"}}};
    };
    return {{"creature", "a default bake of 2,000 vertices, blur included", [] { return wings(2000, 16, 1, 1); }},
            {"draft", "the same, as a draft", [] { return wings(2000, 16, 1, 1); }, {{"draft", {"on"}}}},
            {"long", "200 vertices in four clips of 200 s, with no blur", long_clips, {{"blur", {"off"}}}},
            {"dense", "50,000 vertices and 64 bones, to 240 plain frames", flier(50000, 64), dense("30", "1")},
            {"base", "the same, proved at 2 sub-steps", flier(50000, 64), dense("30", "2")},
            {"vertices", "base with ten times the vertices", flier(500000, 64), dense("30", "2")},
            {"frames", "base with ten times the frames", flier(50000, 64), dense("300", "2")},
            {"substeps", "base with ten times the sub-steps", flier(50000, 64), dense("30", "20")},
            {"tree", "wind: 502,000 vertices and 30,041 elements", tree(false), kind_setting(Kind::wind)},
            {"welded-tree", "the same, with all the wood in one piece", tree(true), kind_setting(Kind::wind)},
            {"film",
             "500,000 vertices, 256 bones and 240 plain frames at 16 sub-steps, with blur and flow",
             flier(500000, 256),
             {{"mode", {"dense"}}, {"fps", {"30"}}, {"substeps", {"16"}}}},
            {"film-search",
             "the same in the smallest encoding",
             flier(500000, 256),
             {{"fps", {"30"}}, {"substeps", {"16"}}}}};
}

} // namespace wingbeat::benchmark
