#include "statesvc/persist/save_queue.h"

static size_t index_of(const save_queue *q, save_target target, const char *key) {
    if (!key[0]) return q->saves.count;
    size_t i = 0;
    while (i < q->saves.count &&
           (q->saves.items[i].target != target || strcmp(q->saves.items[i].key, key) != 0))
        i++;
    return i;
}

const queued_save *save_queue_find(const save_queue *q, save_target target, const char *key) {
    size_t index = index_of(q, target, key);
    return index < q->saves.count ? &q->saves.items[index] : NULL;
}

void save_queue_add(save_queue *q, const save_desc *desc) {
    queued_save added = {
        .target = desc->target, .key = memory_copy_text(desc->key ? desc->key : ""), .due = desc->due};
    message_pack(&added.packed, desc->save);
    size_t replaced = index_of(q, added.target, added.key);
    if (replaced < q->saves.count) {
        added.due = fmin(added.due, q->saves.items[replaced].due);
        save_queue_remove(q, replaced);
    }
    vector_push(&q->saves, added);
    q->version++;
}

void save_queue_remove(save_queue *q, size_t index) {
    free(q->saves.items[index].key);
    buffer_free(&q->saves.items[index].packed);
    vector_remove(&q->saves, index, 1);
    q->version++;
}

void save_queue_free(save_queue *q) {
    while (q->saves.count) save_queue_remove(q, q->saves.count - 1);
    vector_free(&q->saves);
}
