// A made-up library that has dropped its old names. Its shim brings them back.
#pragma once

#include <mesh/version.h>

#if __cplusplus < 201703L
#error Mesh needs C++17
#endif

#define MESH_REQUIRE(Condition) mesh::require(Condition, #Condition)

namespace mesh {

struct Shape {
  int vertex_count() const;
  int nverts() const;
#ifdef MESH_WITH_OLD_MEMBERS
  int nfaces() const;
#endif
  int face_count() const;
};

void require(bool Holds, const char *Text);
int area(Shape);
int volume(Shape), content(Shape);
int refine(Shape), subdivide(Shape);
int centre(Shape), centroid(Shape);

} // namespace mesh
