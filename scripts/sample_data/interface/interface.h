// The sample set's screens for the retail skin: retail's ids and geometry, with art and fonts of our own.
#pragma once

#include "scripts/sample_data/writer/archive.h"

void add_layouts(archive *portal, archive *language); // with their captions and the master property table
void add_art(archive *portal);
void add_paintings(archive *portal);

// Fails when the machine has no font to draw the glyphs from.
bool add_fonts(archive *portal, failure *why);
