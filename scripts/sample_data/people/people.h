// The sample people: bodies, faces, hair, clothes, animations and backdrops for every heritage.
#pragma once

#include "scripts/sample_data/people/heritages.h"
#include "scripts/sample_data/writer/archive.h"

typedef struct people people;

people *people_make(archive *portal);
void people_finish(people *p); // adds the palettes, and frees it

// What the creation table says of a heritage's looks. Heritages count from 1.
uint32_t people_setup(const people *p, uint32_t heritage);
uint32_t people_backdrop(const people *p, uint32_t heritage);
void people_put_genders(people *p, uint32_t heritage, buffer *chargen);
