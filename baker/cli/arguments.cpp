#include "baker/cli/arguments.h"

#include "baker/cli/trial_import.h"
#include "baker/cli/values.h"
#include "formats/error.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

namespace wingbeat::cli {
namespace {

using Text = const std::string&;

/// An option whose value is given to `read` as text, once for each time it appears.
CLI::Option* option(CLI::App& app, Text name, Text shape, Text help, const std::function<void(Text)>& read) {
    const auto read_all = [name, read](const CLI::results_t& values) {
        try {
            std::for_each(values.begin(), values.end(), read);
        } catch (const Error& error) {
            fail(Fault::usage, "{}: {}", name, error.what());
        }
        return true;
    };
    return app.add_option(name, read_all, help)->option_text(shape);
}

CLI::Option* repeatable(CLI::Option* added) {
    return added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

/// An option that takes one of `words`, the first by default, in the order of `Choice`'s values.
template <typename Choice>
void word_option(CLI::App& app, Text name, const std::vector<std::string>& words, Text help, Choice& choice) {
    option(app, name, fmt::format("{}", fmt::join(words, "|")), fmt::format("{} [{}]", help, words.front()),
           [words, &choice](Text text) { choice = static_cast<Choice>(parse_word(text, words)); });
}

CLI::Option* path_option(CLI::App& app, Text name, Text shape, Text help, std::filesystem::path& path) {
    return option(app, name, shape, help,
                  [&path](Text text) {
                      if (text.empty())
                          fail(Fault::usage, "the path is empty. Name a file or folder.");
                      path = from_utf8(text);
                  })
        ->required();
}

void clip_option(CLI::App& app, std::string& clip) {
    option(app, "--clip", "C", "A name, or an index from 0 [0]", [&clip](Text text) { clip = text; });
}

void timing_options(CLI::App& app, Timing& timing, Text default_shutter) {
    clip_option(app, timing.clip);
    option(app, "--beat-rate", "N", "Plays the clip at this many beats or turns a second [as authored]",
           [&](Text text) { timing.beat_rate = parse_number(text, 0.001, 10000); });
    option(app, "--fps", "N", "The camera's frame rate [60]",
           [&](Text text) { timing.fps = parse_number(text, 0.1, 1000); });
    option(app, "--shutter", "SECONDS",
           fmt::format("How long it is open [{}; half a frame with --beat-rate or --fps]", default_shutter),
           [&](Text text) { timing.shutter = parse_number(text, 0, 1e4); });
}

void table_option(CLI::App& app, const OptionRow& row, const std::function<void(Text)>& read) {
    CLI::Option* added = option(app, "--" + row.name, row.shape, row.help, read);
    if (repeats(row))
        repeatable(added);
}

void motion_options(CLI::App& app, MotionOptions& motion) {
    for (const char* name : {"anim", "range", "root-motion"}) {
        const OptionRow& row = find_option(name);
        table_option(app, row, [&](Text text) {
            Asset asset{.motion = motion};
            row.read(asset, text);
            motion = asset.motion;
        });
    }
}

void picture_options(CLI::App& app, Shot& shot) {
    option(app, "--size", "N", fmt::format("Pixels a side [{}]", shot.size),
           [&](Text text) { shot.size = parse_count(text, 1, 2048); });
    option(app, "--samples", "N", fmt::format("Samples a pixel; 1 takes its centre [{}]", shot.samples),
           [&](Text text) { shot.samples = parse_count(text, 1, 256); });
}

void cooking_options(CLI::App& app, BakeCommand& command) {
    if (command.kind == Kind::ribbons)
        path_option(app, "RECIPE", " ", "A .toml file with guides", command.subject);
    else
        path_option(app, "MODEL", " ", "An FBX, glTF, glb or COLLADA file, or a .toml recipe", command.subject);
    path_option(app, "-o,--output", "DIR", "The bake's folder, whose bake is replaced; or a recipe's top-level output",
                command.output)
        ->required(false);
    for (const OptionRow& row : option_table())
        if (row.name != "kind" && applies(row, command.kind))
            table_option(app, row, [&](Text text) { add_setting(command.flags, row, text); });
    app.add_flag("--force", command.force, "Bakes even what is up to date");
    app.add_flag("--json", command.json, "Prints a report as JSON, and nothing else");
    path_option(app, "--depfile", "FILE", "Lists the files read, for Make or Ninja", command.depfile)->required(false);
    path_option(app, "--depfile-target", "FILE", "The depfile's one target, touched on success [each bake.json]",
                command.depfile_target)
        ->required(false)
        ->needs("--depfile");
}

void add_wind(CLI::App& app, BakeCommand& command) {
    cooking_options(app, command);
    app.get_option("--clip")->description("Bakes this authored sway instead of the hierarchy; repeatable");
    app.footer("Examples:\n"
               "  wingbeat wind oak.glb -o out\n"
               "  wingbeat wind grass.fbx -o out --form colours --strongest 0.5\n"
               "  wingbeat wind oak.glb -o out --stiffness 2,1,1,0.8 --export pivot-painter");
}

void add_ribbons(CLI::App& app, BakeCommand& command) {
    cooking_options(app, command);
    app.footer(
        "A recipe takes these options as keys, then model = \"FILE\" if a body wears the ribbons, and then guides:\n"
        "  [[guide]]\n"
        "  points = [[0, 0, 0], [0.5, 0.6, -0.2], [1.4, 0.8, -0.3]]\n"
        "  [[guide]]\n"
        "  bones = [\"Shoulder_L\", \"Wrist_L\"]\n"
        "A guide may also set attach, strands, segments, width, spread, facing, colour, fill and mirror.\n\n"
        "Examples:\n"
        "  wingbeat ribbons angel.toml -o out\n"
        "  wingbeat ribbons angel.toml -o out --colour cfe6ff --bloom-colour 3c78ff --gravity 0,0.5,0");
}

void add_bake(CLI::App& app, BakeCommand& command) {
    cooking_options(app, command);
    app.footer("Examples:\n"
               "  wingbeat bake hummingbird.fbx -o out\n"
               "  wingbeat bake eagle.glb -o out --clip Flying --max-error 1mm --blur Wing.L,Wing.R\n"
               "  wingbeat bake birds.toml -o cooked --json");
}

void add_pose(CLI::App& app, PoseCommand& command) {
    path_option(app, "MODEL_OR_DIR", " ", "A model, or a bake", command.subject);
    path_option(app, "-o,--output", "FILE.obj", "Gets one object for each time", command.output);
    repeatable(option(app, "--clip", "C", "A name, or an index from 0 [0]",
                      [&](Text text) { command.clips.push_back(text); }));
    motion_options(app, command.motion);
    option(app, "--time", "T[,T...]", "Seconds from the clip's start, clamped to the clip [0]", [&](Text text) {
        command.times.clear();
        for (const std::string& time : split_list(text))
            command.times.push_back(parse_number(time, -1e12, 1e12));
    });
    app.footer("Example:\n  wingbeat pose out --clip hover --time 0,0.25,0.5 -o poses.obj");
}

void add_render(CLI::App& app, RenderCommand& command) {
    Shot& shot = command.shot;
    path_option(app, "DIR", " ", "A bake", command.bake);
    path_option(app, "-o,--output", "FILE.png", "The picture; a name such as wing-###.png gives one file a frame",
                command.output);
    option(app, "--time", "T", "Seconds from the clip's start, at the middle of the shutter [0]",
           [&](Text text) { shot.time = parse_number(text, -1e9, 1e9); });
    timing_options(app, command.timing, "0");
    option(app, "--frames", "N", "More than one makes an animated PNG, or a sequence [1]",
           [&](Text text) { command.frames = parse_count(text, 1, 10000); });
    option(app, "--tier", "TIER,...|all",
           fmt::format("{}; several make a contact sheet [auto]", fmt::join(tier_names, ", ")), [&](Text text) {
               command.tiers.clear();
               for (const std::string& name :
                    split_list(text == "all" ? "reference,auto,sharp,smear,volume,cards" : text))
                   command.tiers.push_back(static_cast<Tier>(parse_word(name, tier_names)));
           });
    option(app, "--waves", "AMOUNT", "How much the cards shimmer, from 0 to 1 [0]",
           [&](Text text) { shot.waves = static_cast<float>(parse_number(text, 0, 1)); });
    option(app, "--wind", "STRENGTH", "For a wind bake, where 1 is a storm [0.6]",
           [&](Text text) { shot.weather.strength = static_cast<float>(parse_number(text, 0, 2)); });
    option(app, "--wind-direction", "X,Y,Z", "The way it blows [1,0,0]", [&](Text text) {
        const glm::vec3 direction = parse_point(text);
        if (glm::length(direction) == 0)
            fail(Fault::usage, "it has no length. For no wind, give --wind 0.");
        shot.weather.direction = glm::normalize(direction);
    });
    option(app, "--velocity", "X,Y,Z", "Of the instance, in m/s, for ribbons to lag behind [0,0,0]",
           [&](Text text) { shot.velocity = parse_point(text); });
    word_option(app, "--show", {"colour", "flow", "velocity", "normal"}, "What to draw on the surface", shot.show);
    option(app, "--eye", "X,Y,Z", "Where the camera is, in metres [front right, framing the model]",
           [&](Text text) { command.eye = parse_point(text); });
    option(app, "--target", "X,Y,Z", "What it looks at [the model's middle]",
           [&](Text text) { command.target = parse_point(text); });
    option(app, "--ortho", "HEIGHT", "Orthographic, this many metres high [perspective, 30 degrees]",
           [&](Text text) { shot.camera.ortho_height = static_cast<float>(parse_number(text, 1e-6, 1e9)); });
    picture_options(app, shot);
    option(app, "--background", "none|COLOUR", "Hex digits or a name; with none, alpha is coverage [1b242e]",
           [&](Text text) { command.background = parse_colour(text); });
    app.footer("Examples:\n"
               "  wingbeat render out -o wing.png --shutter 1.07\n"
               "  wingbeat render out -o tiers.png --beat-rate 50 --tier all\n"
               "  wingbeat render out -o flight.png --beat-rate 50 --frames 30 --tier sharp,auto\n"
               "  wingbeat render out -o flow.png --show flow --eye=0,0.3,0.1 --target=0,0,0");
}

void add_view(CLI::App& app, ViewCommand& command) {
    path_option(app, "DIR", " ", "A bake, or a folder of wind bakes to show as a grove", command.bake);
    path_option(app, "-o,--output", "FILE.html", "The page [view.html in DIR]", command.output)->required(false);
    app.add_flag_callback(
        "--open", [&] { command.open = true; }, "Opens it in the browser [asks, on a terminal]");
    app.add_flag_callback(
           "--no-open", [&] { command.open = false; }, "Neither opens it nor asks")
        ->excludes("--open");
    app.footer("Example:\n  wingbeat view out --open");
}

void add_flipbook(CLI::App& app, FlipbookCommand& command) {
    Flipbook& book = command.book;
    path_option(app, "DIR", " ", "A bake", command.bake);
    path_option(app, "-o,--output", "FILE.png", "The atlas; its layout goes in FILE.flipbook.json", command.output);
    timing_options(app, command.timing, "one beat");
    option(app, "--views", "N", "Views around the model [8]",
           [&](Text text) { book.views = parse_count(text, 1, 64); });
    option(app, "--rings", "N", "Rings of views from below to above; one is level [1]",
           [&](Text text) { book.rings = parse_count(text, 1, 16); });
    option(app, "--frames", "N", "Frames over the clip [8]",
           [&](Text text) { book.frames = parse_count(text, 1, 1024); });
    picture_options(app, command.shot);
    app.footer("Example:\n  wingbeat flipbook out -o sprites.png --views 16 --rings 3 --frames 4");
}

void add_info(CLI::App& app, InfoCommand& command) {
    path_option(app, "MODEL_OR_DIR", " ", "A model, or a bake", command.subject);
    app.add_flag("--json", command.json, "Prints JSON");
    option(app, "--clip", "C", "The take that --range cuts [the only one]", [&](Text text) { command.clips = {text}; });
    motion_options(app, command.motion);
    app.footer("Example:\n  wingbeat info hummingbird.fbx");
}

void add_shaders(CLI::App& app, ShadersCommand& command) {
    path_option(app, "-o,--output", "DIR", "Gets the library and the engine's adapter", command.output);
    word_option(app, "--engine", {engine_names.begin(), engine_names.end()}, "gltf is GLSL, HLSL and three.js",
                command.engine);
    app.footer("Example:\n  wingbeat shaders --engine unity -o Assets/Wingbeat");
}

void add_verify(CLI::App& app, VerifyCommand& command) {
    path_option(app, "DIR", " ", "A bake", command.bake);
    path_option(app, "MODEL", " ", "The model that it was made from", command.model);
    option(app, "--heat-map", "FILE.png", "Draws each clip's worst moment, coloured by error",
           [&](Text text) { command.heat_map = from_utf8(text); });
    app.add_flag("--json", command.json, "Prints JSON");
    option(app, "--clip", "C", "The take that --range cuts [the only one]", [&](Text text) { command.clips = {text}; });
    motion_options(app, command.motion);
    app.footer("Give the same --anim, --range and --root-motion as to the bake.\n\n"
               "Example:\n  wingbeat verify out hummingbird.fbx --heat-map error.png");
}

} // namespace

Command parse_arguments(const std::vector<std::string>& arguments, std::string& device) {
    if (arguments.size() > 1 && arguments[0] == trial_word)
        return TrialCommand{{arguments.begin() + 1, arguments.end()}};

    CLI::App app("Bakes animated models into vertex animation textures, flowmaps and camera-true motion blur.",
                 "wingbeat");
    app.get_formatter()->column_width(34);
    app.require_subcommand(0, 1);
    app.allow_windows_style_options(false);
    app.set_version_flag("--version", "wingbeat " WINGBEAT_VERSION);
    const auto device_option = [&](CLI::App& owner) {
        option(owner, "--device", "INDEX|NAME", "From 'wingbeat devices' [the best]",
               [&](Text text) { device = text; });
    };
    device_option(app);

    Command chosen;
    const auto subcommand = [&](Text name, Text help, auto& command, auto add_options) {
        CLI::App& added = *app.add_subcommand(name, help);
        add_options(added, command);
        device_option(added);
        added.callback([&chosen, &command] { chosen = command; });
    };
    BakeCommand bake, wind{.kind = Kind::wind}, ribbons{.kind = Kind::ribbons};
    PoseCommand pose;
    RenderCommand render;
    ViewCommand view;
    FlipbookCommand flipbook;
    InfoCommand info;
    ShadersCommand shaders;
    VerifyCommand verify;
    subcommand("bake", "Bakes a model into a folder", bake, add_bake);
    subcommand("wind", "Bakes a tree, or grass, to move in the wind", wind, add_wind);
    subcommand("ribbons", "Bakes glowing wings of flowing strands", ribbons, add_ribbons);
    subcommand("render", "Draws a bake with the runtime shaders", render, add_render);
    subcommand("view", "Writes a web page that plays a bake", view, add_view);
    subcommand("flipbook", "Draws a blurred bake into a sprite atlas", flipbook, add_flipbook);
    subcommand("pose", "Writes the vertices of a model or a bake at given times", pose, add_pose);
    subcommand("info", "Describes a model or a bake", info, add_info);
    subcommand("verify", "Measures a bake against its model", verify, add_verify);
    subcommand("shaders", "Writes the runtime shaders for an engine", shaders, add_shaders);
    app.add_subcommand("devices", "Lists the Vulkan devices, best first")->callback([&] { chosen = DevicesCommand(); });
    app.footer("Examples:\n"
               "  wingbeat bake hummingbird.fbx -o out\n"
               "  wingbeat render out -o wing.png --shutter 1.07\n\n"
               "Exit codes: 0 done, 1 a quality or size limit missed, 2 usage, 3 bad input, 4 device, 5 output,\n"
               "130 interrupted.");

    try {
        app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::CallForHelp&) {
        return ShowText{app.help()};
    } catch (const CLI::CallForVersion& version) {
        return ShowText{fmt::format("{}\n", version.what())};
    } catch (const CLI::ParseError& problem) {
        const std::vector<CLI::App*> used = app.get_subcommands();
        fail(Fault::usage, "{}. See 'wingbeat {}--help'.", problem.what(),
             used.empty() ? "" : used[0]->get_name() + " ");
    }
    if (app.get_subcommands().empty())
        fail(Fault::usage, "no command was given.\n\n{}", app.help());
    return chosen;
}

} // namespace wingbeat::cli
