#include "baker/scene/fbx/records.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/problems.h"

#include <charconv>
#include <limits>
#include <optional>

namespace wingbeat::fbx {
namespace {

bool is_space(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n' || letter == '\0';
}

std::optional<double> parse_number(std::string_view word) {
    if (word.starts_with('+'))
        word.remove_prefix(1);
    double number = 0;
    const auto [end, problem] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (problem == std::errc::invalid_argument)
        return std::nullopt;
    if (end == word.data() + word.size())
        return number;
    // Windows once printed what is not a number as 1.#INF or -1.#IND.
    return *end == '#' ? std::optional(std::numeric_limits<double>::quiet_NaN()) : std::nullopt;
}

struct AsciiReader {
    std::string_view text;
    std::size_t position = 0;
    std::size_t record_count = 0;
    std::size_t value_count = 0;

    [[noreturn]] void fail_here(std::string_view problem) const {
        const std::string_view before = text.substr(0, position);
        fail_damaged(fmt::format("{} on line {}", problem, std::count(before.begin(), before.end(), '\n') + 1));
    }

    /// The next character that is not space or comment, or 0 at the end.
    char peek() {
        while (position < text.size() && (is_space(text[position]) || text[position] == ';'))
            position = text[position] == ';' ? std::min(text.find('\n', position), text.size()) : position + 1;
        return position < text.size() ? text[position] : '\0';
    }

    bool skip(char expected) {
        const bool found = peek() == expected;
        position += found;
        return found;
    }

    std::string_view read_word() {
        const auto ends_word = [](char letter) {
            return is_space(letter) || letter == ',' || letter == ':' || letter == ';' || letter == '{' ||
                   letter == '}' || letter == '"';
        };
        peek();
        const std::size_t start = position;
        while (position < text.size() && !ends_word(text[position]))
            ++position;
        return text.substr(start, position - start);
    }

    /// Line breaks mean nothing, so only the colon after it tells the next record's name from a value.
    std::optional<Value> read_value() {
        if (skip('"')) {
            const std::size_t start = position;
            const std::size_t end = text.find('"', start);
            if (end == std::string_view::npos)
                fail_here("a string does not end");
            position = end + 1;
            return Value{.is_text = true, .text = text.substr(start, end - start)};
        }
        const std::size_t start = position;
        const std::string_view word = read_word();
        if (word.empty() || peek() == ':') {
            position = start;
            return std::nullopt;
        }
        const std::optional<double> number = parse_number(word);
        if (!number) // A bare letter is a character code, as in the binary form.
            return Value{.is_text = true, .integer = word.size() == 1 ? word[0] : 0, .text = word};
        Value value{.number = *number};
        std::from_chars(word.data(), word.data() + word.size(), value.integer);
        return value;
    }

    /// Reads `*3 { a: 1,2,3 }`, from after the star.
    void read_array(Record& record) {
        read_word();
        if (!skip('{'))
            fail_here("an array does not start");
        if (skip('}'))
            return;
        if (read_word() != "a" || !skip(':'))
            fail_here("an array does not start");
        while (!skip('}')) {
            const std::optional<double> number = parse_number(read_word());
            if (!number)
                fail_here("a number is missing");
            record.array.push_back(*number);
            check_limit(record.array.size(), limits::array_values, "numbers in one array");
            check_limit(++value_count, limits::total_values, "numbers");
            skip(',');
        }
    }

    void read_child(Record& parent, std::size_t depth) {
        check_limit(depth, limits::nesting, "levels of nesting");
        check_limit(++record_count, limits::records, "records");
        Record& record = parent.children.emplace_back(Record{.name = read_word()});
        if (record.name.empty() || !skip(':'))
            fail_here("a record is missing");
        if (skip('*'))
            return read_array(record);
        do {
            check_limit(++value_count, limits::total_values, "numbers");
            if (const std::optional<Value> value = read_value())
                record.values.push_back(*value);
        } while (skip(','));
        if (skip('{'))
            while (!skip('}'))
                read_child(record, depth + 1);
    }
};

} // namespace

Container read_ascii(std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    AsciiReader reader{.text = text, .position = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0};
    Container container{.ascii = true};
    while (reader.peek() != '\0') {
        reader.read_child(container.root, 1);
        // Checked at once, since older versions have a syntax of their own further on.
        if (const Record& version = container.root.children.back()["FBXVersion"]; version.exists()) {
            container.version = version.value().integer;
            check_version(container.version);
        }
    }
    if (container.version == 0)
        fail_damaged("it has no FBX header");
    return container;
}

} // namespace wingbeat::fbx
