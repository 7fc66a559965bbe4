#pragma once

#define MESH_VERSION_MAJOR 3 // The shim brings back version 2.
#define MESH_VERSION_MINOR (1)
