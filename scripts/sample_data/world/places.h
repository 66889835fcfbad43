// The sample world.
#pragma once

#include "scripts/sample_data/writer/archive.h"

// Adds its models, textures and Region to `portal`, and its land and cells to `cells`.
void places_add(archive *portal, archive *cells);
