// CAFFE_ENFORCE and its kin, which c10 has kept.
#pragma once

#include <c10/util/Logging.h>
