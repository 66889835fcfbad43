#include "common/store/arrangement_store.h"

#include "common/base/files.h"
#include "common/rules/arrangement.h"
#include "proto/bus/json_writer.h"

enum { ARRANGEMENT_VERSION = 1, FILE_LIMIT = 64 << 10 };

static file_path arrangement_path(void) { return path_in_config("panels.json"); }

// The version is set even on failure, if the file has one.
static bool parse(span text, arrangement_file *out, arena *memory, failure *why) {
    json_t *json = json_loadb((const char *)text.data, text.size, 0, NULL);
    if (!json) return failed(why, "it is not JSON");
    json_int_t version = json_integer_value(json_object_get(json, "version"));
    bool later = version > ARRANGEMENT_VERSION;
    bool valid = !later && record_from_json(json, arrangement_file_schema(), out, memory, why);
    json_decref(json);
    out->version = later ? ARRANGEMENT_VERSION + 1 : ARRANGEMENT_VERSION;
    if (later) return failed(why, "it is from a later version of Arwic");
    return valid && arrangement_check(out->panels.items, out->panels.count, why);
}

bool arrangement_load(arrangement_file *out, arena *memory, failure *why) {
    file_path path = arrangement_path();
    *out = (arrangement_file){0};
    if (!file_exists(path.text)) return true;
    buffer text = {0};
    failure cause;
    bool loaded = file_read_text(path.text, FILE_LIMIT, &text, &cause) &&
                  parse(buffer_span(&text), out, memory, &cause);
    buffer_free(&text);
    if (loaded) return true;
    out->panels.count = 0;
    return failed(why, "the panels are in their usual places, as %s cannot be used: %s", path.text,
                  cause.text);
}

// A time means nothing after a reboot, so each becomes its rank: a moment at the very start of any boot.
static const panel_placement *with_ranks(const panel_placement *panels, size_t count, arena *memory) {
    panel_placement *ranked = arena_take(memory, count, sizeof *ranked);
    for (size_t i = 0; i < count; i++) {
        size_t earlier = 0;
        for (size_t j = 0; j < count; j++) earlier += panels[j].raised < panels[i].raised;
        ranked[i] = panels[i];
        ranked[i].raised = panels[i].raised != 0 ? (double)(earlier + 1) / ARRANGEMENT_LIMIT : 0;
    }
    return ranked;
}

static bool write_file(const panel_placement *panels, size_t count, failure *why) {
    buffer text = {0};
    json_writer json = json_writer_open(&text, JSON_STYLE_PRETTY);
    json_write_record(&json, NULL, arrangement_file_schema(),
                      &(arrangement_file){.version = ARRANGEMENT_VERSION, .panels = {panels, count}});
    json_writer_close(&json);
    bool written = file_replace(arrangement_path().text, buffer_span(&text), why);
    buffer_free(&text);
    return written;
}

bool arrangement_save(const panel_placement *panels, size_t count, failure *why) {
    arena memory = {0};
    arrangement_file old;
    failure problem;
    bool usable = arrangement_load(&old, &memory, &problem);
    bool later = old.version > ARRANGEMENT_VERSION;
    if (!usable && !later) file_set_aside(arrangement_path().text, problem.text, &(file_path){0});
    bool saved = later || write_file(with_ranks(panels, count, &memory), count, why);
    arena_free(&memory);
    return saved;
}
