#pragma once

#include "baker/scene/fbx/records.h"

#include <glm/vec3.hpp>

#include <deque>
#include <string>

// The records seen as FBX means them: objects with properties, joined by connections.
namespace wingbeat::fbx {

struct Object;

struct Link {
    const Object* object = nullptr;
    std::string_view property;  ///< Of the connection's owner; empty if it joins the objects themselves.
    bool from_property = false; ///< A property of the part drives the owner's.
};

struct Object {
    std::size_t index = 0; ///< In the document.
    const Record* record = nullptr;
    const Record* defaults = nullptr; ///< The file's template for this kind.
    std::string_view kind;            ///< Model, Geometry, Deformer...
    std::string_view type;            ///< Mesh, LimbNode, Skin...
    std::string name;
    std::vector<Link> parts;  ///< What is connected to this, in the file's order.
    std::vector<Link> owners; ///< What this is connected to.

    const Record& operator[](std::string_view child_name) const { return (*record)[child_name]; }
};

/// Points into its container, and into itself, so it stays where it is made.
struct Document {
    explicit Document(const Container& source);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    const Container& container;
    std::deque<Object> objects;
    Object settings;
    double ticks_per_second = 0;
};

/// The objects of one kind, and of one type unless that is empty, at the other end of `links`.
std::vector<const Object*> linked(std::span<const Link> links, std::string_view kind, std::string_view type = {});

/// A property's values: the object's own, or else the template's. Empty if neither has it.
std::span<const Value> property(const Object& object, std::string_view name);
double number_property(const Object& object, std::string_view name, double fallback);
glm::dvec3 vector_property(const Object& object, std::string_view name, glm::dvec3 fallback);

/// The values of a `P` record, which follow its name, two type names and flags.
std::span<const Value> property_values(const Record& property);

} // namespace wingbeat::fbx
