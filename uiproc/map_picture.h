// A map as a PNG, made with no display: of a place, of the world, or of the running instance's session.
#pragma once

#include "uiproc/options.h"

bool map_picture_save(const options *given, failure *why);
