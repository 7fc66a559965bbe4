version: 1
pack: mesh
external: true
prelude: "#include <mesh/mesh.h>"
message_macros: [MESH_ASSERT, MESH_REQUIRE]
target:
  library: Mesh
  headers: mesh/
  version: {header: mesh/version.h, macros: [MESH_VERSION_MAJOR, MESH_VERSION_MINOR]}
  include: include
  standard: 17
  macros: USES_MESH=7
  shim:
    force_include: shim/forced.h
    before: shim/before
    after: shim/after
    macros: MESH_WITH_OLD_MEMBERS
    off_macros: MESH_WITHOUT_SHIM
rules:
  - {id: assert, macro: MESH_ASSERT, rename: MESH_REQUIRE}
  - {id: all, header: mesh/all.h, rename: mesh/mesh.h}
  - {id: nfaces, method: "mesh::Shape::nfaces", rename: face_count}
  - {id: nverts, method: "mesh::Shape::nverts", rename: vertex_count}
  - {id: perimeter, function: "mesh::perimeter", rename: area, removed: true}
  - {id: centre, function: "mesh::centre", rename: centroid, removed: true}
  - {id: content, function: "mesh::content", rename: volume, since: "3.1"}
  - {id: refine, function: "mesh::refine", rename: subdivide, since: "3.2"}
