// Renders a 3D scene to an offscreen image.
#include "uiproc/gfx/scene_renderer.h"

#include <stdlib.h>

#include "scene_frag.h"
#include "scene_vert.h"

// The pixels that a software device can multisample within a frame; half as many if it also loads new art.
static const float MAX_MULTISAMPLED_PIXELS = 150000;
static const seconds SETTLING_TIME = 0.1;

void scene_renderer_open(scene_renderer *r, texture_binder *binder) {
    *r = (scene_renderer){.binder = binder,
                          .may_skip_multisampling = binder->gpu->for_window && gpu_is_software(binder->gpu),
                          .textures = {.binder = binder, .mipmapped = true}};
}

seconds scene_renderer_next_change(const scene_renderer *r) {
    return r->current == &r->single_sampled ? r->single_sampled_until : NEVER;
}

static void open_pass(pass *p, const texture_binder *binder, VkSampleCountFlagBits samples) {
    static const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(scene_vertex, position)},
        {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(scene_vertex, normal)},
        {2, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(scene_vertex, uv)},
    };
    static const pass_variant passes[SCENE_PASSES] = {
        {SPIRV(scene_frag), SCENE_OPAQUE},
        {SPIRV(scene_frag), SCENE_CUTOUT},
        {SPIRV(scene_frag), SCENE_BLENDED, .blended = true},
    };
    pass_open(p, binder,
              &(pass_desc){.vertex_shader = SPIRV(scene_vert),
                           .variants = passes,
                           .vertex_size = sizeof(scene_vertex),
                           .attributes = attributes,
                           .attribute_count = COUNT_OF(attributes),
                           .push_size = sizeof(scene_shading),
                           .is_3d = true,
                           .samples = samples});
}

static scene_target *pick_target(scene_renderer *r, const scene *shown) {
    if (!r->may_skip_multisampling) return &r->multisampled;
    seconds now = clock_now();
    float most = shown->new_assets ? MAX_MULTISAMPLED_PIXELS / 2 : MAX_MULTISAMPLED_PIXELS;
    if (shown->changed.w * shown->changed.h > most) r->single_sampled_until = now + SETTLING_TIME;
    return now < r->single_sampled_until ? &r->single_sampled : &r->multisampled;
}

rect scene_renderer_prepare(scene_renderer *r, const scene *shown) {
    scene_target *target = pick_target(r, shown);
    r->current = target;
    // Every device can take four samples.
    if (!target->pass.gpu)
        open_pass(&target->pass, r->binder,
                  target == &r->multisampled ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT);
    rect all = {0, 0, (float)shown->width, (float)shown->height};
    r->stale = rect_intersect(rect_union(r->stale, shown->changed), all);
    if (pass_resize(&target->pass, shown->width, shown->height)) {
        texture_binder_release(r->binder, &target->picture);
        target->picture = texture_binder_bind(r->binder, &target->pass.picture, SAMPLE_NEAREST);
        r->stale = all;
    }
    return target == &r->multisampled ? r->stale : shown->changed;
}

static bool touches(const scene_batch *batch, rect area) {
    return !rect_is_empty(rect_intersect(batch->pixels, area));
}

// A figure is small enough to send with each frame, which leaves no meshes to keep track of.
static gpu_scratch upload_vertices(gpu *g, const scene *shown, rect area) {
    size_t count = 0;
    EACH (const scene_batch, batch, *shown) {
        if (touches(batch, area)) count += batch->vertex_count;
    }
    gpu_scratch vertices = gpu_take_scratch(g, count * sizeof(scene_vertex));
    scene_vertex *next = vertices.data;
    EACH (const scene_batch, batch, *shown) {
        if (touches(batch, area)) next = mempcpy(next, batch->vertices, batch->vertex_count * sizeof *next);
    }
    return vertices;
}

// A texture is uploaded when it first shows, and kept for as long as the scene has it.
static VkDescriptorSet *upload_textures(texture_cache *cache, const scene *shown, rect area) {
    VkDescriptorSet *textures = memory_allocate(shown->count, sizeof(VkDescriptorSet));
    for (size_t i = 0; i < shown->count; i++) {
        const scene_batch *batch = &shown->items[i];
        if (touches(batch, area))
            textures[i] =
                texture_cache_image(cache, batch->texture, batch->wraps ? SAMPLE_REPEATING : SAMPLE_SMOOTH);
        else
            texture_cache_touch(cache, batch->texture);
    }
    texture_cache_end_frame(cache);
    return textures;
}

void scene_renderer_draw(scene_renderer *r, const scene *shown, rect needed) {
    bool multisampled = r->current == &r->multisampled;
    rect area = multisampled ? r->stale : needed;
    r->stale = multisampled ? (rect){0} : rect_union(r->stale, needed);
    if (rect_is_empty(area)) return;

    gpu_scratch vertices = upload_vertices(r->binder->gpu, shown, area);
    VkDescriptorSet *textures = upload_textures(&r->textures, shown, area);
    pass *p = &r->current->pass;
    pass_begin(p, area, vertices);
    for (uint32_t i = 0, first = 0; i < shown->count; i++) {
        const scene_batch *batch = &shown->items[i];
        if (!touches(batch, area)) continue;
        pass_push(p, &batch->shading);
        pass_draw(p, batch->pass, textures[i], first, batch->vertex_count);
        first += batch->vertex_count;
    }
    pass_end(p);
    gpu_image_use(r->binder->gpu, &p->picture, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    gpu_submit_early(r->binder->gpu);
    free(textures);
}

static void clear_target(scene_renderer *r, scene_target *target) {
    if (!target->picture) return;
    texture_binder_release(r->binder, &target->picture);
    pass_free_attachments(&target->pass);
}

void scene_renderer_clear(scene_renderer *r) {
    if (!r->current) return;
    gpu_finish(r->binder->gpu);
    clear_target(r, &r->multisampled);
    clear_target(r, &r->single_sampled);
    texture_cache_clear(&r->textures);
    r->current = NULL;
}

void scene_renderer_close(scene_renderer *r) {
    scene_renderer_clear(r);
    pass_close(&r->multisampled.pass);
    pass_close(&r->single_sampled.pass);
}
