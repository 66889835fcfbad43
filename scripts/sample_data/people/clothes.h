// The wardrobe that every people with a human frame shares.
#pragma once

#include "scripts/sample_data/people/figure.h"

typedef struct {
    uint32_t setup;
    sex sex;
} wearer;

// Makes the garments and their ClothingTables. Fills `lists` with the end of a gender's record in the
// creation table: the four lists of gear, then the colours allowed.
void clothes_write(material_set *materials, const wearer *wearers, size_t count, buffer *lists);
