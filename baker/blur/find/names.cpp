#include "baker/blur/find/names.h"

#include <algorithm>
#include <string>

namespace wingbeat {
namespace {

/// In lower case, with a space around each word. Words end at digits, at punctuation and before capitals.
std::string spaced(std::string_view name) {
    const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
    const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
    std::string words = " ";
    for (std::size_t i = 0; i < name.size(); ++i) {
        const char c = name[i];
        if (is_upper(c) && i > 0 && (is_lower(name[i - 1]) || (i + 1 < name.size() && is_lower(name[i + 1]))))
            words += ' ';
        const bool is_ascii = static_cast<unsigned char>(c) < 128;
        words += is_upper(c) ? static_cast<char>(c - 'A' + 'a') : (is_lower(c) || !is_ascii ? c : ' ');
    }
    return words + ' ';
}

/// Whether any of a list, parted by bars, is in the words.
bool has_any(const std::string& words, std::string_view list) {
    for (std::size_t start = 0; start < list.size();) {
        const std::size_t end = std::min(list.find('|', start), list.size());
        if (words.find(list.substr(start, end - start)) != std::string::npos)
            return true;
        start = end + 1;
    }
    return false;
}

} // namespace

Meaning meaning_of(std::string_view name) {
    // A space stands for the edge of a word, which keeps "finger" and "rear" out. Arms and hands say nothing, as birds
    // are often rigged with them.
    const std::string words = spaced(name);
    return {
        .wing = (has_any(words, "wing") && !has_any(words, "swing|owing|awing")) ||
                has_any(words, "lügel|fluegel|flugel| aile | ailes | ala | alas | asa | asas |vleugel|skrzyd|"
                               "kanat|kryl|рыло|рыль|翼|翅|羽|날개"),
        .rotor = has_any(words, "rotor|propel|helice|élice| prop | fan | blades |turbine|windmill|винт|桨|プロペラ"),
        .other_part = has_any(words, "leg |legs |thigh| shin | calf |knee|foot|feet| toe| paw|hoof|tail| fin |"
                                     " fins |flipper|fluke|head|neck| jaw|mouth|beak|tongue| ear | ears | eye|"
                                     "antenn|hair| cape |tentacle|leaf|leaves|branch|wheel|tyre| tire| gear|"
                                     "door| lid "),
        .flight = has_any(
            words, " fly | flying |flight| flap| hover|flutter|bird| bee | wasp | moth | bat |dragon|terfly |eagle"),
        .water = has_any(words, "swim|fish |shark|whale|dolphin|manta|stingray|turtle| koi ")};
}

} // namespace wingbeat
