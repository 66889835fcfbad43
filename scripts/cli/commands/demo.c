// Plays the whole job on a private instance, in a temporary home.
#include "scripts/cli/commands/demo.h"

#include <stdlib.h>

#include "common/base/files.h"
#include "common/base/private_file.h"
#include "common/rules/contract_text.h"
#include "scripts/cli/game_data.h"
#include "scripts/cli/login.h"
#include "scripts/cli/print.h"
#include "scripts/cli/private_instance.h"
#include "scripts/cli/process.h"
#include "scripts/cli/quest.h"
#include "scripts/cli/recorder.h"
#include "scripts/cli/remote.h"

enum { SEED = 1999, ALUVIAN = 1, FIRST_TEMPLATE = 1, BUCKETS = 3 };

static const char CHARACTER_NAME[] = "Wren Ashdown", QUEST_GIVER[] = "Warden Maren", WELL[] = "Village Well";

typedef struct {
    invocation *invocation;
    const char *out; // NULL when nothing is saved
    recorder recorder;
    char *recorded; // what the recorder has written
    size_t recorded_size;
    unsigned screenshots;
} demo;

static void begin_step(demo *d, const char *step) {
    invocation_restart_timeout(d->invocation);
    print_line("== %s", step);
}

static bool save_private(demo *d, file_path path, span contents, failure *why) {
    private_file file;
    if (!private_file_open(&file, path.text, invocation_has_option(d->invocation, "--force"), why))
        return false;
    fwrite(contents.data, 1, contents.size, file.stream);
    bool saved = private_file_keep(&file, why);
    private_file_close(&file);
    return saved;
}

static bool save_recording(demo *d, const char *stem, failure *why) {
    recorder_mark_time(&d->recorder);
    fflush(d->recorder.out);
    snapshot_event snapshot = state_snapshot(bus_state(d->invocation->bus), &d->invocation->memory);
    span recorded = {(const uint8_t *)d->recorded, d->recorded_size};
    if (!save_private(d, path_format("%s.jsonl", stem), recorded, why)) return false;
    buffer state = {0};
    json_writer json = json_writer_open(&state, JSON_STYLE_PRETTY);
    json_write_record(&json, NULL, snapshot_event_schema(), &snapshot);
    json_writer_close(&json);
    bool saved = save_private(d, path_format("%s.json", stem), buffer_span(&state), why);
    buffer_free(&state);
    return saved;
}

static bool save_screenshot(demo *d, const char *name, failure *why) {
    if (!d->out) return true;
    d->screenshots++;
    file_path stem = path_format("%s/%02u-%s", d->out, d->screenshots, name);
    file_path png = path_format("%s.png", stem.text);
    if (d->recorder.out && !save_recording(d, stem.text, why)) return false;
    pid_t pid = process_start(&(process_desc){.path = path_of_program("uiproc").text,
                                              .arguments = ARGUMENTS("--screenshot", png.text)},
                              why);
    if (pid < 0) return false;
    if (!process_succeeds(pid)) return failed(why, "%s", ""); // uiproc has said why
    print_line("Saved %s", png.text);
    invocation_restart_timeout(d->invocation);
    return true;
}

static bool log_in(demo *d, failure *why) {
    begin_step(d, "Start netd, statesvc and a practice realm");
    if (!save_screenshot(d, "login", why)) return false;
    begin_step(d, "Log in");
    if (!login_to_practice_realm(d->invocation, NULL, why)) return false;
    const connection_state *connection = bus_state(d->invocation->bus)->connection;
    print_line("At character select on %s, as %s.", connection->server, connection->account);
    return save_screenshot(d, "select", why);
}

// The seed makes every run's character the same.
static bool send_seeded(demo *d, message *change, failure *why) {
    change->seed = SEED;
    return remote_call(d->invocation, change, why);
}

static bool create(demo *d, failure *why) {
    begin_step(d, "Create a character");
    if (!send_seeded(d, command_of(begin_creation, .fresh = true), why)) return false;
    if (!send_seeded(d, command_of(set_heritage, .heritage = ALUVIAN), why)) return false;
    if (!send_seeded(d, command_of(set_profession, .profession = FIRST_TEMPLATE), why)) return false;
    if (!send_seeded(d, command_of(set_name, .name = CHARACTER_NAME), why)) return false;
    for (creation_page page = PAGE_HERITAGE; page <= PAGE_SUMMARY; page++) {
        if (!send_seeded(d, command_of(show_page, .page = page), why)) return false;
        if (!save_screenshot(d, path_format("create-%s", creation_page_text(page)).text, why)) return false;
    }
    print_line("Went through the six pages, and named the character %s.", CHARACTER_NAME);
    begin_step(d, "Enter the world");
    if (!send_seeded(d, command_of(finish, 0), why)) return false;
    if (!remote_wait_for_arrival(d->invocation, why)) return false;
    const app_state *s = bus_state(d->invocation->bus);
    print_line("%s stands at %s.", s->connection->character_name,
               contract_location_text(s->player->place.cell).text);
    if (!save_screenshot(d, "world", why)) return false;
    if (s->dialog->kind == DIALOG_NONE) return true;
    return remote_call(d->invocation, command_of(close_dialog, 0), why);
}

static bool is_at_stage(const app_state *s, const void *stage) {
    return s->contracts.count && s->contracts.rows[0]->stage == *(const uint32_t *)stage;
}

static bool reach_stage(demo *d, uint32_t stage, failure *why) {
    invocation *inv = d->invocation;
    if (!remote_wait(inv, is_at_stage, &stage, "the contract to advance", why)) return false;
    dat_set *data = game_data_open(inv, why);
    if (!data) return false;
    contract_rows rows =
        contract_list(bus_state(inv->bus), NULL, dat_get_contracts(data, NULL), clock_now(), &inv->memory);
    EACH (const contract_row, row, rows) print_line("Contract \"%s\": %s", row->name.text, row->status.text);
    dat_set_close(data);
    return true;
}

static bool do_quest(demo *d, failure *why) {
    invocation *inv = d->invocation;
    begin_step(d, "Accept a quest");
    if (!quest_use(inv, QUEST_GIVER, why)) return false;
    if (!remote_wait(inv, quest_has_question, NULL, "the question", why)) return false;
    if (!save_screenshot(d, "question", why)) return false;
    print_line("Yes.");
    if (!quest_answer(inv, true, why)) return false;
    if (!reach_stage(d, STAGE_IN_PROGRESS, why)) return false;
    if (!remote_call(inv, command_of(select_contract, .id = bus_state(inv->bus)->contracts.rows[0]->id), why))
        return false;
    if (!save_screenshot(d, "accepted", why)) return false;
    begin_step(d, "Make progress");
    for (uint32_t bucket = 1; bucket <= BUCKETS; bucket++) {
        if (!quest_use(inv, WELL, why)) return false;
        if (!reach_stage(d, STAGE_COUNTER + bucket, why)) return false;
        if (bucket == BUCKETS - 1 && !save_screenshot(d, "progress", why)) return false;
    }
    begin_step(d, "Finish it");
    if (!quest_use(inv, QUEST_GIVER, why)) return false;
    if (!reach_stage(d, STAGE_DONE, why)) return false;
    return save_screenshot(d, "finished", why);
}

static bool log_off(demo *d, failure *why) {
    begin_step(d, "Log off");
    if (!remote_call(d->invocation, command_of(logoff, 0), why)) return false;
    if (!remote_wait_for_answer(d->invocation, why)) return false;
    print_line("Back at character select.");
    if (!d->out) return true;
    if (!remote_call(d->invocation, command_of(show_ledger, .open = true), why)) return false;
    return save_screenshot(d, "ledger", why);
}

static bool play_steps(demo *d, failure *why) {
    if (!log_in(d, why)) return false;
    if (!create(d, why)) return false;
    if (!do_quest(d, why)) return false;
    return log_off(d, why);
}

static bool connect_and_play(invocation *inv, failure *why) {
    demo *d = arena_take(&inv->memory, 1, sizeof *d);
    *d = (demo){.invocation = inv, .out = invocation_option(inv, "--out")};
    bus_client_desc callbacks = recorder_callbacks(&d->recorder);
    if (!remote_connect(inv, &callbacks, why)) return false;
    if (invocation_has_option(inv, "--record"))
        recorder_start(&d->recorder, open_memstream(&d->recorded, &d->recorded_size), inv->bus);
    bool played = play_steps(d, why);
    if (d->recorder.out) fclose(d->recorder.out);
    d->recorder.out = NULL;
    free(d->recorded);
    return played;
}

bool demo_run(invocation *inv, failure *why) {
    const char *out = invocation_option(inv, "--out");
    if (invocation_has_option(inv, "--record") && !out)
        return usage_failed(inv, why, "--record needs --out DIR");
    if (out && !file_make_folders(out, why)) return false;
    return private_instance_run(inv, LAUNCH_PLAY, connect_and_play, why);
}

// clang-format off
static const command commands[] = {
    {"demo", .run = demo_run,
     .summary = "Play the whole job on a practice realm: create, enter, accept, progress, finish.",
     .details = "Needs no display, and leaves your own files and clients alone.",
     .options = {{"--out", "DIR", "Save a PNG of each screen in this folder, which is made if need be."},
                 {"--record", NULL, "With --out, also save each step's state and the recording up to it."},
                 {"--force", NULL, "With --record, replace earlier recordings in that folder."},
                 SKIN_OPTION}},
};
// clang-format on

const command_group demo_commands = {"Running", commands, COUNT_OF(commands)};
