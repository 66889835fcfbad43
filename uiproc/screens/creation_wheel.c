// The colour wheel: nine swatches, the disc and the shade slider (0x0047D850, 0x0047DA90).
#include <stdlib.h>

#include "common/dat/enums.h"
#include "common/dat/image.h"
#include "uiproc/screens/controller/present.h"
#include "uiproc/screens/creation.h"
#include "uiproc/skin/modern_creation.h"

// Retail's pictures, in the enum map of interface assets.
enum { ART_SWATCH = 0x1000000D, ART_DISC = 0x1000000E, ART_UNUSED = 0x1000000F, ART_PLAIN_DISC = 0x10000010 };

enum { RAMP_STEPS = 48 };

// One of those pictures, with its black pixels recoloured. NULL when the game data lacks it.
static draw_image *load_art(dat_set *data, uint32_t which, dat_argb recolor) {
    dat_pixels pixels;
    if (!dat_image_decode(data, dat_id_by_enum(data, which, DAT_GROUP_ASSETS), (dat_image_options){0},
                          &pixels, NULL))
        return NULL;
    for (uint8_t *p = pixels.rgba; p < pixels.rgba + (size_t)pixels.width * pixels.height * 4; p += 4)
        if (!p[0] && !p[1] && !p[2]) memcpy(p, (uint8_t[]){recolor >> 16, recolor >> 8, recolor}, 3);
    draw_image *image = draw_image_new(pixels.width, pixels.height, pixels.rgba);
    free(pixels.rgba);
    return image;
}

void creation_free_wheel_art(wheel_art *art) {
    free(art->unused);
    free(art->disc);
    free(art->plain_disc);
    for (int i = 0; i < WHEEL_SWATCHES; i++) free(art->swatches[i]);
}

static void load_wheel_art(wheel_art *art, dat_set *data) {
    if (art->loaded) return;
    art->loaded = true;
    art->unused = load_art(data, ART_UNUSED, 0);
    art->disc = load_art(data, ART_DISC, 0);
    art->plain_disc = load_art(data, ART_PLAIN_DISC, 0);
}

// Without the art, the layout's own picture stays, over a fill of the colour.
static void show_swatch_art(const creation_view *v, element *swatch, int spot, bool used, dat_argb shown) {
    wheel_art *art = &v->screen->art;
    if (used && (art->colors[spot] != shown || !art->swatches[spot])) {
        free(art->swatches[spot]);
        art->swatches[spot] = load_art(v->rules.data, ART_SWATCH, shown);
        art->colors[spot] = shown;
    }
    const draw_image *picture = used ? art->swatches[spot] : art->unused;
    widget_set_picture(swatch, picture, 0);
    widget_set_fill(swatch, picture ? 0 : creation_color_of(shown));
}

// A list longer than the wheel is shown nine at a time.
static void run_swatches(const creation_view *v, element *wheel, const spin_row *row) {
    bool uses_art = v->f->features->wheel_art;
    appearance_spin spin = v->creation->spin;
    int32_t first = row->color > 0 ? row->color - row->color % WHEEL_SWATCHES : 0;
    for (int spot = 0; spot < WHEEL_SWATCHES; spot++) {
        element *swatch = frame_find(v->f, wheel, WHEEL_FIRST_SWATCH + spot);
        int32_t position = first + spot;
        bool used = position < row->colors;
        dat_argb shown = used ? draft_swatch(&v->rules, v->draft, spin, position) : 0;
        if (uses_art)
            show_swatch_art(v, swatch, spot, used, shown);
        else
            widget_set_fill(swatch, creation_color_of(shown));
        // A colour that the game data has no swatch for is shown by its number.
        widget_set_text(swatch, used && !shown ? arena_format(v->f->memory, "%d", position + 1) : "");
        widget_set_enabled(swatch, used);
        widget_set_visible(frame_find(v->f, wheel, WHEEL_FIRST_MARKER + spot), position == row->color);
        if (used && widget_clicked(swatch))
            frame_send(v->f, command_of(pick_color, .spin = spin, .position = position));
    }
    int32_t left = row->colors - first;
    if (!uses_art) modern_wheel_spread(wheel, left < WHEEL_SWATCHES ? left : WHEEL_SWATCHES);
    element *more = frame_find(v->f, wheel, WHEEL_MORE);
    widget_set_visible(more, row->colors > WHEEL_SWATCHES);
    int32_t next = first + WHEEL_SWATCHES < row->colors ? first + WHEEL_SWATCHES : 0;
    if (widget_clicked(more)) frame_send(v->f, command_of(pick_color, .spin = spin, .position = next));
}

static void paint_ramp(draw_list *list, rect area, font_library *fonts, const void *data) {
    (void)fonts;
    const color *steps = data;
    for (int start = 0, end; start < RAMP_STEPS; start = end) {
        for (end = start; end < RAMP_STEPS && steps[end] == steps[start];) end++;
        draw_push_clip(list, (rect){area.x + area.w * start / RAMP_STEPS, area.y,
                                    area.w * (end - start) / RAMP_STEPS, area.h});
        draw_box(list, area, (box_style){.fill = steps[start], .radius = RADIUS_CONTROL});
        draw_pop_clip(list);
    }
}

static void show_ramp(const creation_view *v, element *ramp) {
    color *steps = arena_take(v->f->memory, RAMP_STEPS, sizeof *steps);
    for (int i = 0; i < RAMP_STEPS; i++)
        steps[i] = creation_color_of(
            draft_shade_swatch(&v->rules, v->draft, v->creation->spin, (i + 0.5) / RAMP_STEPS));
    widget_set_painter(ramp, paint_ramp, steps);
}

static void run_shade(const creation_view *v, element *wheel, const spin_row *row) {
    element *slider = frame_find(v->f, wheel, WHEEL_SHADE);
    widget_set_visible(slider, row->shaded);
    widget_set_visible(frame_find(v->f, wheel, WHEEL_SHADING), row->shaded && row->colors);
    if (widget_slid(slider))
        frame_send(v->f, command_of(set_shade, .spin = v->creation->spin, .shade = widget_value(slider)));
    else if (v->f->settled)
        widget_set_value(slider, row->shade);
}

static const char *color_note(const creation_view *v, const spin_row *row) {
    if (row->colors > 1) return arena_format(v->f->memory, "Colour %d of %d", row->color + 1, row->colors);
    return !row->colors ? "" : row->shaded ? "One colour, in many shades" : "One colour";
}

void creation_run_color_wheel(const creation_view *v, element *page) {
    appearance_spin spin = v->creation->spin;
    spin_row row = draft_spin(&v->rules, v->draft, spin);
    element *wheel = frame_find(v->f, page, APPEARANCE_WHEEL), *disc = frame_find(v->f, wheel, WHEEL_DISC);
    if (!v->f->features->wheel_art) {
        show_ramp(v, frame_find(v->f, wheel, WHEEL_RAMP));
        widget_set_fill(disc, creation_color_of(draft_shade_swatch(&v->rules, v->draft, spin, row.shade)));
    } else {
        wheel_art *art = &v->screen->art;
        load_wheel_art(art, v->rules.data);
        color tint = row.shaded ? creation_color_of(draft_swatch(&v->rules, v->draft, spin, row.color)) : 0;
        widget_set_picture(disc, tint ? art->disc : art->plain_disc, tint);
    }
    run_swatches(v, wheel, &row);
    run_shade(v, wheel, &row);

    appearance_spin colored = spin == SPIN_NOSE || spin == SPIN_MOUTH ? SPIN_SKIN : spin;
    widget_set_text(frame_find(v->f, wheel, WHEEL_TITLE),
                    creation_spin_caption(&v->rules, v->draft->appearance.heritage, colored, v->f->memory));
    widget_set_text(frame_find(v->f, wheel, WHEEL_NOTE), color_note(v, &row));
    widget_set_visible(frame_find(v->f, wheel, WHEEL_RING), row.colors);
    present_empty_state(frame_find(v->f, wheel, WHEEL_NONE), !row.colors,
                        row.style == NO_STYLE
                            ? "Nothing is worn. Choose a style with the arrows, and its dyes appear here."
                            : "This style takes no dye.");
}
