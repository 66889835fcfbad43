#include "uiproc/view/loader.h"

#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>

#include "common/dat/set.h"
#include "uiproc/view/ground.h"

// What no frame uses is kept up to a budget. Chunks share their art, so their weights are nominal.
enum { SPARE_BYTES = 4 << 20, LANDBLOCK_BYTES = 256 << 10, CELL_BYTES = 16 << 10 };

// The game data keeps every file that it has decoded, so it is opened anew after chunks of this weight.
enum { REOPEN_BYTES = 8 << 20, WORLD_CACHE_BYTES = 1 << 20 };

static const seconds TRIM_PERIOD = 1; // free memory goes back to the system at most so often

enum { LARGEST_SIDE = 1024, SMALLEST_SIDE = 32 };

typedef struct {
    uint32_t id;
    uint32_t side; // of a picture of the ground; 0 for a chunk
} load_key;

typedef struct {
    load_key key;
    const view_chunk *block; // whose ground it is
    uint64_t last_frame;
    double distance;
    atomic_bool ready; // until then, the next two are the loading thread's
    view_chunk *chunk;
    draw_image *picture;
    UT_hash_handle hh;
} load;

typedef VECTOR(load *) load_vector;

struct view_loader {
    // The caller's.
    load *all;
    uint64_t frame;
    bool lacked;
    pthread_t thread;

    // Under the lock.
    pthread_mutex_t lock;
    pthread_cond_t changed;
    load_vector queue; // the nearest last
    load_vector dropped;
    load *current;
    bool stopping;

    // The thread's.
    char *dat_dir;
    view_assets assets;
    ground_textures textures;
    size_t loaded_bytes; // since the game data was opened
    seconds trimmed_at;
};

static size_t weight_of(const load *item) {
    if (item->key.side) return (size_t)item->key.side * item->key.side * 4;
    return (item->key.id & 0xFFFF) == DAT_LANDBLOCK ? LANDBLOCK_BYTES : CELL_BYTES;
}

static void free_load(load *item) {
    chunk_free(item->chunk);
    free(item->picture);
    free(item);
}

// The loading thread.

static void open_world(view_loader *l) {
    world_close(l->assets.world);
    ground_textures_free(&l->textures);
    l->loaded_bytes = 0;
    failure why;
    l->assets.world = world_open(l->dat_dir, &why);
    if (l->assets.world)
        world_set_cache_limit(l->assets.world, WORLD_CACHE_BYTES);
    else
        assets_report(&l->assets, DAT_REGION_ID, &why);
}

static void run_load(view_loader *l, load *item) {
    if (!l->assets.world || l->loaded_bytes > REOPEN_BYTES) open_world(l);
    if (!l->assets.world) return;
    if (item->key.side) {
        item->picture = ground_paint(&l->textures, &l->assets, item->block, item->key.id, item->key.side);
    } else {
        item->chunk = chunk_load(&l->assets, item->key.id);
        l->loaded_bytes += weight_of(item);
    }
    dat_set_release_pages(world_dats(l->assets.world));
}

static void free_dropped(view_loader *l, load_vector *dropped) {
    for (size_t i = 0; i < dropped->count; i++) free_load(dropped->items[i]);
    if (dropped->count) model_cache_sweep(&l->assets.models);
    vector_free(dropped);
}

static void trim_heaps(view_loader *l) {
    if (clock_now() < l->trimmed_at + TRIM_PERIOD) return;
    malloc_trim(0);
    l->trimmed_at = clock_now();
}

// Called with the lock held, which it gives up meanwhile.
static void do_one_job(view_loader *l) {
    load_vector dropped = l->dropped;
    l->dropped = (load_vector){0};
    load *item = l->queue.count ? l->queue.items[l->queue.count - 1] : NULL;
    if (item) l->queue.count--;
    l->current = item;
    pthread_mutex_unlock(&l->lock);
    if (item) run_load(l, item);
    free_dropped(l, &dropped);
    trim_heaps(l);
    pthread_mutex_lock(&l->lock);
    if (item) atomic_store(&item->ready, true);
    l->current = NULL;
    pthread_cond_broadcast(&l->changed);
}

static void *work(void *self) {
    view_loader *l = self;
    pthread_mutex_lock(&l->lock);
    while (!l->stopping) {
        if (l->queue.count || l->dropped.count)
            do_one_job(l);
        else
            pthread_cond_wait(&l->changed, &l->lock);
    }
    pthread_mutex_unlock(&l->lock);
    return NULL;
}

// The caller's thread.

view_loader *loader_start(const char *dat_dir, failure *why) {
    view_loader *l = memory_allocate(1, sizeof *l);
    *l = (view_loader){.lock = PTHREAD_MUTEX_INITIALIZER,
                       .changed = PTHREAD_COND_INITIALIZER,
                       .dat_dir = memory_copy_text(dat_dir),
                       .assets.models.shapes.simplifies = true};
    int error = pthread_create(&l->thread, NULL, work, l);
    if (!error) return l;
    failure_set(why, "cannot start a thread: %s", strerror(error));
    free(l->dat_dir);
    free(l);
    return NULL;
}

void loader_stop(view_loader *l) {
    pthread_mutex_lock(&l->lock);
    l->stopping = true;
    pthread_cond_broadcast(&l->changed);
    pthread_mutex_unlock(&l->lock);
    pthread_join(l->thread, NULL);

    for (load *item = l->all; item; item = item->hh.next) vector_push(&l->dropped, item);
    HASH_CLEAR(hh, l->all);
    free_dropped(l, &l->dropped);
    vector_free(&l->queue);
    ground_textures_free(&l->textures);
    assets_free(&l->assets);
    free(l->dat_dir);
    free(l);
}

static load *find(const view_loader *l, load_key key) {
    load *item;
    HASH_FIND(hh, l->all, &key, sizeof key, item);
    return item;
}

// NULL unless it is ready.
static const load *ask(view_loader *l, load_key key, const view_chunk *block, double distance) {
    load *item = find(l, key);
    if (!item) {
        item = memory_allocate(1, sizeof *item);
        item->key = key;
        item->block = block;
        HASH_ADD(hh, l->all, key, sizeof key, item);
    }
    item->last_frame = l->frame;
    item->distance = distance;
    if (atomic_load(&item->ready)) return item;
    l->lacked = true;
    return NULL;
}

const view_chunk *loader_chunk(view_loader *l, uint32_t id, double distance) {
    const load *item = ask(l, (load_key){.id = id}, NULL, distance);
    return item ? item->chunk : NULL;
}

const draw_image *loader_ground(view_loader *l, const view_chunk *block, uint32_t cell, uint32_t side,
                                double distance) {
    const load *wanted = ask(l, (load_key){.id = cell, .side = side}, block, distance);
    if (wanted) return wanted->picture;
    for (uint32_t other = LARGEST_SIDE; other >= SMALLEST_SIDE; other /= 2) {
        load *item = find(l, (load_key){.id = cell, .side = other});
        if (!item || !atomic_load(&item->ready)) continue;
        item->last_frame = l->frame;
        return item->picture;
    }
    return NULL;
}

static int farthest_first(const void *first, const void *second) {
    const load *a = *(load *const *)first, *b = *(load *const *)second;
    return (a->distance < b->distance) - (a->distance > b->distance);
}

static int latest_first(const void *first, const void *second) {
    const load *a = *(load *const *)first, *b = *(load *const *)second;
    return (a->last_frame < b->last_frame) - (a->last_frame > b->last_frame);
}

static void sort(load_vector *loads, int (*compare)(const void *, const void *)) {
    if (loads->count) qsort((void *)loads->items, loads->count, sizeof(load *), compare);
}

static bool is_in_use(const view_loader *l, const load *item) {
    if (!l->current) return false;
    return item == l->current || (item->chunk && item->chunk == l->current->block);
}

// One that was never begun is dropped at once, since its landblock may not stay.
static void drop_spares(view_loader *l, load_vector *spares) {
    sort(spares, latest_first);
    size_t bytes = 0;
    for (size_t i = 0; i < spares->count; i++) {
        load *item = spares->items[i];
        bool ready = atomic_load(&item->ready);
        if (ready) bytes += weight_of(item);
        if (ready && bytes <= SPARE_BYTES) continue;
        HASH_DEL(l->all, item); // NOLINT(clang-analyzer-core.NullDereference): the table holds every spare
        vector_push(&l->dropped, item);
    }
}

bool loader_end_frame(view_loader *l) {
    load_vector spares = {0};
    pthread_mutex_lock(&l->lock);
    l->queue.count = 0;
    for (load *item = l->all; item; item = item->hh.next) {
        if (is_in_use(l, item)) continue;
        if (item->last_frame != l->frame)
            vector_push(&spares, item);
        else if (!atomic_load(&item->ready))
            vector_push(&l->queue, item);
    }
    sort(&l->queue, farthest_first);
    drop_spares(l, &spares);
    if (l->queue.count || l->dropped.count) pthread_cond_broadcast(&l->changed);
    pthread_mutex_unlock(&l->lock);
    vector_free(&spares);

    bool lacked = l->lacked;
    l->lacked = false;
    l->frame++;
    return lacked;
}

void loader_wait(view_loader *l) {
    pthread_mutex_lock(&l->lock);
    while (l->queue.count || l->current) pthread_cond_wait(&l->changed, &l->lock);
    pthread_mutex_unlock(&l->lock);
}
