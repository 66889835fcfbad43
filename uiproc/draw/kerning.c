#include "uiproc/draw/kerning.h"

#include <hb.h>
#include <stdlib.h>

#include "common/base/memory.h"

// No two pairs of ASCII characters share a place in the cache. Any other pair replaces what was in its place.
enum { ASCII_CODES = 128, CACHED_PAIRS = ASCII_CODES * ASCII_CODES };

typedef struct {
    uint32_t left, right;
    float ems;
} kerned_pair;

struct kerning {
    hb_font_t *font;
    hb_buffer_t *buffer;
    kerned_pair pairs[CACHED_PAIRS];
};

kerning *kerning_open(const char *path, int index) {
    kerning *k = memory_allocate(1, sizeof *k);
    hb_blob_t *file = hb_blob_create_from_file(path);
    hb_face_t *face = hb_face_create(file, (unsigned)index);
    k->font = hb_font_create(face);
    k->buffer = hb_buffer_create();
    hb_face_destroy(face);
    hb_blob_destroy(file);
    return k;
}

void kerning_close(kerning *k) {
    if (!k) return;
    hb_buffer_destroy(k->buffer);
    hb_font_destroy(k->font);
    free(k);
}

// Shapes the two alone. Each character is drawn as its own glyph, so those that a font would replace are left
// as they are.
static float shape_pair(kerning *k, uint32_t left, uint32_t right) {
    static const hb_feature_t no_replacing[] = {{HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END},
                                                {HB_TAG('c', 'a', 'l', 't'), 0, 0, HB_FEATURE_GLOBAL_END}};
    hb_codepoint_t first, second;
    if (!hb_font_get_nominal_glyph(k->font, left, &first)) return 0;
    if (!hb_font_get_nominal_glyph(k->font, right, &second)) return 0;
    hb_buffer_clear_contents(k->buffer);
    hb_buffer_add_codepoints(k->buffer, (const hb_codepoint_t[]){left, right}, 2, 0, 2);
    hb_buffer_set_direction(k->buffer, HB_DIRECTION_LTR);
    hb_buffer_set_language(k->buffer, hb_language_from_string("en", -1));
    hb_buffer_guess_segment_properties(k->buffer);
    hb_shape(k->font, k->buffer, no_replacing, COUNT_OF(no_replacing));

    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(k->buffer, &count);
    if (count != 2 || glyphs[0].codepoint != first || glyphs[1].codepoint != second) return 0;
    const hb_glyph_position_t *placed = hb_buffer_get_glyph_positions(k->buffer, NULL);
    if (!placed[1].x_advance) return 0; // a mark, which is moved onto its letter
    hb_position_t units =
        placed[0].x_advance + placed[1].x_offset - hb_font_get_glyph_h_advance(k->font, first);
    return (float)units / (float)hb_face_get_upem(hb_font_get_face(k->font));
}

float kerning_between(kerning *k, uint32_t left, uint32_t right) {
    kerned_pair *pair = &k->pairs[(left * ASCII_CODES + right) % CACHED_PAIRS];
    if (pair->left != left || pair->right != right)
        *pair = (kerned_pair){.left = left, .right = right, .ems = shape_pair(k, left, right)};
    return pair->ems;
}
