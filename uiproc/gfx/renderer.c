// The canvas: a picture that lasts from frame to frame, so that only damage is repainted.
#include "uiproc/gfx/renderer.h"

#include <stdlib.h>
#include <sys/param.h>

#include "uiproc/gfx/stage.h"
#include "uiproc/gfx/swapchain.h"

#include "canvas_frag.h"
#include "canvas_multisampled_frag.h"
#include "canvas_vert.h"

// A frame uses only the textures under its damage, so the rest of the screen's count as spare.
enum { SPARE_TEXTURE_BYTES = 24 << 20 };

// The stage's samples are averaged as they are shown. A resolve attachment would take a pass of its own, and
// lavapipe compiles that anew at every start, for 60 ms.
enum { PAINT_OPAQUE_SAMPLES = PAINT_KINDS, PAINT_ROUNDED_SAMPLES };

static const pass_variant PAINTS[PASS_MAX_VARIANTS] = {
    [PAINT_FILL] = {SPIRV(canvas_frag), PAINT_FILL},
    [PAINT_WASH] = {SPIRV(canvas_frag), PAINT_WASH, .blended = true},
    [PAINT_SHAPE] = {SPIRV(canvas_frag), PAINT_SHAPE, .blended = true},
    [PAINT_IMAGE] = {SPIRV(canvas_frag), PAINT_IMAGE, .blended = true},
    [PAINT_OPAQUE_IMAGE] = {SPIRV(canvas_frag), PAINT_OPAQUE_IMAGE},
    [PAINT_ROUNDED_IMAGE] = {SPIRV(canvas_frag), PAINT_ROUNDED_IMAGE, .blended = true},
    [PAINT_OPAQUE_SAMPLES] = {SPIRV(canvas_multisampled_frag), PAINT_OPAQUE_IMAGE},
    [PAINT_ROUNDED_SAMPLES] = {SPIRV(canvas_multisampled_frag), PAINT_ROUNDED_IMAGE, .blended = true},
};

struct renderer {
    gpu gpu;
    swapchain window;
    texture_binder binder;
    texture_cache textures;
    pass canvas;
    stage stage;
    damage_tracker tracker;
    draw_mesh mesh;
};

static void open_canvas(renderer *r) {
    static const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(mesh_vertex, at)},
        {1, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(mesh_vertex, look.fill)},
        {2, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(mesh_vertex, look.fill_bottom)},
        {3, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(mesh_vertex, look.border)},
        {4, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(mesh_vertex, look.shadow)},
        {5, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(mesh_vertex, look.half_width)},
        {6, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(mesh_vertex, look.shadow_blur)},
    };
    pass_open(&r->canvas, &r->binder,
              &(pass_desc){.vertex_shader = SPIRV(canvas_vert),
                           .variants = PAINTS,
                           .vertex_size = sizeof(mesh_vertex),
                           .attributes = attributes,
                           .attribute_count = COUNT_OF(attributes),
                           .push_size = sizeof(point),
                           .samples = VK_SAMPLE_COUNT_1_BIT});
}

static bool start_device(renderer *r, failure *why) {
    static const paint_kind on_every_screen[] = {PAINT_FILL, PAINT_SHAPE, PAINT_IMAGE};
    if (!gpu_start(&r->gpu, r->window.surface, why)) return false;
    if (r->binder.gpu) return true;
    binder_open(&r->binder, &r->gpu);
    r->textures = (texture_cache){.binder = &r->binder, .spare_bytes = SPARE_TEXTURE_BYTES};
    open_canvas(r);
    stage_open(&r->stage, &r->binder);
    for (size_t i = 0; r->gpu.for_window && i < COUNT_OF(on_every_screen); i++)
        pass_pipeline(&r->canvas, on_every_screen[i]);
    return true;
}

// With only one device, there is no need to wait for the window before choosing it.
renderer *renderer_load(bool for_window, failure *why) {
    renderer *r = memory_allocate(1, sizeof *r);
    if (gpu_load(&r->gpu, for_window, why) && (r->gpu.device_count > 1 || start_device(r, why))) return r;
    renderer_close(r);
    return NULL;
}

bool renderer_start(renderer *r, struct GLFWwindow *window, failure *why) {
    return (!window || swapchain_open(&r->window, &r->gpu, window, why)) && start_device(r, why);
}

void renderer_close(renderer *r) {
    if (!r) return;
    gpu_finish(&r->gpu);
    swapchain_close(&r->window);
    stage_close(&r->stage);
    pass_close(&r->canvas);
    cache_clear(&r->textures);
    if (r->binder.gpu) binder_close(&r->binder);
    gpu_close(&r->gpu);
    damage_tracker_free(&r->tracker);
    mesh_free(&r->mesh);
    free(r);
}

const char *renderer_device_name(const renderer *r) { return r->gpu.properties.deviceName; }

uint32_t renderer_max_side(const renderer *r) {
    const VkPhysicalDeviceLimits *limits = &r->gpu.properties.limits;
    return MIN(MIN(limits->maxFramebufferWidth, limits->maxFramebufferHeight), limits->maxImageDimension2D);
}

static rect shifted(rect r, float x, float y) { return (rect){r.x + x, r.y + y, r.w, r.h}; }

// Adds what changed in the figure to the damage, and draws as much of it as the damage then takes in.
static void draw_figure_on_stage(renderer *r, const draw_list *list, const scene *figure, rect canvas,
                                 damage *damaged) {
    const draw_item *item = draw_find_figure(list);
    rect area = rect_snap(item->area, list->scale), changed = stage_plan(&r->stage, figure), needed = {0};
    rect visible = rect_intersect(rect_intersect(area, rect_snap(item->clip, list->scale)), canvas);
    rect all = {0, 0, (float)figure->width, (float)figure->height};
    bool stretched = area.w != all.w || area.h != all.h;
    if (!rect_is_empty(changed))
        damage_add(damaged, stretched ? visible : rect_intersect(shifted(changed, area.x, area.y), visible));
    for (size_t i = 0; i < damaged->count; i++)
        needed = rect_union(needed, rect_intersect(damaged->items[i], visible));
    if (!rect_is_empty(needed)) needed = stretched ? all : shifted(needed, -area.x, -area.y);
    stage_draw(&r->stage, figure, needed);
}

static bool shows_figure(const mesh_batch *batch) {
    return batch->paint >= PAINT_IMAGE && !batch->image && !batch->glyphs;
}

static VkDescriptorSet texture_of(renderer *r, const mesh_batch *batch) {
    if (batch->image) return cache_image(&r->textures, batch->image, batch->sample);
    if (batch->glyphs) return cache_glyphs(&r->textures, batch->glyphs);
    return shows_figure(batch) ? r->stage.current->picture : r->binder.blank;
}

static uint32_t variant_of(const renderer *r, const mesh_batch *batch) {
    if (!shows_figure(batch) || r->stage.current != &r->stage.smooth) return batch->paint;
    return batch->paint == PAINT_OPAQUE_IMAGE ? PAINT_OPAQUE_SAMPLES : PAINT_ROUNDED_SAMPLES;
}

static void draw_mesh_on_canvas(renderer *r, rect area) {
    const draw_mesh *mesh = &r->mesh;
    gpu_scratch vertices = gpu_take_scratch(&r->gpu, mesh->vertices.size);
    memcpy(vertices.data, mesh->vertices.data, mesh->vertices.size);
    VkDescriptorSet *textures = memory_allocate(mesh->count, sizeof(VkDescriptorSet));
    for (size_t i = 0; i < mesh->count; i++) textures[i] = texture_of(r, &mesh->items[i]);
    cache_end_frame(&r->textures);

    pass_begin(&r->canvas, area, vertices);
    pass_push(&r->canvas, &(point){(float)r->canvas.picture.width, (float)r->canvas.picture.height});
    for (size_t i = 0; i < mesh->count; i++) {
        const mesh_batch *batch = &mesh->items[i];
        pass_scissor(&r->canvas, batch->scissor);
        pass_draw(&r->canvas, variant_of(r, batch), textures[i], batch->first, batch->count);
    }
    pass_end(&r->canvas);
    free(textures);
}

bool renderer_paint(renderer *r, const draw_list *list, const scene *figure, uint32_t width,
                    uint32_t height) {
    gpu_submit(&r->gpu, VK_NULL_HANDLE, VK_NULL_HANDLE); // a frame that was neither shown nor read
    rect all = {0, 0, (float)width, (float)height}, area = {0};
    damage damaged = damage_since_last(&r->tracker, list, width, height);
    if (figure)
        draw_figure_on_stage(r, list, figure, all, &damaged);
    else
        stage_clear(&r->stage);
    if (damaged.count) {
        pass_resize(&r->canvas, width, height);
        mesh_build(&r->mesh, list, &damaged);
        for (size_t i = 0; i < damaged.count; i++) area = rect_union(area, damaged.items[i]);
        draw_mesh_on_canvas(r, area);
    }
    return damaged.count > 0;
}

seconds renderer_next_change(const renderer *r) { return stage_next_change(&r->stage); }

bool renderer_present(renderer *r) { return swapchain_present(&r->window, &r->canvas.picture); }

uint8_t *renderer_read(renderer *r) {
    const uint8_t *bgra = gpu_image_read(&r->gpu, &r->canvas.picture);
    size_t size = (size_t)r->canvas.picture.width * r->canvas.picture.height * 4;
    uint8_t *rgba = memory_resize(NULL, size, 1);
    for (size_t i = 0; i < size; i += 4)
        memcpy(&rgba[i], (uint8_t[]){bgra[i + 2], bgra[i + 1], bgra[i], 255}, 4);
    return rgba;
}
