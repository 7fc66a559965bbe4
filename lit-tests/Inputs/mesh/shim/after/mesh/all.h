#pragma once

#include <mesh/mesh.h>
