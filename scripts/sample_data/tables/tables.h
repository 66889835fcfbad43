// The sample set's rules and words. Each function adds its files to the container it is given.
#pragma once

#include "scripts/sample_data/writer/archive.h"

enum { MASTER_ENUM_MAP = 0x25000000 };

void tables_add_chargen(archive *portal); // with the people that it offers
void tables_add_skills(archive *portal);  // and the vitals
void tables_add_contracts(archive *portal);
void tables_add_taboo(archive *portal);
void tables_add_experience(archive *portal);
void tables_add_spells(archive *portal);
void tables_add_enum_maps(archive *portal);
void tables_add_creation_texts(archive *language);
