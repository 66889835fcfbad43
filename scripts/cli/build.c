// Builds on the command line: making, checking and drawing one, and creating its character.
#include <stdlib.h>

#include "common/base/text.h"
#include "common/dat/set.h"
#include "common/rules/build.h"
#include "common/rules/creation_text.h"
#include "common/store/builds.h"
#include "common/store/settings.h"
#include "scripts/cli/output.h"
#include "scripts/cli/session.h"

typedef bool build_action(call *c, const creation_rules *rules, failure *why);

// Takes over `data`, which is NULL when it could not be opened.
static bool with_rules(call *c, dat_set *data, build_action *act, failure *why) {
    creation_rules rules;
    bool done = data && creation_rules_load(&rules, data, why) && act(c, &rules, why);
    dat_set_close(data);
    return done;
}

// Whether Finish would send it. Credits may be left when the player has asked to be asked.
static bool check_ready(call *c, const creation_rules *rules, const creation_draft *draft,
                        bool credits_may_stay, failure *why) {
    create_sent_event unused;
    long long unspent = draft_unspent_credits(rules, draft);
    if (unspent && !credits_may_stay)
        return failed(why, "attributes: %lld credit%s unspent", unspent, unspent == 1 ? "" : "s");
    return draft_request(rules, draft, -1, &unused, &c->memory, why);
}

static bool read_seed(call *c, uint64_t *seed, failure *why) {
    const char *text = option_text(c, "--seed");
    char *end = NULL;
    *seed = text ? strtoull(text, &end, 10) : random_seed();
    return !text || (end > text && !*end) || wrong_call(c, why, "--seed takes a whole number");
}

static bool print_new(call *c, const creation_rules *rules, failure *why) {
    static const char *const options[] = {"--name", "--heritage", "--gender", "--template", "--town"};
    uint64_t seed;
    if (!read_seed(c, &seed, why)) return false;
    json_t *given = json_object();
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const char *text = option_text(c, options[i]);
        if (text) json_object_set_new(given, options[i] + strlen("--"), json_string_nocheck(text));
    }
    creation_draft draft;
    bool made = build_from_json(rules, given, seed, &draft, why) && check_ready(c, rules, &draft, false, why);
    json_decref(given);
    if (!made) return false;
    char *text = build_write(rules, &draft);
    fputs(text, stdout);
    free(text);
    return true;
}

static bool print_sheet(call *c, const creation_rules *rules, failure *why) {
    creation_draft draft;
    settings chosen;
    if (!build_load(rules, c->arguments[0], &draft, why) || !settings_load(&chosen, &c->memory, why) ||
        !check_ready(c, rules, &draft, chosen.ask_unspent_credits, why))
        return false;
    print_line("Name: %s", name_finish(draft.name).text);
    character_sheet sheet = draft_sheet(rules, &draft, &c->memory);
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

static bool draw_preview(call *c, const creation_rules *rules, failure *why) {
    creation_draft draft;
    if (!build_load(rules, c->arguments[0], &draft, why)) return false;
    json_t *json = record_to_json(appearance_schema(), &draft.appearance);
    char *looks = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    const char *size = option_text(c, "--size");
    const char *arguments[] = {"--figure",
                               option_text(c, "--out"),
                               "--dat-dir",
                               dat_set_folder(rules->data),
                               "--appearance",
                               looks,
                               size ? "--size" : NULL,
                               size,
                               NULL};
    become_program("uiproc", arguments, why);
    free(looks);
    return false;
}

static bool create_build(call *c, const creation_rules *rules, failure *why) {
    create_character_command create;
    const char *name = option_text(c, "--name");
    if (!build_load(rules, c->arguments[0], &create.draft, why) ||
        (name && !draft_set_name(&create.draft, name, why)) ||
        !check_ready(c, rules, &create.draft, bus_state(c->bus)->setup->ask_unspent_credits, why) ||
        !ask(c, &(message){.type = COMMAND_create_character, .body = &create}, why) || !await_arrival(c, why))
        return false;
    print_line("Created %s and entered the world.", bus_state(c->bus)->connection->character_name);
    return true;
}

// The build is read against the data that the server was told about, whatever else is named.
static bool run_create(call *c, failure *why) {
    if (!attach_after_login(c, why)) return false;
    const connection_state *connection = bus_state(c->bus)->connection;
    if (connection->phase == PHASE_LOGIN)
        return failed(why, "not logged in%s%s", *connection->error ? ": " : "", connection->error);
    return with_rules(c, dat_set_open(connection->dat_dir, why), create_build, why);
}

static bool run_new(call *c, failure *why) { return with_rules(c, open_data(c, why), print_new, why); }
static bool run_check(call *c, failure *why) { return with_rules(c, open_data(c, why), print_sheet, why); }
static bool run_preview(call *c, failure *why) { return with_rules(c, open_data(c, why), draw_preview, why); }

static const command items[] = {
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

const command_group build_commands = {"Creating characters", items, COUNT_OF(items)};
