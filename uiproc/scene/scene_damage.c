// Which pixels differ between one scene and the next.
#include "uiproc/scene/scene_damage.h"

_Static_assert(sizeof(batch_key) == 20 + sizeof(scene_shading) + sizeof(rect), "keys are compared as bytes");

void scene_damage_add(scene_damage *t, const scene_batch *batch, uint64_t mesh) {
    batch_key key = {.mesh = mesh,
                     .texture = batch->texture->serial,
                     .pass = batch->pass,
                     .shading = batch->shading,
                     .pixels = batch->pixels};
    vector_push(&t->now, key);
}

// Most batches keep their index from one scene to the next, so the search starts at `from`.
static bool has_key(const batch_keys *keys, const void *wanted, size_t from) {
    for (size_t i = from; i < from + keys->count; i++) {
        const void *key = &keys->items[i % keys->count];
        if (memcmp(key, wanted, sizeof(batch_key)) == 0) return true;
    }
    return false;
}

static rect add_unmatched(rect changed, const batch_keys *keys, const batch_keys *others) {
    for (size_t i = 0; i < keys->count; i++) {
        const batch_key *key = &keys->items[i];
        if (!rect_covers(changed, key->pixels) && !has_key(others, key, i))
            changed = rect_union(changed, key->pixels);
    }
    return changed;
}

rect scene_damage_finish(scene_damage *t) {
    rect changed = add_unmatched((rect){0}, &t->now, &t->before);
    changed = add_unmatched(changed, &t->before, &t->now);
    *t = (scene_damage){.before = t->now, .now = t->before};
    t->now.count = 0;
    return changed;
}

void scene_damage_free(scene_damage *t) {
    vector_free(&t->before);
    vector_free(&t->now);
}
