#include "uiproc/map/canvas.h"

#include "common/base/memory.h"

map_canvas canvas_new(const map_camera *camera, int width, int height, float ratio,
                      const atomic_bool *abandoned) {
    map_canvas c = {
        .width = width, .height = height, .ratio = ratio, .camera = *camera, .abandoned = abandoned};
    c.view = map_projection_of(camera, canvas_area(&c), ratio);
    c.image = memory_allocate(1, sizeof *c.image + 4 * (size_t)width * (size_t)height);
    *c.image = (draw_image){.serial = draw_image_next_serial(),
                            .width = (uint32_t)width,
                            .height = (uint32_t)height,
                            .opaque = true};
    return c;
}

void canvas_fill(map_canvas *c, color fill, float opacity) {
    size_t count = (size_t)c->width * (size_t)c->height;
    if (opacity < 1) {
        for (size_t i = 0; i < count; i++) canvas_blend(c, i, rgb_of(fill), opacity);
        return;
    }
    const uint8_t bytes[4] = {(uint8_t)(fill >> 24), (uint8_t)(fill >> 16), (uint8_t)(fill >> 8), 255};
    for (size_t i = 0; i < count; i++) memcpy(c->image->rgba + 4 * i, bytes, sizeof bytes);
}

canvas_range canvas_range_around(const map_canvas *c, point a, point b, float margin) {
    float width = (float)c->width, height = (float)c->height;
    return (canvas_range){.x0 = (int)canvas_clamp((a.x < b.x ? a.x : b.x) - margin, 0, width),
                          .y0 = (int)canvas_clamp((a.y < b.y ? a.y : b.y) - margin, 0, height),
                          .x1 = (int)canvas_clamp((a.x > b.x ? a.x : b.x) + margin + 1, 0, width),
                          .y1 = (int)canvas_clamp((a.y > b.y ? a.y : b.y) + margin + 1, 0, height)};
}

void canvas_disc(map_canvas *c, point center, float radius, map_rgb fill, float opacity) {
    canvas_range r = canvas_range_around(c, center, center, radius + 1);
    for (int y = r.y0; y < r.y1; y++) {
        for (int x = r.x0; x < r.x1; x++) {
            float right = (float)x + 0.5f - center.x, down = (float)y + 0.5f - center.y;
            float covered = canvas_unit(radius + 0.5f - sqrtf(right * right + down * down));
            if (covered > 0) canvas_blend(c, (size_t)y * c->width + x, fill, covered * opacity);
        }
    }
}

float canvas_hatch(const map_canvas *c, world_vec at) {
    const double period = 6.0 * c->ratio;
    double along = (at.x - at.y + MAP_WORLD_METRES) * M_SQRT1_2 / c->view.scale;
    along -= period * (double)(int64_t)(along / period);
    return canvas_stripe((float)along, (float)period, 1.3f * c->ratio);
}
