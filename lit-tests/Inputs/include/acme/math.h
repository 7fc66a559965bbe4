#pragma once

int ceil_div(int, int);
