// The commands that start, watch over and stop an instance.
#include "common/base/files.h"
#include "common/base/instance.h"
#include "common/store/settings.h"
#include "scripts/cli/child.h"
#include "scripts/cli/help.h"
#include "scripts/cli/instance.h"
#include "scripts/cli/logs.h"
#include "scripts/cli/output.h"
#include "scripts/cli/play.h"
#include "scripts/cli/session.h"
#include "scripts/cli/status.h"

enum { LOG_LINES = 20 };

// Becomes uiproc, with `first` and then whichever of the command's own options were given.
static bool become_uiproc(call *c, const char *const *first, failure *why) {
    unsigned skin;
    if (!option_choice(c, "--skin", skin_kind_choice(), &skin, why) || !instance_require(why)) return false;
    const char *arguments[2 * MOST_OPTIONS + 3] = {0}, **next = arguments;
    while (*first) *next++ = *first++;
    for (const option_spec *o = c->command->options; o->name; o++) {
        if (!option_given(c, o->name)) continue;
        *next++ = o->name;
        *next++ = option_text(c, o->name);
    }
    return become_program("uiproc", arguments, why);
}

static bool run_ui(call *c, failure *why) { return become_uiproc(c, ARGUMENTS(NULL), why); }

static bool run_screenshot(call *c, failure *why) {
    return become_uiproc(c, ARGUMENTS("--screenshot", c->arguments[0]), why);
}

static bool run_realm(call *c, failure *why) {
    const char *named = option_text(c, "--dat-dir");
    file_path folder = named ? path_format("%s", named) : path_of_sample_data();
    const char **arguments = arena_take(&c->memory, c->argument_count + 3, sizeof *arguments);
    arguments[0] = "--dat-dir";
    arguments[1] = folder.text;
    memcpy(arguments + 2, c->arguments, c->argument_count * sizeof *arguments);
    return become_program("realm", arguments, why);
}

// statesvc marks a netd that has no known predecessor with a tick, the only one that has a sender.
static void notice_new_netd(void *noticed, const message *m) {
    if (m->origin == ORIGIN_LIVE && (m->type == EVENT_netd_restarted || (m->type == EVENT_tick && m->sender)))
        *(bool *)noticed = true;
}

static bool is_set(const app_state *s, const void *flag) {
    (void)s;
    return *(const bool *)flag;
}

static bool replace(call *c, const char *program, failure *why) {
    json_t *pids = launcher_ask(arena_format(&c->memory, "restart %s", program), c->deadline, why);
    json_decref(pids);
    return pids != NULL;
}

static bool run_restart(call *c, failure *why) {
    const char *const programs[] = {child_names[CHILD_NETD], child_names[CHILD_STATESVC],
                                    child_names[CHILD_UIPROC], NULL};
    unsigned kind;
    if (!argument_choice(c, 0, programs, &kind, why) || !instance_require(why)) return false;
    if (kind != CHILD_NETD)
        return replace(c, programs[kind], why) && (kind == CHILD_UIPROC || attach(c, NULL, why));
    bool *noticed = arena_take(&c->memory, 1, sizeof *noticed);
    return attach(c, &(bus_client_desc){noticed, notice_new_netd}, why) && replace(c, programs[kind], why) &&
           await(c, is_set, noticed, "the new netd", why);
}

static bool run_stop(call *c, failure *why) {
    file_path folder;
    if (!instance_folder(&folder, why)) return false;
    if (!instance_is_running()) print_note("Arwic is not running (instance '%s').", instance_name());
    return instance_stop(c->deadline, why);
}

static bool run_logs(call *c, failure *why) {
    static const char *const programs[] = {"launcher", "netd", "statesvc", "uiproc", "realm", NULL};
    unsigned only = 0;
    uint32_t lines = LOG_LINES;
    file_path folder;
    if (c->argument_count && !argument_choice(c, 0, programs, &only, why)) return false;
    if (!option_u32(c, "--lines", &lines, why) || !instance_folder(&folder, why)) return false;
    bool any = false;
    for (unsigned i = 0; programs[i]; i++) {
        file_path log = instance_log(programs[i]);
        if ((c->argument_count && i != only) || !file_exists(log.text)) continue;
        if (!c->argument_count) print_line("==> %s <==", log.text);
        logs_print_tail(programs[i], lines, stdout);
        any = true;
    }
    return any || failed(why, "there is no such log in %s", path_parent(instance_log("").text).text);
}

static bool run_settings(call *c, failure *why) {
    if (c->argument_count == 1) return wrong_call(c, why, "expected a value after %s", c->arguments[0]);
    if (c->argument_count) {
        file_path folder;
        const char *key = c->arguments[0], *value = c->arguments[1];
        if (strcmp(key, "server") == 0) return wrong_call(c, why, "servers are saved on the login screen");
        bool is_folder = strcmp(key, "dat_dir") == 0 && value[0];
        return (!is_folder || absolute_path(value, &folder, why)) &&
               settings_set(key, is_folder ? folder.text : value, why);
    }
    settings saved;
    if (!settings_load(&saved, &c->memory, why)) return false;
    print_line("dat_dir = %s", saved.dat_dir);
    print_line("skin = %s", skin_kind_text(saved.skin));
    print_line("unspent_credits = %s", saved.ask_unspent_credits ? "ask" : "refuse");
    print_line("scale = %s", saved.scale ? arena_format(&c->memory, "%g", saved.scale) : "auto");
    EACH (const server_entry, server, saved.servers)
        print_line("server = %s %s", server->address, server->account);
    return true;
}

static bool run_manual(call *c, failure *why) {
    unsigned bash;
    if (!argument_choice(c, 0, ARGUMENTS("man", "bash"), &bash, why)) return false;
    (bash ? print_bash_completion : print_manual_page)();
    return true;
}

// clang-format off
#define SKIN_OPTION {"--skin", "modern|retail", "Arwic's own look, or the layouts in the game data."}
#define LOGIN_OPTIONS \
    {"--practice", NULL, "Log in to the practice realm, a small server that runs on this computer."}, \
    {"--server", "HOST[:PORT]", "Log in to this server (default port: 9000)."}, \
    {"--account", "NAME", "The account. Its password comes from a prompt or ARWIC_PASSWORD."}

static const command commands[] = {
    {"", .run = run_bare,
     .summary = "Start on the login screen, where the practice realm is one click away.",
     .details = "With no display, run the demo.",
     .options = {SKIN_OPTION}},
    {"play", .run = run_play,
     .summary = "Start, and log in at once.",
     .details = "Runs until the window is closed, `arwic stop` or Ctrl-C, and restarts any process that "
                "dies. With --server, the game data is the folder given by --dat-dir or the settings, or is "
                "found in the usual Wine and Lutris places.",
     .options = {LOGIN_OPTIONS,
                 {"--offline", NULL, "Use no server, for injecting events."},
                 SKIN_OPTION,
                 {"--headless", NULL, "Open no window."},
                 {"--detach", NULL, "Run in the background, and return once the bus answers."}}},
    {"login", .run = run_login,
     .summary = "Log a running client in, as its login screen does.",
     .options = {LOGIN_OPTIONS}},
    {"demo", .run = run_demo,
     .summary = "Play the whole job on a practice realm: create, enter, accept, progress, finish.",
     .details = "Needs no display, and leaves your own files and clients alone.",
     .options = {{"--out", "DIR", "Save a PNG of each screen in this folder, which is made if need be."},
                 {"--record", NULL, "With --out, also save each step's state and the recording up to it."},
                 SKIN_OPTION}},
    {"ui", .run = run_ui,
     .summary = "Run another window on the running client, in the foreground.",
     .options = {SKIN_OPTION}},
    {"restart", "netd|statesvc|uiproc", .run = run_restart,
     .summary = "Replace one process; in a checkout, with a fresh build.",
     .details = "The old window stays if the new one fails to start. Only replacing netd ends the "
                "connection."},
    {"status", .run = run_status,
     .summary = "Show the phase, the last error and the processes.",
     .options = {JSON_OPTION}},
    {"wait", "PHASE", .run = run_wait,
     .summary = "Return when a phase is reached.",
     .details = "The phases are login, connecting, select, create, entering and world. Fails with the "
                "reason if the login fails."},
    {"stop", .run = run_stop,
     .summary = "Log off, disconnect and end every process."},
    {"screenshot", "FILE.png", .run = run_screenshot,
     .summary = "Render the current screen. Needs no display.",
     .options = {{"--size", "WxH", "In pixels."},
                 {"--scale", "X", "Of the contents, such as 1.5."},
                 SKIN_OPTION,
                 {"--elements", "FILE.json", "Also list each visible element with its text and rectangle."}}},
    {"logs", "[PROGRAM]", .run = run_logs,
     .summary = "Show the end of each log, or of one: launcher, netd, statesvc, uiproc or realm.",
     .options = {{"--lines", "N", "How many (default: 20; 0 is all)."}}},
    {"settings", "[NAME] [VALUE]", .run = run_settings,
     .summary = "Show the settings, or change one.",
     .details = "They are dat_dir (the game data's folder), skin (modern or retail), unspent_credits "
                "(refuse or ask) and scale (auto, or 0.5 to 4)."},
    {"realm", "[OPTIONS]", .run = run_realm, .forwards = true,
     .summary = "Run a practice realm in the foreground, and print its port.",
     .details = "It listens on this computer only, and uses the sample data unless --dat-dir names other. "
                "--port N chooses the port, and --save FILE keeps its characters. docs/practice-realm.md "
                "lists the options that make it misbehave for tests."},
    {"manual", "man|bash", .run = run_manual,
     .summary = "Print the manual page, or completion for bash."},
};
// clang-format on

const command_group running_commands = {"Running", commands, COUNT_OF(commands)};
