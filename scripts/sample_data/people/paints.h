// What the people are coloured with. Each paint is a ramp of tones in the palette, and has one small texture
// that runs through that ramp, so a vertex picks its own light or shadow and a subpalette recolours it.
#pragma once

#include "scripts/sample_data/writer/image.h"

typedef enum {
    NO_PAINT,
    // Chosen by the player.
    SKIN,
    HAIR,
    IRIS,
    GLOW, // the last is the eye colour, shining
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
    PAINT_COUNT
} paint;

// Tone 0 is deep shadow, 1 the plain colour, and this the brightest highlight.
#define BRIGHTEST 1.4f

enum { PALETTE_SIZE = 2048, MOST_PALETTES = 96, DYE_RANGE = 64 };

typedef struct {
    archive *portal;
    uint32_t surfaces[PAINT_COUNT], textures[PAINT_COUNT];
    uint32_t palettes[MOST_PALETTES][PALETTE_SIZE];
    uint32_t
        palettes_used[PAINT_COUNT]; // sets for different paints share palettes, as their ranges never meet
} studio;

enum { BASE_PALETTE = 0x04008000 };

void studio_open(studio *s, archive *portal); // `s` starts zeroed
void studio_close(studio *s);                 // writes the palettes

uint16_t palette_index(paint p, float tone);
uint16_t first_palette_index(paint p);

typedef struct {
    uint32_t palest, darkest, lips, marking, eye_white; // 0xRRGGBB
} complexion;

// All but the last return a PalSet that runs from light to dark; the last returns a Palette.
uint32_t skin_colours(studio *s, const complexion *c);
uint32_t hair_colours(studio *s, uint32_t colour);
uint32_t dye_colours(studio *s, uint32_t colour, uint32_t trim); // for any of the four garments
uint32_t eye_colour(studio *s, uint32_t colour);

uint32_t texture_keep(archive *portal, image *picture); // a SurfaceTexture of that one image

// `glow` runs from 0, lit by the scene, to 1, shown just as it was painted.
uint32_t surface_keep(archive *portal, uint32_t texture, float glow);
