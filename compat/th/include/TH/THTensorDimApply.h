#include "TH.h"
