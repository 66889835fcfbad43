// Which pixels differ between one scene and the next.
#include "uiproc/scene/changes.h"

// All that decides how a batch looks.
typedef struct {
    uint64_t mesh, texture;
    uint32_t pass;
    scene_shading shading;
    rect pixels;
} mark;

_Static_assert(sizeof(mark) == 20 + sizeof(scene_shading) + sizeof(rect), "marks are compared as bytes");

void changes_note(change_tracker *t, const scene_batch *batch, uint64_t mesh) {
    mark noted = {mesh, batch->texture->serial, batch->pass, batch->shading, batch->pixels};
    buffer_add(&t->now, &noted, sizeof noted);
}

// Most batches keep their place, so the search starts at `from`.
static bool has_mark(const buffer *marks, const uint8_t *wanted, size_t from) {
    for (size_t at = from; at < from + marks->size; at += sizeof(mark))
        if (memcmp(marks->data + at % marks->size, wanted, sizeof(mark)) == 0) return true;
    return false;
}

static rect add_unmatched(rect changed, const buffer *marks, const buffer *others) {
    for (size_t at = 0; at < marks->size; at += sizeof(mark)) {
        rect pixels = ((const mark *)(marks->data + at))->pixels;
        if (!rect_covers(changed, pixels) && !has_mark(others, marks->data + at, at))
            changed = rect_union(changed, pixels);
    }
    return changed;
}

rect changes_finish(change_tracker *t) {
    rect changed = add_unmatched(add_unmatched((rect){0}, &t->now, &t->before), &t->before, &t->now);
    *t = (change_tracker){.before = t->now, .now = t->before};
    t->now.size = 0;
    return changed;
}

void changes_free(change_tracker *t) {
    buffer_free(&t->before);
    buffer_free(&t->now);
}
