#pragma once

#include_next <mesh/mesh.h>

namespace mesh {
int perimeter(Shape);
}
