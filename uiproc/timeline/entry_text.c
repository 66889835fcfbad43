#include "uiproc/timeline/entry_text.h"

#include <inttypes.h>

#include "common/base/text.h"

typedef struct {
    entry_fields *out;
    bool with_blanks;
    arena *memory;
} field_lister;

static const char *numbers_text(const uint32_t *numbers, size_t count, arena *memory) {
    const char *text = "";
    for (size_t i = 0; i < count; i++) text = arena_format(memory, "%s%s%u", text, i ? ", " : "", numbers[i]);
    return text;
}

// NULL for what no recording holds.
static const char *value_text(const field *f, const void *value, arena *memory) {
    switch (f->kind) {
    case FIELD_BOOL: return *(const bool *)value ? "true" : "false";
    case FIELD_U32: return arena_format(memory, "%u", *(const uint32_t *)value);
    case FIELD_HEX: return arena_format(memory, "0x%08X", *(const uint32_t *)value);
    case FIELD_I32: return arena_format(memory, "%d", *(const int32_t *)value);
    case FIELD_U64: return arena_format(memory, "%" PRIu64, *(const uint64_t *)value);
    case FIELD_F64: return arena_format(memory, "%.7g", *(const double *)value);
    case FIELD_STAMP: return arena_format(memory, "%.3f", *(const double *)value);
    case FIELD_TEXT: return text_printable(memory, *(const char *const *)value);
    case FIELD_CHARS: return text_printable(memory, value);
    case FIELD_ENUM: return f->choice()->options[*(const unsigned *)value];
    case FIELD_U32S: return numbers_text(value, f->count, memory);
    case FIELD_LIST: return "none";
    default: return NULL;
    }
}

static void list_record(const field_lister *l, const char *prefix, const schema *type, const char *record);

static void list_field(const field_lister *l, const char *name, const field *f, const void *value) {
    const any_list *list = value;
    if (f->kind == FIELD_NESTED) {
        list_record(l, arena_format(l->memory, "%s.", name), f->record(), value);
    } else if (f->kind == FIELD_LIST && list->count) {
        for (size_t i = 0; i < list->count; i++)
            list_record(l, arena_format(l->memory, "%s[%zu].", name, i), f->record(),
                        list->items + i * f->record()->size);
    } else {
        const char *text = value_text(f, value, l->memory);
        if (text) vector_push(l->out, (entry_field){name, text});
    }
}

// Blank fields are listed only at the top, and a choice always has an option.
static void list_record(const field_lister *l, const char *prefix, const schema *type, const char *record) {
    EACH (const field, f, type->fields) {
        bool always = !prefix[0] && (l->with_blanks || f->kind == FIELD_ENUM);
        if (!always && field_is_blank(f, record + f->offset)) continue;
        const char *name = prefix[0] ? arena_format(l->memory, "%s%s", prefix, f->name) : f->name;
        list_field(l, name, f, record + f->offset);
    }
}

static void read_message(entry_text *out, recording *r, size_t index, field_choice which, arena *memory) {
    message_type type = r->entries.items[index].type;
    out->name = message_name(type);
    out->description = message_schema(type)->doc;
    message m;
    if ((type == EVENT_snapshot && which == FIELDS_SET) || !recording_message(r, index, &m, memory, NULL))
        return;
    if (m.session) vector_push(&out->fields, (entry_field){"session", arena_format(memory, "%u", m.session)});
    field_lister lister = {&out->fields, which == FIELDS_ALL && type != EVENT_snapshot, memory};
    list_record(&lister, "", message_schema(type), m.body);
}

static void read_step(entry_text *out, recording *r, size_t index, arena *memory) {
    const char *line = recording_step(r, index, memory, NULL);
    json_t *json = line ? json_loads(line, 0, NULL) : NULL;
    failure why;
    step given;
    out->name = json && step_from_json(json, &given, memory, &why) ? step_verb_name(given.verb) : "";
    out->description =
        r->entries.items[index].is_input ? "A test works the window." : "A test's expectation.";
    const char *key;
    json_t *value;
    json_object_foreach(json, key, value) {
        const char *text = json_is_string(value) ? json_string_value(value) : state_json_text(value, memory);
        vector_push(&out->fields, (entry_field){text_printable(memory, key), text_printable(memory, text)});
    }
    json_decref(json);
}

void entry_text_read(entry_text *out, timeline *t, size_t index, field_choice which, arena *memory) {
    out->fields.count = 0;
    if (timeline_entry(t, index)->is_step)
        read_step(out, &t->stage.recording, index, memory);
    else
        read_message(out, &t->stage.recording, index, which, memory);
}

const char *entry_text_summary(const entry_text *text, size_t limit, arena *memory) {
    buffer line = {0};
    EACH (const entry_field, f, text->fields) {
        if (line.size > limit) break;
        if (line.size) buffer_add(&line, "  ", 2);
        if (strcmp(f->name, text->name) != 0) {
            buffer_add(&line, f->name, strlen(f->name));
            buffer_add_u8(&line, '=');
        }
        buffer_add(&line, f->value, strlen(f->value));
    }
    buffer_add_u8(&line, 0);
    const char *summary =
        text_clipped(memory, (const char *)line.data, limit < line.size ? limit : line.size);
    buffer_free(&line);
    return summary;
}

const char *entry_text_time(seconds since_start, arena *memory) {
    uint64_t ms = (uint64_t)llround(fmin(fmax(since_start, 0), 1e13) * 1000);
    uint64_t hours = ms / 3600000;
    unsigned minutes = (unsigned)(ms / 60000 % 60), rest = (unsigned)(ms % 60000);
    if (!hours) return arena_format(memory, "%u:%02u.%03u", minutes, rest / 1000, rest % 1000);
    return arena_format(memory, "%" PRIu64 ":%02u:%02u.%03u", hours, minutes, rest / 1000, rest % 1000);
}
