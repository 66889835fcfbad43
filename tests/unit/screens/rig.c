// The rig that the screen tests share.
#include "rig.h"

#include "common/base/text.h"
#include "common/store/ledger_writer.h"
#include "common/store/servers_import.h"
#include "common/store/settings.h"
#include "statesvc/owners/entry.h"

test_rig rig;

static font_library *fonts;
static json_t *listing;
static arena memory;
static message last_sent;

// Carries out the commands that write the user's files, as statesvc does.
static void write_files(const message *m) {
    failure why;
    bool written;
    switch (m->type) {
    case COMMAND_save_setting:
        written = settings_set(m->save_setting->key, m->save_setting->value, &why);
        break;
    case COMMAND_import_servers:
        written = servers_import(m->import_servers, &(import_outcome){0}, &memory, &why);
        break;
    case COMMAND_remember_server:
        written = settings_remember_server(m->remember_server->address, m->remember_server->account, &why);
        break;
    case COMMAND_forget_server:
        written = settings_forget_server(m->forget_server->address, m->forget_server->account, &why);
        break;
    case COMMAND_forget_character:
    case COMMAND_set_favourite:
    case COMMAND_add_timer:
    case COMMAND_rename_timer:
    case COMMAND_remove_timer:
    case COMMAND_import_quest_names: written = ledger_edit(&(ledger_writer){0}, m, &why); break;
    default: return;
    }
    require_ok(written, why);
    STATE_EDIT(rig.state, storage, next.version++);
}

static void fail_on_wrong_id(void *user, const char *problem) {
    (void)user;
    fail_test("%s", problem);
}

// Copies the command through its packed form, which keeps the password.
static void note_command(void *user, const message *command) {
    (void)user;
    buffer packed = {0};
    message_pack_with_secrets(&packed, command);
    reader in = reader_of(packed.data, packed.size);
    failure why;
    require_ok(message_unpack(&in, &last_sent, &memory, &why), why);
    buffer_free(&packed);
    write_files(&last_sent);
    last_sent.at = clock_now();
    machine statesvc = {.state = rig.state, .entry = &last_sent};
    board_owner.apply(&statesvc, &last_sent);
    panels_owner.apply(&statesvc, &last_sent);
    map_owner.apply(&statesvc, &last_sent);
    save_queue_free(&statesvc.saves);
    arena_free(&statesvc.scratch);
}

static void copy_text(void *user, const char *text) {
    (void)user;
    rig.clipboard = path_format("%s", text);
}

int rig_setup(void **state) {
    (void)state;
    failure why;
    fonts = font_library_open(&why); // before the home changes, which holds fontconfig's cache
    require_ok(fonts, why);
    scratch_home();
    rig = (test_rig){.state = state_new(),
                     .ui = ui_new(&(ui_desc){.fonts = fonts,
                                             .clipboard.set = copy_text,
                                             .send = note_command,
                                             .on_wrong_id = fail_on_wrong_id})};
    rig.input = (ui_input){rig.state,
                           .connected = true,
                           .now = clock_now(),
                           .width = UI_DEFAULT_WIDTH,
                           .height = UI_DEFAULT_HEIGHT,
                           .scale = 1};
    file_path data = path_of_sample_data();
    STATE_EDIT(rig.state, connection, next.dat_dir = data.text);
    last_sent = (message){0};
    return 0;
}

int rig_teardown(void **state) {
    (void)state;
    ui_free(rig.ui);
    state_free(rig.state);
    font_library_close(fonts);
    json_decref(listing);
    listing = NULL;
    arena_free(&memory);
    return 0;
}

void go_to(phase to) { STATE_EDIT(rig.state, connection, next.phase = to, next.generation++); }

void use_retail_skin(const char *data_folder) {
    STATE_EDIT(rig.state, connection, next.dat_dir = data_folder);
    STATE_EDIT(rig.state, setup, next.skin = SKIN_RETAIL);
}

void hold_contract(uint32_t id, uint32_t stage, seconds repeats_in) {
    state_put(rig.state, PART_contracts,
              &(held_contract){.id = id, .stage = stage, .repeats_in = repeats_in, .arrived = rig.input.now});
}

static void run_with(const input_event *events, size_t count) {
    ui_input input = rig.input;
    input.events = events;
    input.event_count = count;
    rig.output = ui_run(rig.ui, &input);
}

json_t *draw_frame(void) {
    run_with(NULL, 0);
    json_decref(listing);
    char *text = ui_elements(rig.ui);
    listing = json_loads(text, 0, NULL);
    free(text);
    return listing;
}

json_t *shown_element(element_query s) { return element_query_find(draw_frame(), s); }

static json_t *require_shown(element_query s) {
    json_t *found = shown_element(s);
    if (!found) fail_test("element 0x%08X with text \"%s\" is not on screen", s.id, s.text ? s.text : "");
    return found;
}

const char *text_of_shown(element_query s) {
    return json_string_value(json_object_get(require_shown(s), "text"));
}

void click_at(point pixel, int clicks) {
    point at = {pixel.x / rig.input.scale, pixel.y / rig.input.scale};
    for (int click = 1; click <= clicks; click++)
        run_with((input_event[]){{INPUT_MOUSE_MOVE, at},
                                 {INPUT_MOUSE_DOWN, at, .clicks = click},
                                 {INPUT_MOUSE_UP, at}},
                 3);
}

void move_mouse(input_kind kind, point pixel) {
    point at = {pixel.x / rig.input.scale, pixel.y / rig.input.scale};
    run_with((input_event[]){{INPUT_MOUSE_MOVE, at}, {kind, at, .clicks = 1}}, 2);
}

void click_element(element_query s, int clicks) {
    double x, y, w, h;
    require(json_unpack(require_shown(s), "{sF sF sF sF}", "x", &x, "y", &y, "w", &w, "h", &h) == 0);
    click_at((point){(float)(x + w / 2), (float)(y + h / 2)}, clicks);
}

void press_key(int key, unsigned modifiers) {
    run_with(NULL, 0);
    run_with(&(input_event){INPUT_KEY, .key = key, .modifiers = modifiers}, 1);
}

void type_text(const char *text) {
    run_with(NULL, 0);
    while (*text) run_with(&(input_event){INPUT_TEXT, .character = text_next(&text)}, 1);
}

point where_drawn(const char *text) {
    run_with(NULL, 0);
    const draw_list *list = rig.output.list;
    EACH (const draw_item, item, *list) {
        if (item->kind != DRAW_TEXT || strcmp(item->text.text, text) != 0) continue;
        return (point){rect_center(item->area).x * list->scale, rect_center(item->area).y * list->scale};
    }
    fail_test("\"%s\" is not drawn", text);
}

const void *take_sent(message_type type) {
    if (last_sent.type != type)
        fail_test("sent %s, not %s", last_sent.type ? message_name(last_sent.type) : "nothing",
                  message_name(type));
    last_sent.type = MESSAGE_UNKNOWN;
    return last_sent.body;
}

void assert_nothing_sent(void) {
    if (last_sent.type) fail_test("sent %s", message_name(last_sent.type));
}
