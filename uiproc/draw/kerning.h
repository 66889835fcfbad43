// How much closer or farther a font sets two characters, as HarfBuzz reads it from the font's tables.
#pragma once

#include <stdint.h>

typedef struct kerning kerning;

// `index` is the face's in its file, as fontconfig gives it. A file that cannot be read kerns nothing.
__attribute__((returns_nonnull)) kerning *kerning_open(const char *path, int index);
void kerning_close(kerning *k); // takes NULL

// In ems; 0 for a character that the font lacks.
float kerning_between(kerning *k, uint32_t left, uint32_t right);
