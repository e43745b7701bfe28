#include "baker/cook/depfile.h"

#include "baker/cook/paths.h"
#include "formats/manifest.h"

#include <algorithm>

namespace wingbeat {
namespace {

namespace fs = std::filesystem;

/// Never a file, so whatever depends on it is always handed to the baker, which goes by content.
constexpr const char* always = "wingbeat-always-check";

/// Make takes these for its own syntax, in ways that cannot be escaped for Ninja too.
constexpr std::string_view make_syntax = "%;=|:\\";

/// Ninja ends a name at these, and Make expands some.
constexpr std::string_view splits_names = "*?[]\"'&<>^`";

bool holds_any(const fs::path& path, std::string_view letters) {
    const std::string text = to_generic_utf8(path.relative_path());
    return std::any_of(text.begin(), text.end(), [&](char letter) {
        return static_cast<unsigned char>(letter) < ' ' || letters.find(letter) != std::string_view::npos;
    });
}

/// Make also takes a leading ~ for a home folder, and a(b) for a member of an archive.
bool is_awkward(const fs::path& path) {
    const std::string text = to_generic_utf8(path.lexically_normal());
    std::error_code problem;
    return holds_any(path, make_syntax) || holds_any(path, splits_names) || text.starts_with('~') ||
           (text.ends_with(')') && !fs::is_directory(path, problem));
}

/// Without the "." parts, which Make would take for another file. A ".." may follow a link, so it stays.
std::string escaped(const fs::path& path) {
    fs::path plain;
    for (const fs::path& part : path)
        if (part != "." && !part.empty())
            plain /= part;
    std::string text;
    for (const char letter : to_generic_utf8(plain)) {
        if (letter == ' ' || letter == '#')
            text += '\\';
        else if (letter == '$')
            text += '$';
        text += letter;
    }
    // Make takes a(b) for a member of an archive. Downloads leave many a folder with such a name.
    if (std::error_code problem; text.ends_with(')') && fs::is_directory(path, problem))
        text += "/.";
    return text.empty() ? "." : text;
}

struct Rules {
    std::map<std::string, std::set<std::string>> needs;
    std::vector<std::string> targets; ///< In order: Ninja expects its first output first.
    std::vector<std::string> warnings;
};

void add_asset(Rules& rules, const fs::path& target, const fs::path& recipe, const Cooked& result) {
    if (holds_any(target, make_syntax))
        fail(Fault::output, "a depfile cannot name the target '{}'. Choose a path without any of {}", to_utf8(target),
             make_syntax);
    const auto [rule, is_new] = rules.needs.try_emplace(escaped(target));
    if (is_new)
        rules.targets.push_back(rule->first);
    if (is_new && is_awkward(target))
        rules.warnings.push_back(fmt::format("Make or Ninja may take the depfile's target '{}' for another file, and "
                                             "miss a change. Choose a path without any of {}",
                                             to_utf8(target), splits_names));
    if (result.error)
        rule->second.insert(always);
    std::vector<fs::path> inputs = result.inputs;
    inputs.insert(inputs.end(), result.watched.begin(), result.watched.end());
    if (!recipe.empty())
        inputs.push_back(recipe);
    // A target that stands for many bakes is stale once one of them is gone.
    if (const fs::path manifest = result.output / manifest_file; manifest != target)
        inputs.push_back(manifest);
    for (const fs::path& input : inputs) {
        const bool awkward = is_awkward(input);
        if (awkward)
            rules.warnings.push_back(fmt::format("A depfile cannot name '{}', so every build will check its asset. "
                                                 "Rename it without any of {}{}, a leading ~ or a closing )",
                                                 to_utf8(input), make_syntax, splits_names));
        rule->second.insert(awkward ? always : escaped(input));
    }
}

void write_with_folders(const fs::path& file, std::string_view text) {
    std::error_code problem; // write_file explains it.
    fs::create_directories(file.parent_path(), problem);
    write_file(file, as_bytes(text));
}

void touch(const fs::path& target) {
    std::error_code problem;
    if (!fs::exists(target, problem))
        write_with_folders(target, {});
    fs::last_write_time(target, fs::file_time_type::clock::now(), problem);
    if (problem)
        fail(Fault::output, "cannot touch '{}': {}. Give --depfile-target a writable file.", to_utf8(target),
             problem.message());
}

} // namespace

std::vector<std::string> write_depfile(const fs::path& depfile, const fs::path& target, const fs::path& recipe,
                                       const std::vector<Cooked>& results) {
    Rules rules;
    for (const Cooked& result : results)
        add_asset(rules, target.empty() ? result.output / manifest_file : target, recipe, result);

    std::string text;
    std::set<std::string> inputs;
    for (const std::string& name : rules.targets) {
        text += name + ":";
        for (const std::string& input : rules.needs[name]) {
            text += " \\\n  " + input;
            inputs.insert(input);
        }
        text += "\n";
    }
    // With these empty rules, Make bakes again when an input is deleted, rather than stopping.
    for (const std::string& input : inputs)
        text += input + ":\n";
    write_with_folders(depfile, text);
    if (!target.empty() && !overall_error(results))
        touch(target);
    return rules.warnings;
}

} // namespace wingbeat
