// Drawing a scene.
#include "uiproc/gfx/stage.h"

#include <stdlib.h>

#include "stage_frag.h"
#include "stage_vert.h"

// What a software device can smooth within a frame. New looks leave it half the time.
static const float MOST_PIXELS_SMOOTHED = 150000;
static const seconds SETTLING_TIME = 0.1;

void stage_open(stage *s, texture_binder *binder) {
    *s = (stage){.binder = binder,
                 .may_hurry = binder->gpu->for_window && gpu_is_software(binder->gpu),
                 .textures = {.binder = binder, .mipmapped = true}};
}

seconds stage_next_change(const stage *s) { return s->current == &s->rough ? s->rough_until : NEVER; }

static void open_pass(pass *p, const texture_binder *binder, VkSampleCountFlagBits samples) {
    static const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(scene_vertex, position)},
        {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(scene_vertex, normal)},
        {2, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(scene_vertex, uv)},
    };
    static const pass_variant passes[SCENE_PASSES] = {
        {SPIRV(stage_frag), SCENE_OPAQUE},
        {SPIRV(stage_frag), SCENE_CUTOUT},
        {SPIRV(stage_frag), SCENE_BLENDED, .blended = true},
    };
    pass_open(p, binder,
              &(pass_desc){.vertex_shader = SPIRV(stage_vert),
                           .variants = passes,
                           .vertex_size = sizeof(scene_vertex),
                           .attributes = attributes,
                           .attribute_count = COUNT_OF(attributes),
                           .push_size = sizeof(scene_shading),
                           .solid = true,
                           .samples = samples});
}

static stage_target *pick_target(stage *s, const scene *shown) {
    if (!s->may_hurry) return &s->smooth;
    seconds now = clock_now();
    float most = shown->new_looks ? MOST_PIXELS_SMOOTHED / 2 : MOST_PIXELS_SMOOTHED;
    if (shown->changed.w * shown->changed.h > most) s->rough_until = now + SETTLING_TIME;
    return now < s->rough_until ? &s->rough : &s->smooth;
}

rect stage_plan(stage *s, const scene *shown) {
    stage_target *target = s->current = pick_target(s, shown);
    // Every device can take four samples.
    if (!target->pass.gpu)
        open_pass(&target->pass, s->binder,
                  target == &s->smooth ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT);
    rect all = {0, 0, (float)shown->width, (float)shown->height};
    s->unsmoothed = rect_intersect(rect_union(s->unsmoothed, shown->changed), all);
    if (pass_resize(&target->pass, shown->width, shown->height)) {
        binder_release(s->binder, &target->picture);
        target->picture = binder_bind(s->binder, &target->pass.picture, SAMPLE_NEAREST);
        s->unsmoothed = all;
    }
    return target == &s->smooth ? s->unsmoothed : shown->changed;
}

static bool touches(const scene_batch *batch, rect area) {
    return !rect_is_empty(rect_intersect(batch->pixels, area));
}

// A figure is small enough to send with each frame, which leaves no meshes to keep track of.
static gpu_scratch send_vertices(gpu *g, const scene *shown, rect area) {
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
static VkDescriptorSet *send_textures(texture_cache *cache, const scene *shown, rect area) {
    VkDescriptorSet *textures = memory_allocate(shown->count, sizeof(VkDescriptorSet));
    for (size_t i = 0; i < shown->count; i++) {
        const scene_batch *batch = &shown->items[i];
        if (touches(batch, area))
            textures[i] = cache_image(cache, batch->texture, batch->wraps ? SAMPLE_REPEATING : SAMPLE_SMOOTH);
        else
            cache_keep(cache, batch->texture);
    }
    cache_end_frame(cache);
    return textures;
}

void stage_draw(stage *s, const scene *shown, rect needed) {
    bool smooth = s->current == &s->smooth;
    rect area = smooth ? s->unsmoothed : needed;
    s->unsmoothed = smooth ? (rect){0} : rect_union(s->unsmoothed, needed);
    if (rect_is_empty(area)) return;

    gpu_scratch vertices = send_vertices(s->binder->gpu, shown, area);
    VkDescriptorSet *textures = send_textures(&s->textures, shown, area);
    pass *p = &s->current->pass;
    pass_begin(p, area, vertices);
    for (uint32_t i = 0, first = 0; i < shown->count; i++) {
        const scene_batch *batch = &shown->items[i];
        if (!touches(batch, area)) continue;
        pass_push(p, &batch->shading);
        pass_draw(p, batch->pass, textures[i], first, batch->vertex_count);
        first += batch->vertex_count;
    }
    pass_end(p);
    gpu_image_use(s->binder->gpu, &p->picture, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    gpu_submit_early(s->binder->gpu);
    free(textures);
}

static void clear_target(stage *s, stage_target *target) {
    if (!target->picture) return;
    binder_release(s->binder, &target->picture);
    pass_free_attachments(&target->pass);
}

void stage_clear(stage *s) {
    if (!s->current) return;
    gpu_finish(s->binder->gpu);
    clear_target(s, &s->smooth);
    clear_target(s, &s->rough);
    cache_clear(&s->textures);
    s->current = NULL;
}

void stage_close(stage *s) {
    stage_clear(s);
    pass_close(&s->smooth.pass);
    pass_close(&s->rough.pass);
}
