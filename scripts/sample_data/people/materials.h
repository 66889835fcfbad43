// What the people are coloured with. Each material is a ramp of tones in the palette, and has one small
// texture that runs through that ramp, so a vertex picks its own light or shadow and a subpalette recolours
// it.
#pragma once

#include "scripts/sample_data/writer/image.h"

typedef enum {
    NO_MATERIAL,
    // Chosen by the player.
    SKIN,
    HAIR,
    IRIS,
    GLOW, // the eye colour, self-lit
    HAT,
    HAT_TRIM,
    SHIRT,
    SHIRT_TRIM,
    TROUSERS,
    TROUSERS_TRIM,
    SHOES,
    SHOES_TRIM,
    // Always the same.
    LEATHER,
    GOLD,
    STEEL,
    IRON,
    LINEN,
    IVORY,
    STRAW,
    // For faces. Tone 0 is plain skin and 1 the full colour, except that the white of the eye starts from
    // ink.
    LIPS,
    INK,
    MARKING,
    WHITE,
    MATERIAL_COUNT
} material;

// Tone 0 is deep shadow, 1 the plain colour, and this the brightest highlight.
#define BRIGHTEST 1.4f

enum { PALETTE_SIZE = 2048, MAX_PALETTES = 96, DYE_RANGE = 64 };

// The materials' files and palettes, and the container that the people are written to.
typedef struct {
    archive *portal;
    uint32_t surfaces[MATERIAL_COUNT], textures[MATERIAL_COUNT];
    uint32_t palettes[MAX_PALETTES][PALETTE_SIZE];
    // Different materials share palettes, since their ranges do not overlap.
    uint32_t palettes_used[MATERIAL_COUNT];
} material_set;

enum { BASE_PALETTE = 0x04008000 };

void materials_open(material_set *materials, archive *portal); // `materials` starts zeroed
void materials_close(material_set *materials);                 // writes the palettes

uint16_t materials_palette_index(material m, float tone);
uint16_t materials_first_palette_index(material m);

typedef struct {
    uint32_t palest, darkest, lips, marking, eye_white; // 0xRRGGBB
} complexion;

// All but the last return a PalSet that runs from light to dark; the last returns a Palette.
uint32_t materials_add_skin(material_set *materials, const complexion *c);
uint32_t materials_add_hair(material_set *materials, uint32_t color);
uint32_t materials_add_dye(material_set *materials, uint32_t color,
                           uint32_t trim); // for any of the four garments
uint32_t materials_add_eyes(material_set *materials, uint32_t color);
