#pragma once

void atomic_add(float *, float);
