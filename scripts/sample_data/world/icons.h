// The icons of items and spells.
#pragma once

#include "scripts/sample_data/writer/archive.h"

void icons_add(archive *portal); // under the ids of sites.h
