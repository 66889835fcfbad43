// The sample set's screens for the retail skin: retail's ids and geometry, with art and fonts of our own.
#pragma once

#include "scripts/sample_data/writer/archive.h"

void interface_add_layouts(archive *portal,
                           archive *language); // with their captions and the master property table
void interface_add_control_art(archive *portal);
void interface_add_illustrations(archive *portal);

// Fails when the machine has no font to draw the glyphs from.
bool interface_add_fonts(archive *portal, failure *why);
