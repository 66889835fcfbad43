#include "uiproc/stage/stage.h"

#include "common/base/paths.h"

enum { MOST_ROUNDS = 8 }; // of a frame's commands changing the state, and so the next frame

static const seconds LONGEST_MOTION = 10;

static const char NO_HOME[] = "/proc/no-home"; // it is not there, and nobody can make it

// The cache stays the user's: fontconfig and Mesa start slowly without theirs.
void stage_hide_user_files(void) {
    setenv("XDG_CACHE_HOME", path_parent(path_parent(path_in_cache("").text).text).text, true);
    setenv("HOME", NO_HOME, true);
    unsetenv("XDG_CONFIG_HOME");
    unsetenv("XDG_DATA_HOME");
    unsetenv("XDG_STATE_HOME");
}

static void note_sent(void *user, const message *m) {
    stage *s = user;
    if (!s->keeps_sent) return;
    json_t *json = state_json_of_record(message_schema(m->type), m->body);
    json_object_set_new(json, "type", json_string(message_name(m->type)));
    json_array_append_new(s->sent, json);
}

static void queue_command(void *user, const message *command) {
    stage *s = user;
    message_pack(&s->commands, command);
}

static void note_wrong_id(void *user, const char *problem) {
    stage *s = user;
    failure_set(&s->wrong_id, "%s", problem);
}

static const char *get_clipboard(void *user) {
    const stage *s = user;
    return s->clipboard ? s->clipboard : "";
}

static void set_clipboard(void *user, const char *text) {
    stage *s = user;
    char *copy = memory_copy_text(text);
    free(s->clipboard);
    s->clipboard = copy;
}

static void start_interface(stage *s) {
    s->scale = s->desc.scale ? s->desc.scale : 1;
    s->width = s->desc.width ? s->desc.width : (uint32_t)lroundf(UI_DEFAULT_WIDTH * s->scale);
    s->height = s->desc.height ? s->desc.height : (uint32_t)lroundf(UI_DEFAULT_HEIGHT * s->scale);
    s->pointer = (point){0};
    s->has_had_input = false;
    s->wrong_id.text[0] = '\0';
    set_clipboard(s, "");
    ui_free(s->ui);
    s->ui = ui_new(&s->ui_desc);
}

static bool read_recording(stage *s, failure *why) {
    const stage_desc *d = &s->desc;
    if (!d->lines) return recording_open(&s->recording, d->path, d->progress, d->progress_user, why);
    return recording_read(&s->recording, d->lines, d->progress, d->progress_user, why) ||
           failed(why, "%s: %s", d->path, why->text);
}

bool stage_open(stage *s, const stage_desc *desc, failure *why) {
    *s = (stage){.desc = *desc, .sent = json_array()};
    if (!read_recording(s, why)) return false;
    const char *named = s->recording.dat_dir;
    const char *dat_dir = named ? named : desc->dat_dir;
    if (named && named[0] != '/')
        dat_dir = arena_format(&s->memory, "%s/%s", path_parent(desc->path).text, named);
    s->replayer = replayer_open(
        &(replayer_desc){.recording = &s->recording, .dat_dir = dat_dir, .user = s, .on_output = note_sent},
        why);
    if (!s->replayer) return failed(why, "%s: %s", desc->path, why->text);
    clock_pin_calendar(s->recording.boot_time, s->recording.utc_offset);
    s->ui_desc = (ui_desc){.fonts = desc->fonts,
                           .clipboard = {.user = s, .get = get_clipboard, .set = set_clipboard},
                           .user = s,
                           .send = queue_command,
                           .on_wrong_id = note_wrong_id,
                           .overrides_skin = desc->overrides_skin,
                           .skin = desc->skin};
    start_interface(s);
    return true;
}

bool stage_seek(stage *s, size_t position, failure *why) {
    s->has_jumped = !s->has_had_input && s->shown.list;
    if (s->has_had_input) start_interface(s);
    s->shows_state = false;
    s->commands.size = 0;
    s->keeps_sent = false;
    return replayer_seek(s->replayer, position, why);
}

void stage_close(stage *s) {
    ui_free(s->ui);
    replayer_close(s->replayer);
    recording_close(&s->recording);
    free(s->clipboard);
    json_decref(s->elements);
    json_decref(s->sent);
    buffer_free(&s->commands);
    arena_free(&s->memory);
}

ui_input stage_ui_input(const stage *s) {
    return (ui_input){.state = replayer_state(s->replayer),
                      .connected = true,
                      .now = replayer_now(s->replayer),
                      .width = (float)s->width / s->scale,
                      .height = (float)s->height / s->scale,
                      .scale = s->scale};
}

static void run_frame(stage *s, const input_event *event) {
    ui_input input = stage_ui_input(s);
    input.events = event;
    input.event_count = event ? 1 : 0;
    s->shown = ui_run(s->ui, &input);
    json_decref(s->elements);
    s->elements = NULL;
}

static void carry_out_commands(stage *s) {
    reader in = reader_of(s->commands.data, s->commands.size);
    message command;
    while (reader_left(&in) && message_unpack(&in, &command, &s->memory, NULL)) {
        note_sent(s, &command);
        replayer_outcome outcome = replayer_command(s->replayer, &command);
        if (!outcome.refused) continue;
        failure_set(&s->refusal, "%s", outcome.reason);
        ui_refused(s->ui, outcome.reason);
    }
    s->commands.size = 0;
}

// A camera glides to a new place, so it is shown that place some time before.
static void let_motion_end(stage *s) {
    ui_input input = stage_ui_input(s);
    input.now -= LONGEST_MOTION;
    ui_run(s->ui, &input);
    s->has_jumped = false;
}

const ui_output *stage_screen(stage *s) {
    if (s->has_jumped) let_motion_end(s);
    for (int round = 0; round < MOST_ROUNDS && !s->shows_state; round++) {
        carry_out_commands(s);
        run_frame(s, NULL);
        s->shows_state = !s->commands.size;
    }
    s->commands.size = 0;
    s->shows_state = true;
    return &s->shown;
}

const json_t *stage_elements(stage *s) {
    stage_screen(s);
    if (s->elements) return s->elements;
    char *text = ui_elements(s->ui);
    s->elements = json_loads(text, 0, NULL);
    free(text);
    return s->elements;
}

void stage_give(stage *s, input_event event) {
    stage_screen(s);
    event.at = s->pointer;
    s->has_had_input |= event.kind != INPUT_MOUSE_MOVE && event.kind != INPUT_MOUSE_LEAVE;
    run_frame(s, &event);
    s->shows_state = false;
    stage_screen(s);
}

uint32_t stage_line(const stage *s) {
    size_t position = s->replayer ? replayer_position(s->replayer) : 0;
    return position ? s->recording.entries.items[position - 1].line : 0;
}
