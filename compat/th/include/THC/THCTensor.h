#include "THC.h"
