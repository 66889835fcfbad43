// `arwic demo`: the whole job, played on a private instance in a throwaway home.
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/waker.h"
#include "common/rules/contract_text.h"
#include "scripts/cli/instance.h"
#include "scripts/cli/output.h"
#include "scripts/cli/play.h"
#include "scripts/cli/process.h"
#include "scripts/cli/quest.h"
#include "scripts/cli/recording.h"
#include "scripts/cli/session.h"

enum { SEED = 1999, ALUVIAN = 1, FIRST_TEMPLATE = 1, BUCKETS = 3 };

static const char HERO[] = "Wren Ashdown", GIVER[] = "Warden Maren", WELL[] = "Village Well";

typedef struct {
    call *call;
    const char *out; // NULL when nothing is saved
    recorder recorder;
    char *recorded; // what the recorder has written
    size_t recorded_size;
    unsigned pictures;
} demo;

static void announce(demo *d, const char *step) {
    d->call->deadline = clock_now() + d->call->timeout;
    print_line("== %s", step);
}

static bool save_recording(demo *d, const char *stem, failure *why) {
    recorder_mark_time(&d->recorder);
    fflush(d->recorder.out);
    snapshot_event snapshot = state_snapshot(bus_state(d->call->bus), &d->call->memory);
    json_t *json = record_to_json(snapshot_event_schema(), &snapshot);
    char *state = json_dumps(json, JSON_INDENT(2));
    bool saved =
        file_replace(path_format("%s.jsonl", stem).text, (span){(uint8_t *)d->recorded, d->recorded_size},
                     why) &&
        file_replace(path_format("%s.json", stem).text, (span){(uint8_t *)state, strlen(state)}, why);
    free(state);
    json_decref(json);
    return saved;
}

static bool picture(demo *d, const char *name, failure *why) {
    if (!d->out) return true;
    file_path stem = path_format("%s/%02u-%s", d->out, ++d->pictures, name),
              png = path_format("%s.png", stem.text);
    if (d->recorder.out && !save_recording(d, stem.text, why)) return false;
    pid_t pid = process_start(
        &(process_desc){path_of_program("uiproc").text, ARGUMENTS("--screenshot", png.text)}, why);
    if (pid < 0) return false;
    if (!process_succeeds(pid)) return failed(why, "%s", ""); // uiproc has said why
    print_line("Saved %s", png.text);
    d->call->deadline = clock_now() + d->call->timeout;
    return true;
}

static bool log_in(demo *d, failure *why) {
    announce(d, "Start netd, statesvc and a practice realm");
    if (!picture(d, "login", why)) return false;
    announce(d, "Log in");
    if (!log_in_to_practice(d->call, NULL, why)) return false;
    const connection_state *connection = bus_state(d->call->bus)->connection;
    print_line("At character select on %s, as %s.", connection->server, connection->account);
    return picture(d, "select", why);
}

// The seed makes every run's character the same.
static bool edit(demo *d, message *change, failure *why) {
    change->seed = SEED;
    return ask(d->call, change, why);
}

static bool create(demo *d, failure *why) {
    announce(d, "Create a character");
    if (!edit(d, command_of(begin_creation, .fresh = true), why) ||
        !edit(d, command_of(set_heritage, .heritage = ALUVIAN), why) ||
        !edit(d, command_of(set_profession, .profession = FIRST_TEMPLATE), why) ||
        !edit(d, command_of(set_name, .name = HERO), why))
        return false;
    for (creation_page page = PAGE_HERITAGE; page <= PAGE_SUMMARY; page++)
        if (!edit(d, command_of(show_page, .page = page), why) ||
            !picture(d, path_format("create-%s", creation_page_text(page)).text, why))
            return false;
    print_line("Went through the six pages, and named the character %s.", HERO);
    announce(d, "Enter the world");
    if (!edit(d, command_of(finish, 0), why) || !await_arrival(d->call, why)) return false;
    const app_state *s = bus_state(d->call->bus);
    print_line("%s stands at %s.", s->connection->character_name,
               contract_location_text(s->player->place.cell).text);
    return picture(d, "world", why) && (!s->dialog->kind || ask(d->call, command_of(close_dialog, 0), why));
}

static bool is_at_stage(const app_state *s, const void *stage) {
    return s->contracts.count && s->contracts.rows[0]->stage == *(const uint32_t *)stage;
}

static bool reach_stage(demo *d, uint32_t stage, failure *why) {
    call *c = d->call;
    dat_set *data = await(c, is_at_stage, &stage, "the contract to advance", why) ? open_data(c, why) : NULL;
    if (!data) return false;
    contract_rows rows =
        contract_list(bus_state(c->bus), NULL, dat_get_contracts(data, NULL), clock_now(), &c->memory);
    EACH (const contract_row, row, rows) print_line("Contract \"%s\": %s", row->name.text, row->status.text);
    dat_set_close(data);
    return true;
}

static bool do_quest(demo *d, failure *why) {
    call *c = d->call;
    announce(d, "Accept a quest");
    if (!quest_use(c, GIVER, why) || !await(c, has_question, NULL, "the question", why) ||
        !picture(d, "question", why))
        return false;
    print_line("Yes.");
    if (!quest_answer(c, true, why) || !reach_stage(d, STAGE_IN_PROGRESS, why) ||
        !ask(c, command_of(select_contract, .id = bus_state(c->bus)->contracts.rows[0]->id), why) ||
        !picture(d, "accepted", why))
        return false;
    announce(d, "Make progress");
    for (uint32_t bucket = 1; bucket <= BUCKETS; bucket++)
        if (!quest_use(c, WELL, why) || !reach_stage(d, STAGE_COUNTER + bucket, why) ||
            (bucket == BUCKETS - 1 && !picture(d, "progress", why)))
            return false;
    announce(d, "Finish it");
    return quest_use(c, GIVER, why) && reach_stage(d, STAGE_DONE, why) && picture(d, "finished", why);
}

static bool log_off(demo *d, failure *why) {
    announce(d, "Log off");
    if (!ask(d->call, command_of(logoff, 0), why) || !await_answer(d->call, why)) return false;
    print_line("Back at character select.");
    return !d->out || (ask(d->call, command_of(show_ledger, .open = true), why) && picture(d, "ledger", why));
}

static bool play_steps(call *c, failure *why) {
    demo *d = arena_take(&c->memory, 1, sizeof *d);
    *d = (demo){c, option_text(c, "--out")};
    bus_client_desc callbacks = recorder_callbacks(&d->recorder);
    if (!attach(c, &callbacks, why)) return false;
    if (option_given(c, "--record"))
        recorder_start(&d->recorder, open_memstream(&d->recorded, &d->recorded_size), c->bus);
    bool played = log_in(d, why) && create(d, why) && do_quest(d, why) && log_off(d, why);
    if (d->recorder.out) fclose(d->recorder.out);
    d->recorder.out = NULL;
    free(d->recorded);
    return played;
}

// The cache stays the user's, as compiled shaders make the pictures quicker.
static bool move_home(file_path *home, failure *why) {
    const char *temporary = getenv("TMPDIR");
    *home = path_format("%s/arwic-demo-XXXXXX", temporary && temporary[0] == '/' ? temporary : "/tmp");
    if (!mkdtemp(home->text)) return failed(why, "cannot make %s: %s", home->text, strerror(errno));
    static const char *const variables[] = {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME",
                                            "XDG_RUNTIME_DIR"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) setenv(variables[i], home->text, 1);
    unsetenv("ARWIC_INSTANCE");
    return true;
}

bool run_demo(call *c, failure *why) {
    const char *out = option_text(c, "--out");
    if (option_given(c, "--record") && !out) return wrong_call(c, why, "--record needs --out DIR");
    file_path home;
    if ((out && !file_make_folders(out, why)) || !move_home(&home, why)) return false;
    setvbuf(stdout, NULL, _IOLBF, 0);
    signal(SIGPIPE, SIG_IGN);
    c->interrupt = waker_watch_stop_signals();
    pid_t launcher = start_private_instance(c, why);
    bool played = launcher > 0 && play_steps(c, why);
    if (launcher > 0) {
        kill(launcher, SIGTERM);
        process_succeeds(launcher);
    }
    empty_folder(home.text);
    rmdir(home.text);
    return played;
}
