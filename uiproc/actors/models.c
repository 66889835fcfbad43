#include "uiproc/actors/models.h"

#include "common/rules/looks.h"

typedef struct shared_model {
    uint64_t digest;
    view_model *model;
    size_t users;
} shared_model;

static shared_model *find(const actor_models *all, uint64_t digest) {
    EACH (shared_model, shared, *all)
        if (shared->digest == digest) return shared;
    return NULL;
}

const view_model *actor_models_take(actor_models *all, world_view *v, const object_looks *looks,
                                    uint64_t digest) {
    shared_model *shared = find(all, digest);
    if (shared) {
        shared->users++;
        return shared->model;
    }
    arena memory = {0};
    figure_desc desc = looks_to_figure(looks, &memory);
    view_model *made = view_model_new(v, &desc);
    arena_free(&memory);
    vector_push(all, (shared_model){.digest = digest, .model = made, .users = 1});
    return made;
}

void actor_models_release(actor_models *all, world_view *v, uint64_t digest) {
    shared_model *shared = find(all, digest);
    if (!shared) return;
    shared->users--;
    if (shared->users) return;
    view_model_free(v, shared->model);
    vector_remove(all, (size_t)(shared - all->items), 1);
    if (!all->count) vector_free(all);
}
