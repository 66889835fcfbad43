#include "common/base/bytes.h"

#include <stdlib.h>

#include "common/base/memory.h"

void buffer_reserve(buffer *b, size_t more) {
    if (b->data && more <= b->capacity - b->size) return;
    size_t doubled = b->capacity ? 2 * b->capacity : 256;
    b->capacity = b->size + more > doubled ? b->size + more : doubled;
    b->data = memory_resize(b->data, b->capacity, 1);
}

void buffer_free(buffer *b) {
    free(b->data);
    *b = (buffer){0};
}
