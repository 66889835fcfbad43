// EnumIDMap files.
#include "common/dat/enums.h"
