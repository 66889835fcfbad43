// The sample set's rules and words. Each function adds its files to the container it is given.
#pragma once

#include "scripts/sample_data/writer/archive.h"

enum { MASTER_ENUM_MAP = 0x25000000 };

void add_chargen(archive *portal); // with the people that it offers
void add_skills(archive *portal);  // and the vitals
void add_contracts(archive *portal);
void add_taboo(archive *portal);
void add_enum_maps(archive *portal);
void add_creation_texts(archive *language);
