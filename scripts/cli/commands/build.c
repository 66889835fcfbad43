// The commands for builds: making, checking and drawing one, and creating its character.
#include <stdlib.h>

#include "common/base/text.h"
#include "common/dat/set.h"
#include "common/rules/build.h"
#include "common/rules/creation_text.h"
#include "common/store/builds.h"
#include "common/store/settings.h"
#include "scripts/cli/game_data.h"
#include "scripts/cli/print.h"
#include "scripts/cli/process.h"
#include "scripts/cli/remote.h"

typedef bool build_action(invocation *inv, const creation_rules *rules, failure *why);

// Loads the rules, runs `action` and closes `data`, which is NULL if it could not be opened.
static bool with_rules(invocation *inv, dat_set *data, build_action *action, failure *why) {
    creation_rules rules;
    if (!data) return false;
    bool done = creation_rules_load(&rules, data, why);
    if (done) done = action(inv, &rules, why);
    dat_set_close(data);
    return done;
}

// Whether Finish would send the draft. The setting `unspent_credits = ask` allows unspent credits.
static bool check_ready(invocation *inv, const creation_rules *rules, const creation_draft *draft,
                        bool allow_unspent, failure *why) {
    create_sent_event unused;
    long long unspent = draft_unspent_credits(rules, draft);
    if (unspent && !allow_unspent)
        return failed(why, "attributes: %lld credit%s unspent", unspent, unspent == 1 ? "" : "s");
    return draft_request(rules, draft, -1, &unused, &inv->memory, why);
}

static bool read_seed(invocation *inv, uint64_t *seed, failure *why) {
    const char *text = invocation_option(inv, "--seed");
    if (!text) {
        *seed = random_seed();
        return true;
    }
    char *end;
    *seed = strtoull(text, &end, 10);
    if (end == text || *end) return usage_failed(inv, why, "--seed takes a whole number");
    return true;
}

static bool print_new(invocation *inv, const creation_rules *rules, failure *why) {
    static const char *const options[] = {"--name", "--heritage", "--gender", "--template", "--town"};
    uint64_t seed;
    if (!read_seed(inv, &seed, why)) return false;
    json_t *given = json_object();
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const char *text = invocation_option(inv, options[i]);
        if (text) json_object_set_new(given, options[i] + strlen("--"), json_string_nocheck(text));
    }
    creation_draft draft;
    bool made = build_from_json(rules, given, seed, &draft, why);
    json_decref(given);
    if (!made) return false;
    if (!check_ready(inv, rules, &draft, false, why)) return false;
    char *text = build_write(rules, &draft);
    fputs(text, stdout);
    free(text);
    return true;
}

static bool print_sheet(invocation *inv, const creation_rules *rules, failure *why) {
    creation_draft draft;
    settings chosen;
    if (!build_load(rules, inv->arguments[0], &draft, why)) return false;
    if (!settings_load(&chosen, &inv->memory, why)) return false;
    if (!check_ready(inv, rules, &draft, chosen.ask_unspent_credits, why)) return false;
    print_line("Name: %s", name_finish(draft.name).text);
    character_sheet sheet = draft_sheet(rules, &draft, &inv->memory);
    EACH (const sheet_line, line, sheet) {
        if (line->kind == SHEET_FACT)
            print_line("%s: %s", line->label, line->value);
        else if (line->kind == SHEET_NUMBER)
            print_line("  %-24s%4s", line->label, line->value);
        else
            printf("\n%s\n", line->label);
    }
    return true;
}

static bool draw_preview(invocation *inv, const creation_rules *rules, failure *why) {
    creation_draft draft;
    if (!build_load(rules, inv->arguments[0], &draft, why)) return false;
    buffer appearance_json = {0};
    json_writer json = json_writer_open(&appearance_json, JSON_STYLE_COMPACT);
    json_write_record(&json, NULL, appearance_schema(), &draft.appearance);
    json_writer_close(&json);
    buffer_add_u8(&appearance_json, 0);
    const char *size = invocation_option(inv, "--size");
    const char *arguments[] = {"--figure",
                               invocation_option(inv, "--out"),
                               "--dat-dir",
                               dat_set_folder(rules->data),
                               "--appearance",
                               (const char *)appearance_json.data,
                               size ? "--size" : NULL,
                               size,
                               NULL};
    process_exec("uiproc", arguments, why);
    buffer_free(&appearance_json);
    return false;
}

static bool create_build(invocation *inv, const creation_rules *rules, failure *why) {
    create_character_command create;
    const char *name = invocation_option(inv, "--name");
    if (!build_load(rules, inv->arguments[0], &create.draft, why)) return false;
    if (name && !draft_set_name(&create.draft, name, why)) return false;
    if (!check_ready(inv, rules, &create.draft, bus_state(inv->bus)->setup->ask_unspent_credits, why))
        return false;
    if (!remote_call(inv, &(message){.type = COMMAND_create_character, .body = &create}, why)) return false;
    if (!remote_wait_for_arrival(inv, why)) return false;
    print_line("Created %s and entered the world.", bus_state(inv->bus)->connection->character_name);
    return true;
}

// Always uses the connection's game data, whatever --dat-dir says.
static bool run_create(invocation *inv, failure *why) {
    if (!remote_connect_to_act(inv, why)) return false;
    const connection_state *connection = bus_state(inv->bus)->connection;
    if (connection->phase == PHASE_LOGIN)
        return failed(why, "not logged in%s%s", *connection->error ? ": " : "", connection->error);
    return with_rules(inv, dat_set_open(connection->dat_dir, why), create_build, why);
}

static bool run_new(invocation *inv, failure *why) {
    return with_rules(inv, game_data_open(inv, why), print_new, why);
}
static bool run_check(invocation *inv, failure *why) {
    return with_rules(inv, game_data_open(inv, why), print_sheet, why);
}
static bool run_preview(invocation *inv, failure *why) {
    return with_rules(inv, game_data_open(inv, why), draw_preview, why);
}

static const command commands[] = {
    {.name = "build new",
     .summary = "Print a valid build as JSON; what is not given is random.",
     .options = {{"--name", "NAME", "Up to 32 letters, spaces, apostrophes and hyphens.", .required = true},
                 {"--heritage", "H", "By name or number."},
                 {"--gender", "male|female", "The character's gender."},
                 {"--template", "T", "The profession, by name or number."},
                 {"--town", "TOWN", "Where to start."},
                 {"--seed", "N", "The same seed gives the same build."}},
     .run = run_new},
    {.name = "build check",
     .arguments = "FILE",
     .summary = "Say what is wrong with a build, or print its sheet.",
     .details = "FILE may be - for standard input.",
     .run = run_check},
    {.name = "build preview",
     .arguments = "FILE",
     .summary = "Render a build's character. Needs no display.",
     .options = {{"--out", "FILE.png", "The picture to write.", .required = true},
                 {"--size", "WxH", "In pixels."}},
     .run = run_preview},
    {.name = "create",
     .arguments = "FILE",
     .summary = "Create a build's character, and return once it is in the world.",
     .details =
         "FILE may be - for standard input. After a refusal the instance is still at character select.",
     .options = {{"--name", "NAME", "Instead of the build's."}},
     .run = run_create},
};

const command_group build_commands = {"Creating characters", commands, COUNT_OF(commands)};
