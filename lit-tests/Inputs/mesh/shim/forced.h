#pragma once

#define MESH_ASSERT(Condition) MESH_REQUIRE(Condition)
// No rule knows this one.
#define MESH_EPSILON 1
