// The picture behind the screens before the world: hills at dusk, and a portal.
#include "common/base/random.h"
#include "uiproc/skin/modern.h"

static const float HORIZON = 0.72f; // of the way down

static float random_between(rng *r, float low, float high) { return low + (high - low) * (float)rng_unit(r); }

static color sky_at(float down) {
    return color_mix(color_mix(COLOR_NIGHT, COLOR_DUSK, down * 1.4f), COLOR_EMBER, powf(down * 1.12f, 4));
}

static void paint_sky(draw_list *list, rect area, rng *r) {
    enum { BANDS = 8, STARS = 90 };
    float dusk = area.h * 0.5f, horizon = area.h * HORIZON;
    for (int band = 0; band < BANDS; band++) {
        float from = (float)band / BANDS, to = (float)(band + 1) / BANDS, top = roundf(horizon * from);
        draw_box(list, (rect){area.x, area.y + top, area.w, roundf(horizon * to) - top},
                 (box_style){.fill = sky_at(from), .fill_bottom = sky_at(to)});
    }
    for (int i = 0; i < STARS; i++) {
        float across = random_between(r, 0, 1), down = random_between(r, 0, 1),
              size = random_between(r, 0.6f, 1.3f);
        bool behind_title = across < 0.62f && down < 0.45f;
        if (behind_title) continue;
        draw_circle(list, (point){area.x + across * area.w, area.y + down * dusk}, size,
                    (box_style){.fill = color_fade(COLOR_TEXT, 0.85f - 0.7f * down)});
    }
    // Dereth has two moons.
    point moon = {area.x + area.w * 0.8f, area.y + area.h * 0.2f};
    draw_circle(list, moon, 26,
                (box_style){.fill = COLOR_TEXT,
                            .fill_bottom = COLOR_GOLD,
                            .shadow = color_fade(COLOR_GOLD, 0.3f),
                            .shadow_blur = 30});
    draw_circle(list, (point){moon.x + 58, moon.y + 50}, 9,
                (box_style){.fill = COLOR_BAD, .fill_bottom = COLOR_EMBER});
}

// A row of peaks standing on `foot`, and the level ground from there down to `end`.
static void paint_ridge(draw_list *list, rect area, rng *r, float foot, float end, float height,
                        color shade) {
    for (float x = area.x - height; x < area.x + area.w + height;) {
        float rise = height * random_between(r, 0.45f, 1), half_width = rise * random_between(r, 1.6f, 2.6f),
              base = foot + 2;
        point peak[] = {{x - half_width, base},
                        {x - half_width * 0.2f, base - rise * 0.88f},
                        {x, base - rise},
                        {x + half_width * 0.45f, base - rise * 0.66f},
                        {x + half_width, base}};
        draw_polygon(list, peak, COUNT_OF(peak), shade);
        x += fmaxf(half_width * random_between(r, 0.8f, 1.3f), 1);
    }
    draw_rect(list, (rect){area.x, foot, area.w, end - foot + 1}, shade);
}

static void paint_fir(draw_list *list, point foot, float height, color shade) {
    for (int tier = 0; tier < 3; tier++) {
        float base = foot.y - height * 0.24f * (float)tier,
              half_width = height * (0.26f - 0.055f * (float)tier);
        point bough[] = {
            {foot.x - half_width, base}, {foot.x, base - height * 0.52f}, {foot.x + half_width, base}};
        draw_polygon(list, bough, COUNT_OF(bough), shade);
    }
}

// A swirl of sparks around a glow.
static void paint_portal(draw_list *list, point center, float radius, rng *r) {
    enum { ARMS = 3, SPARKS = 22 };
    color glow = color_fade(COLOR_ARCANE, 0.5f), core = color_mix(COLOR_ARCANE, COLOR_WHITE, 0.75f);
    draw_circle(list, center, radius * 0.5f,
                (box_style){.fill = color_fade(glow, 0.6f), .shadow = glow, .shadow_blur = 1.6f * radius});
    draw_circle(list, center, radius * 0.1f,
                (box_style){.fill = core, .shadow = COLOR_ARCANE, .shadow_blur = radius * 0.7f});
    for (int i = 0; i < ARMS * SPARKS; i++) {
        float out = 0.15f + 0.85f * (float)(i % SPARKS) / SPARKS + random_between(r, -0.04f, 0.04f);
        float angle = 2 * (float)M_PI * (float)(i % ARMS) / ARMS + 4.6f * out;
        point at = {center.x + cosf(angle) * out * radius * 0.8f, center.y + sinf(angle) * out * radius};
        draw_circle(list, at, radius * random_between(r, 0.025f, 0.06f) * (1.3f - out * 0.6f),
                    (box_style){.fill = color_mix(core, glow, out * out)});
    }
}

void modern_paint_landscape(draw_list *list, rect area, font_library *fonts, const void *unused) {
    enum { SEED = 21, FIRS = 26 };
    (void)fonts;
    (void)unused;
    rng r = {SEED};
    float far = area.y + roundf(area.h * HORIZON), middle = area.y + area.h * 0.79f,
          near = area.y + area.h * 0.88f;
    draw_push_clip(list, area);
    paint_sky(list, area, &r);
    paint_ridge(list, area, &r, far, middle, area.h * 0.17f, color_mix(COLOR_DUSK, COLOR_EMBER, 0.22f));
    paint_ridge(list, area, &r, middle, near, area.h * 0.12f, color_mix(COLOR_DUSK, COLOR_WELL, 0.25f));
    float radius = area.h * 0.07f;
    paint_portal(list, (point){area.x + area.w * 0.58f, near - radius * 1.3f}, radius, &(rng){SEED});
    paint_ridge(list, area, &r, near, area.y + area.h, area.h * 0.03f, COLOR_WELL);
    for (int i = 0; i < FIRS; i++) {
        float across = random_between(&r, 0, 1), from_portal = fabsf(across - 0.58f),
              height = random_between(&r, 0.6f, 1);
        if (from_portal < 0.12f) continue;
        paint_fir(list, (point){area.x + across * area.w, near + 2},
                  area.h * height * (0.05f + from_portal * 0.25f), COLOR_WELL);
    }
    draw_pop_clip(list);
}
