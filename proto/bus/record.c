// Blanking, copying and comparing records.
#include <stdalign.h>
#include <strings.h>

#include "common/base/vector.h"
#include "proto/bus/schema.h"

bool field_is_blank(const field *f, const void *value) {
    if (f->kind == FIELD_NESTED) {
        EACH (const field, inner, f->record()->fields)
            if (!field_is_blank(inner, (const char *)value + inner->offset)) return false;
        return true;
    }
    if (f->kind != FIELD_U32S) return !field_is_set(f, value);
    for (size_t i = 0; i < f->count; i++)
        if (((const uint32_t *)value)[i]) return false;
    return true;
}

// Most fields are plain numbers, which blanking, copying and shifting need not visit. These are the others,
// with those of nested records, at their offsets from the outermost.
typedef VECTOR(field) field_list;

static void list_special_fields(const schema *type, size_t offset, field_list *list) {
    EACH (const field, f, type->fields) {
        field moved = *f;
        moved.offset += offset;
        if (f->kind == FIELD_NESTED) list_special_fields(f->record(), moved.offset, list);
        if (f->kind == FIELD_TEXT || f->kind == FIELD_SECRET || f->kind == FIELD_LIST ||
            f->kind == FIELD_STAMP)
            vector_push(list, moved);
    }
}

static field_list special_fields(const schema *type) {
    void *known = __atomic_load_n(type->cache, __ATOMIC_ACQUIRE);
    if (known) return *(field_list *)known;
    field_list *list = memory_allocate(1, sizeof *list);
    list_special_fields(type, 0, list);
    if (__atomic_compare_exchange_n(type->cache, &known, list, false, __ATOMIC_RELEASE, __ATOMIC_ACQUIRE))
        return *list;
    vector_free(list); // another thread was first
    free(list);
    return *(field_list *)known;
}

void record_blank(const schema *type, void *record) {
    memset(record, 0, type->size);
    field_list fields = special_fields(type);
    EACH (const field, f, fields)
        if (f->kind == FIELD_TEXT || f->kind == FIELD_SECRET)
            *(const char **)((char *)record + f->offset) = "";
}

static size_t aligned(size_t size) { return (size + alignof(void *) - 1) & ~(alignof(void *) - 1); }

static const char *text_at(const void *value) {
    const char *text = *(const char *const *)value;
    return text ? text : "";
}

// The bytes that a record points to.
static size_t pointed_to_size(const schema *type, const char *record) {
    size_t size = 0;
    field_list fields = special_fields(type);
    EACH (const field, f, fields) {
        const void *value = record + f->offset;
        if (f->kind == FIELD_TEXT) size += aligned(strlen(text_at(value)) + 1);
        if (f->kind != FIELD_LIST) continue;
        const any_list *list = value;
        const schema *item = f->record();
        size += aligned(list->count * item->size);
        for (size_t i = 0; i < list->count; i++) size += pointed_to_size(item, list->items + i * item->size);
    }
    return size;
}

static char *append(char **room, const void *bytes, size_t size) {
    char *copy = *room;
    if (size) memcpy(copy, bytes, size);
    *room += aligned(size);
    return copy;
}

// Copies what a shallow copy points to into `room`, and points it there.
static void copy_pointed_to(const schema *type, char *record, char **room) {
    field_list fields = special_fields(type);
    EACH (const field, f, fields) {
        void *value = record + f->offset;
        if (f->kind == FIELD_TEXT) *(char **)value = append(room, text_at(value), strlen(text_at(value)) + 1);
        if (f->kind == FIELD_SECRET) *(const char **)value = "";
        if (f->kind != FIELD_LIST) continue;
        any_list *list = value;
        const schema *item = f->record();
        char *items = append(room, list->items, list->count * item->size);
        for (size_t i = 0; i < list->count; i++) copy_pointed_to(item, items + i * item->size, room);
        list->items = items;
    }
}

void *record_clone(const schema *type, const void *record) {
    char *room = memory_resize(NULL, 1, aligned(type->size) + pointed_to_size(type, record));
    char *copy = append(&room, record, type->size);
    copy_pointed_to(type, copy, &room);
    return copy;
}

static bool lists_equal(const schema *item, const any_list *a, const any_list *b) {
    if (a->count != b->count) return false;
    for (size_t at = 0; at < a->count * item->size; at += item->size)
        if (!record_equal(item, a->items + at, b->items + at)) return false;
    return true;
}

static bool values_equal(const field *f, const void *a, const void *b) {
    switch (f->kind) {
    case FIELD_BOOL: return *(const bool *)a == *(const bool *)b;
    case FIELD_U64:
    case FIELD_F64:
    case FIELD_STAMP: return memcmp(a, b, sizeof(uint64_t)) == 0;
    case FIELD_TEXT:
    case FIELD_SECRET: return strcmp(text_at(a), text_at(b)) == 0;
    case FIELD_CHARS: return strncmp(a, b, f->count) == 0;
    case FIELD_NESTED: return record_equal(f->record(), a, b);
    case FIELD_LIST: return lists_equal(f->record(), a, b);
    case FIELD_U32S: return memcmp(a, b, f->count * sizeof(uint32_t)) == 0;
    default: return memcmp(a, b, sizeof(uint32_t)) == 0;
    }
}

bool record_equal(const schema *type, const void *a, const void *b) {
    EACH (const field, f, type->fields)
        if (!values_equal(f, (const char *)a + f->offset, (const char *)b + f->offset)) return false;
    return true;
}

void record_shift_stamps(const schema *type, void *record, seconds by) {
    field_list fields = special_fields(type);
    EACH (const field, f, fields) {
        void *value = (char *)record + f->offset;
        if (f->kind == FIELD_STAMP && *(seconds *)value != 0) *(seconds *)value += by;
        if (f->kind != FIELD_LIST) continue;
        const any_list *list = value;
        for (size_t i = 0; i < list->count; i++)
            record_shift_stamps(f->record(), (char *)list->items + i * f->record()->size, by);
    }
}

bool choice_find(const choice_schema *choice, const char *text, unsigned *value, failure *why) {
    for (unsigned i = 0; choice->options[i]; i++) {
        if (strcasecmp(choice->options[i], text) != 0) continue;
        *value = i;
        return true;
    }
    *value = 0;
    if (!why) return false;
    failure_set(why, "'%.40s' is not one of %s", text, choice->options[0]);
    for (const char *const *option = choice->options + 1; *option; option++)
        failure_set(why, "%s, %s", why->text, *option);
    return false;
}
