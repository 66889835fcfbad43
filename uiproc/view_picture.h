// The world in 3D as a PNG, made with no display: from a given eye, or as the running instance's player sees
// it.
#pragma once

#include "uiproc/options.h"

bool view_picture_save(const options *given, failure *why);
