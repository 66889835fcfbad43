// The commands for running beside another client: the relay, and the scripted player that stands in for a
// game.
#include <unistd.h>

#include "common/dat/folder.h"
#include "common/rules/launcher_steps.h"
#include "common/store/servers_entry.h"
#include "scripts/cli/display.h"
#include "scripts/cli/game_command.h"
#include "scripts/cli/game_data.h"
#include "scripts/cli/login.h"
#include "scripts/cli/print.h"
#include "scripts/cli/private_instance.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/scripted_player.h"
#include "scripts/cli/server_names.h"
#include "scripts/cli/supervisor/control.h"
#include "scripts/cli/supervisor/instance_lifecycle.h"
#include "scripts/cli/supervisor/launcher_process.h"

typedef struct {
    invocation *invocation;
    bool practice;
    settings saved;
    known_servers known;
    start_relay_command start; // its port is 0 until one is chosen
} companion;

static bool read_options(companion *c, failure *why) {
    invocation *inv = c->invocation;
    c->practice = invocation_has_option(inv, "--practice");
    if (c->practice == invocation_has_option(inv, "--server"))
        return usage_failed(inv, why, "expected either --server SERVER or --practice");
    if (!invocation_option_u32(inv, "--listen", &c->start.port, why)) return false;
    if (invocation_has_option(inv, "--listen") && (c->start.port < 1 || c->start.port >= UINT16_MAX))
        return usage_failed(inv, why, "--listen takes a port from 1 to %d, as the next one is used too",
                            UINT16_MAX - 1);
    if (!settings_load(&c->saved, &inv->memory, why)) return false;
    if (c->practice) {
        servers_load(&c->known, &c->saved, &inv->memory, why); // it costs the realm only its usual port
        return true;
    }
    c->start.server = "";
    c->start.address = server_names_resolve(inv, &c->saved, &c->known, why);
    return c->start.address != NULL;
}

static bool choose_practice_realm(companion *c, failure *why) {
    arena *memory = &c->invocation->memory;
    const server_entry *realm = login_practice_realm(c->invocation, why);
    if (!realm) return false;
    c->start.server = arena_format(memory, "%s", realm->name);
    c->start.address = arena_format(memory, "%s", realm->address);
    c->start.dat_dir = arena_format(memory, "%s", realm->dat_dir);
    return true;
}

// Data that was named must open. Data that was only looked for may be missing.
static bool choose_game_data(companion *c, failure *why) {
    invocation *inv = c->invocation;
    const char *folder = bus_state(inv->bus)->setup->dat_dir;
    if (invocation_has_option(inv, "--dat-dir"))
        folder = game_data_check(inv, invocation_option(inv, "--dat-dir"), why);
    if (!folder) return false;
    if (!folder[0]) folder = game_data_find_players(inv, &c->saved, why);
    c->start.dat_dir = arena_format(&inv->memory, "%s", folder ? dat_folder_as_text(folder).text : "");
    return true;
}

// A relay that is on already will do, if it is the one asked for.
static bool request_relay(companion *c, failure *why) {
    const relay_state *relay = bus_state(c->invocation->bus)->relay;
    if (relay->live) {
        bool same_port = !c->start.port || c->start.port == relay->port;
        if (same_port && servers_same(relay->address, c->start.address)) return true;
        return failed(why,
                      "port %u is already relayed to %s; end that with `arwic stop`, or add --instance NAME",
                      relay->port, servers_name(&c->known, relay->server));
    }
    const char *key = c->practice ? c->start.server : c->start.address;
    if (!c->start.port && !servers_local_port(&c->known, key, &c->start.port, why)) return false;
    return remote_call(c->invocation, &(message){.type = COMMAND_start_relay, .body = &c->start}, why);
}

static bool start_is_over(const app_state *s, const void *unused) {
    (void)unused;
    return s->relay->status != RELAY_STARTING;
}

static bool start_relay(companion *c, failure *why) {
    invocation *inv = c->invocation;
    if (!remote_attach(inv, NULL, why)) return false;
    if (c->practice && !choose_practice_realm(c, why)) return false;
    if (!c->practice && !choose_game_data(c, why)) return false;
    if (!request_relay(c, why)) return false;
    if (!remote_wait(inv, start_is_over, NULL, "the relay to listen", why)) return false;
    const relay_state *relay = bus_state(inv->bus)->relay;
    return relay->status == RELAY_LISTENING ||
           failed(why, "%s", relay->error[0] ? relay->error : "the relay was stopped while it started");
}

static void print_steps(const char *server, uint32_t port, arena *memory) {
    for (launcher_kind kind = 0; kind < LAUNCHER_KINDS; kind++) {
        print_note("%s", "");
        print_note("%s", launcher_title(kind));
        launcher_steps steps = launcher_steps_for(kind, server, port, memory);
        EACH (const launcher_step, step, steps) {
            print_note("  %s", step->text);
            if (step->command) print_note("      %s", step->command);
        }
    }
    print_note("%s", "");
}

// Standard output gets the address alone, for scripts.
static void print_instructions(const companion *c, bool game_started) {
    arena *memory = &c->invocation->memory;
    const relay_state *relay = bus_state(c->invocation->bus)->relay;
    const char *server = servers_name(&c->known, relay->server);
    bool on_terminal = isatty(STDERR_FILENO);
    if (on_terminal) print_note("Relaying to %s. The address for your game or launcher is:", server);
    print_line("%s", launcher_address(relay->port, memory));
    fflush(stdout);
    if (on_terminal && c->practice) print_note("%s", LAUNCHER_PRACTICE_NOTE);
    if (on_terminal && !c->practice && !game_started) print_steps(server, relay->port, memory);
    if (!relay->dat_dir[0])
        print_note("arwic: no game data was found, so contracts will have no names; "
                   "`arwic settings dat_dir DIR` names the game's folder");
}

static bool set_up(companion *c, failure *why) {
    invocation *inv = c->invocation;
    if (!start_relay(c, why)) return false;
    bool has_command = inv->trailing[0] != NULL;
    if (!game_command_start(inv, bus_state(inv->bus)->relay->port, why)) return false;
    print_instructions(c, has_command);
    return true;
}

// An instance that was waiting to end is wanted again, and so is its window.
static bool use_running_instance(companion *c, failure *why) {
    invocation *inv = c->invocation;
    if (!set_up(c, why)) return false;
    control_status status = control_ask_status(inv->deadline);
    if (!status.lingering) return true;
    if (!control_request("stay", inv->deadline, &status, why)) return false;
    if (display_is_wanted(inv) && !control_restart(CHILD_UIPROC, inv->deadline, why))
        print_note("arwic: the window did not open: %s", why->text);
    return true;
}

static bool start_instance(companion *c, failure *why) {
    invocation *inv = c->invocation;
    bool detach = invocation_has_option(inv, "--detach");
    launch_plan plan = {.window = display_is_wanted(inv), .purpose = LAUNCH_COMPANION};
    launcher_process launcher;
    if (!launch_plan_make(inv, &plan, why)) return false;
    if (!launcher_process_start(&launcher, inv, &plan, detach ? LAUNCHER_DETACHED : LAUNCHER_FOREGROUND, why))
        return false;
    if (!launcher_process_await_start(&launcher, inv, why)) return false;
    bool relaying = set_up(c, why);
    remote_detach(inv);
    if (!relaying) {
        launcher_process_end(&launcher, inv);
        return false;
    }
    display_note_absence(inv);
    if (detach) return true;
    print_note("The relay is on; Ctrl-C or `arwic stop` ends it.");
    return launcher_process_wait(&launcher, inv, why);
}

static bool run_companion(invocation *inv, failure *why) {
    game_command_hide(inv);
    companion c = {.invocation = inv};
    if (!read_options(&c, why)) return false;
    return instance_is_running() ? use_running_instance(&c, why) : start_instance(&c, why);
}

static bool play_script(invocation *inv, failure *why) {
    return scripted_player_play(inv, inv->arguments[0], why);
}

static bool run_player(invocation *inv, failure *why) {
    return private_instance_run(inv, LAUNCH_OFFLINE, play_script, why);
}

// clang-format off
static const command commands[] = {
    {"companion", .run = run_companion, .trailing = "COMMAND...",
     .summary = "Track contracts beside your usual game, by relaying its connection.",
     .details = "Starts Arwic, or uses the one that is running, and prints the address to give the game in "
                "place of the server's. COMMAND then starts the game, with {host} and {port} filled in; no "
                "shell reads it, and it outlives Arwic.",
     .options = {{"--server", "SERVER", "Relay to this server: a name from `arwic servers`, or HOST[:PORT]."},
                 {"--practice", NULL, "Relay to the practice realm, where a scripted player is the game."},
                 {"--listen", "PORT", "The local port; the next one is used too (default: the server's last)."},
                 SKIN_OPTION,
                 {"--headless", NULL, "Open no window."},
                 {"--detach", NULL, "Run in the background, and return once the relay listens."}}},
    {"player", "HOST:PORT", .run = run_player,
     .summary = "Run the scripted player on a practice realm, until Ctrl-C.",
     .details = "`companion --practice` starts one by itself. It leaves your own files and clients alone."},
};
// clang-format on

const command_group companion_commands = {"Running", commands, COUNT_OF(commands)};
