#include "uiproc/scene/composer.h"

// A hash of everything that decides how a piece looks, and where it shows.
typedef struct piece_mark {
    uint64_t hash;
    rect pixels;
} piece_mark;

typedef struct {
    scene_pass pass;
    float depth;
    uint32_t piece, batch;
} ranked_piece;

scene_piece composer_piece(const scene_mesh *mesh, const material *m, bool wraps) {
    return (scene_piece){.batch = {.mesh = mesh,
                                   .index_count = mesh->index_count,
                                   .texture = m->texture,
                                   .wraps = wraps,
                                   .pass = m->pass},
                         .instance = {.uv_scale = 1,
                                      .diffuse = m->diffuse,
                                      .luminosity = m->luminosity,
                                      .opacity = m->opacity,
                                      .alpha_cutoff = m->alpha_cutoff,
                                      .occlusion = m->occlusion}};
}

void composer_place(scene_piece *piece, mat4 to_scene) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++) piece->instance.rows[row][column] = to_scene[column][row];
}

void composer_place_at(scene_piece *piece, vec3 origin) {
    mat4 moved;
    glm_translate_make(moved, origin);
    composer_place(piece, moved);
}

void composer_add(composer *c, const scene_piece *piece) {
    if (piece->batch.index_count && !rect_is_empty(piece->batch.pixels)) vector_push(&c->pieces, *piece);
}

void composer_restart(composer *c) { c->pieces.count = 0; }

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15;
    return hash ^ hash >> 29;
}

static uint64_t mix_words(uint64_t hash, const void *data, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const uint8_t *)data + at, sizeof word);
        hash = mix(hash, word);
    }
    return hash;
}

static uint64_t hash_batch(const scene_batch *b) {
    uint64_t hash = mix(mix(0, b->mesh->serial), b->texture ? b->texture->serial : 0);
    return mix(mix(hash, b->first_index), (uint64_t)b->pass << 1 | b->wraps);
}

static bool binds_the_same(const scene_batch *a, const scene_batch *b) {
    return a->texture == b->texture && a->wraps == b->wraps && a->pass == b->pass && a->pass != SCENE_BLENDED;
}

static bool can_share(const scene_batch *a, const scene_batch *b) {
    return a->mesh == b->mesh && a->first_index == b->first_index && a->index_count == b->index_count &&
           binds_the_same(a, b);
}

static int in_drawing_order(const void *first, const void *second) {
    const ranked_piece *a = first, *b = second;
    if (a->pass != b->pass) return a->pass < b->pass ? -1 : 1;
    if (a->depth != b->depth) return (a->depth < b->depth) == (a->pass != SCENE_BLENDED) ? -1 : 1;
    return a->piece < b->piece ? -1 : 1;
}

// A batch takes its turn from the first of its pieces. `slots` is a hash table of batch numbers, from 1.
static void assign_batches(composer *c, ranked_piece *ranked) {
    size_t slot_count = 2 * c->pieces.count + 1;
    uint32_t *slots = memory_allocate(slot_count, sizeof *slots);
    c->batches.count = 0;
    for (size_t i = 0; i < c->pieces.count; i++) {
        const scene_batch *own = &c->pieces.items[ranked[i].piece].batch;
        size_t at = hash_batch(own) % slot_count;
        while (slots[at] && !can_share(&c->batches.items[slots[at] - 1], own)) at = (at + 1) % slot_count;
        if (!slots[at]) {
            vector_push(&c->batches, *own);
            slots[at] = (uint32_t)c->batches.count;
        }
        ranked[i].batch = slots[at] - 1;
        scene_batch *batch = &c->batches.items[ranked[i].batch];
        batch->instance_count++;
        batch->pixels = rect_union(batch->pixels, own->pixels);
    }
    free(slots);
}

static void gather_instances(composer *c, const ranked_piece *ranked) {
    uint32_t first = 0;
    EACH (scene_batch, batch, c->batches) {
        batch->first_instance = first;
        first += batch->instance_count;
        batch->instance_count = 0;
    }
    c->instances.count = 0;
    scene_instance *instances = vector_extend(&c->instances, c->pieces.count);
    for (size_t i = 0; i < c->pieces.count; i++) {
        scene_batch *batch = &c->batches.items[ranked[i].batch];
        instances[batch->first_instance + batch->instance_count] = c->pieces.items[ranked[i].piece].instance;
        batch->instance_count++;
    }
}

typedef struct {
    scene_batch batch;
    size_t own, first_alike; // its place in the order by depth, and that of the first with its texture
} grouped_batch;

static int by_texture(const void *first, const void *second) {
    const grouped_batch *a = first, *b = second;
    if (a->first_alike != b->first_alike) return a->first_alike < b->first_alike ? -1 : 1;
    return a->own < b->own ? -1 : 1;
}

// A solid batch moves up behind the first that has its texture. lavapipe copies some 30 KB at each change.
static void group_by_texture(composer *c) {
    size_t count = c->batches.count, slot_count = 2 * count + 1;
    grouped_batch *grouped = memory_allocate(count, sizeof *grouped);
    size_t *slots = memory_allocate(slot_count, sizeof *slots);
    for (size_t i = 0; i < count; i++) {
        const scene_batch *own = &c->batches.items[i];
        size_t at = mix(0, own->texture ? own->texture->serial : 0) % slot_count;
        while (slots[at] && !binds_the_same(&c->batches.items[slots[at] - 1], own))
            at = (at + 1) % slot_count;
        if (!slots[at]) slots[at] = i + 1;
        grouped[i] = (grouped_batch){.batch = *own, .own = i, .first_alike = slots[at]};
    }
    qsort(grouped, count, sizeof *grouped, by_texture);
    for (size_t i = 0; i < count; i++) c->batches.items[i] = grouped[i].batch;
    free(slots);
    free(grouped);
}

static void make_batches(composer *c) {
    ranked_piece *ranked = memory_allocate(c->pieces.count, sizeof *ranked);
    for (uint32_t i = 0; i < c->pieces.count; i++)
        ranked[i] = (ranked_piece){
            .pass = c->pieces.items[i].batch.pass, .depth = c->pieces.items[i].depth, .piece = i};
    qsort(ranked, c->pieces.count, sizeof *ranked, in_drawing_order);
    assign_batches(c, ranked);
    gather_instances(c, ranked);
    group_by_texture(c);
    free(ranked);
}

static int by_hash(const void *first, const void *second) {
    const piece_mark *a = first, *b = second;
    return (a->hash > b->hash) - (a->hash < b->hash);
}

static void mark_pieces(composer *c, const scene_setting *setting) {
    piece_marks spare = c->marks_before;
    c->marks_before = c->marks;
    c->marks = spare;
    c->marks.count = 0;
    uint64_t shared = mix_words(0, setting, sizeof *setting);
    piece_mark *marks = vector_extend(&c->marks, c->pieces.count);
    for (size_t i = 0; i < c->pieces.count; i++) {
        const scene_piece *piece = &c->pieces.items[i];
        uint64_t hash =
            mix_words(shared ^ hash_batch(&piece->batch), &piece->instance, sizeof piece->instance);
        marks[i] = (piece_mark){mix_words(hash, &piece->batch.pixels, sizeof(rect)), piece->batch.pixels};
    }
    qsort(marks, c->marks.count, sizeof *marks, by_hash);
}

// Adds the pixels of those marks that the others lack. Both are sorted.
static rect add_unmatched(rect changed, const piece_marks *marks, const piece_marks *others) {
    size_t at = 0;
    EACH (const piece_mark, mark, *marks) {
        while (at < others->count && others->items[at].hash < mark->hash) at++;
        if (at == others->count || others->items[at].hash != mark->hash)
            changed = rect_union(changed, mark->pixels);
    }
    return changed;
}

scene *composer_finish(composer *c, const scene_setting *setting, uint32_t width, uint32_t height) {
    make_batches(c);
    mark_pieces(c, setting);
    rect changed = add_unmatched((rect){0}, &c->marks, &c->marks_before);
    changed = add_unmatched(changed, &c->marks_before, &c->marks);
    composer_restart(c);
    c->scene = (scene){.width = width,
                       .height = height,
                       .changed = rect_intersect(changed, (rect){0, 0, (float)width, (float)height}),
                       .items = c->batches.items,
                       .count = c->batches.count,
                       .instances = c->instances.items,
                       .instance_count = c->instances.count,
                       .setting = *setting,
                       .better_at = NEVER};
    return &c->scene;
}

void composer_free(composer *c) {
    vector_free(&c->pieces);
    vector_free(&c->batches);
    vector_free(&c->instances);
    vector_free(&c->marks);
    vector_free(&c->marks_before);
}
