#include "uiproc/gfx/meshes.h"

#include <stdlib.h>
#include <sys/param.h>
#include <uthash.h>

enum { LEAST_SIZE = 2 << 20 };

typedef struct stored_mesh {
    uint64_t serial;
    mesh_place place;
    UT_hash_handle hh;
} stored_mesh;

// A whole number of vertices, so that the next mesh starts on one.
static size_t size_of(const scene_mesh *mesh) {
    size_t indices = mesh->index_count * sizeof *mesh->indices;
    return mesh->vertex_count * sizeof(scene_vertex) + roundup(indices, sizeof(scene_vertex));
}

static void forget_all(mesh_store *store) {
    stored_mesh *m = store->stored;
    HASH_CLEAR(hh, store->stored);
    for (stored_mesh *next; m; m = next) {
        next = m->hh.next;
        free(m);
    }
    store->used = 0;
}

// NULL when there is no room.
static const stored_mesh *find_or_upload(mesh_store *store, const scene_mesh *mesh) {
    stored_mesh *m;
    HASH_FIND(hh, store->stored, &mesh->serial, sizeof mesh->serial, m);
    if (m || size_of(mesh) > store->buffer.size - store->used) return m;
    size_t vertex_bytes = mesh->vertex_count * sizeof(scene_vertex);
    uint8_t *to = store->buffer.data + store->used;
    memcpy(to, mesh->vertices, vertex_bytes);
    memcpy(to + vertex_bytes, mesh->indices, mesh->index_count * sizeof *mesh->indices);
    m = memory_allocate(1, sizeof *m);
    m->serial = mesh->serial;
    m->place = (mesh_place){.first_vertex = (uint32_t)(store->used / sizeof(scene_vertex)),
                            .first_index = (uint32_t)((store->used + vertex_bytes) / sizeof *mesh->indices)};
    HASH_ADD(hh, store->stored, serial, sizeof m->serial, m);
    store->used += size_of(mesh);
    return m;
}

static bool upload_all(mesh_store *store, const scene *shown, mesh_place *places) {
    for (size_t i = 0; i < shown->count; i++) {
        const stored_mesh *m = find_or_upload(store, shown->items[i].mesh);
        if (!m) return false;
        places[i] = m->place;
    }
    return true;
}

// The buffer doubles until the scene takes no more than half of it, so it is seldom emptied.
void mesh_store_upload(mesh_store *store, const scene *shown, mesh_place *places) {
    gpu_commands(store->gpu); // waits for the last frame, which may be reading the buffer
    if (upload_all(store, shown, places)) return;
    forget_all(store);
    while (!upload_all(store, shown, places) || store->used > store->buffer.size / 2) {
        size_t size = MAX(2 * store->buffer.size, LEAST_SIZE);
        mesh_store_clear(store);
        store->buffer = gpu_buffer_new(&store->gpu->memory, size, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    }
}

void mesh_store_clear(mesh_store *store) {
    forget_all(store);
    if (store->buffer.size) gpu_buffer_free(&store->gpu->memory, &store->buffer);
}
