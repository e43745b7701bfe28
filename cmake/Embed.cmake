# wingbeat_embed(TARGET NAME FOLDER FILE...) embeds files as `wingbeat::embedded::NAME`, declared in "NAME.embedded.h":
# an array of {path within FOLDER, contents}. This file is also the script that writes that header.
if(CMAKE_SCRIPT_MODE_FILE)
    set(text "#pragma once\n#include <string_view>\n#include <utility>\nnamespace wingbeat::embedded {\n")
    set(entries "")
    set(number 0)
    string(REPLACE "|" ";" FILES "${FILES}")
    foreach(file IN LISTS FILES)
        file(READ ${FOLDER}/${file} hex HEX)
        # Characters rather than a string, whose length MSVC limits.
        string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters "${hex}")
        string(APPEND text "inline constexpr char ${NAME}_${number}[] = {${characters}0};\n")
        string(APPEND entries "{\"${file}\", {${NAME}_${number}, sizeof ${NAME}_${number} - 1}},\n")
        math(EXPR number "${number} + 1")
    endforeach()
    file(WRITE ${OUTPUT}
        "${text}inline constexpr std::pair<std::string_view, std::string_view> ${NAME}[] = {\n${entries}};\n}\n")
    return()
endif()

function(wingbeat_embed target name folder)
    set(header ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.embedded.h)
    # Relative, since Windows limits a command to 8,191 characters.
    set(files "")
    foreach(file IN LISTS ARGN)
        cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${folder})
        list(APPEND files ${file})
    endforeach()
    list(JOIN files "|" files)
    add_custom_command(
        OUTPUT ${header}
        COMMAND ${CMAKE_COMMAND} -D NAME=${name} -D FOLDER=${folder} -D FILES=${files} -D OUTPUT=${header}
                -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        VERBATIM)
    target_sources(${target} PRIVATE ${header})
    target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
