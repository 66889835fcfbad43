// The commands for builds: making, checking and drawing one, and creating its character.
#include <stdlib.h>

#include "common/base/text.h"
#include "common/dat/set.h"
#include "common/rules/build.h"
#include "common/rules/creation_text.h"
#include "common/rules/planner.h"
#include "common/store/ledger_builds.h"
#include "common/store/settings.h"
#include "scripts/cli/build_files.h"
#include "scripts/cli/game_data.h"
#include "scripts/cli/plan_print.h"
#include "scripts/cli/print.h"
#include "scripts/cli/process.h"
#include "scripts/cli/quest_log.h"
#include "scripts/cli/remote.h"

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
    loaded_build build;
    bool made = build_from_json(rules, given, seed, &build, &inv->memory, why);
    json_decref(given);
    if (!made) return false;
    if (!check_ready(inv, rules, &build.draft, false, why)) return false;
    build_files_print(rules, &build.draft);
    return true;
}

static void print_new_character(const creation_rules *rules, const creation_draft *draft, arena *memory) {
    print_line("Name: %s", name_finish(draft->name).text);
    character_sheet sheet = draft_sheet(rules, draft, memory);
    EACH (const sheet_line, line, sheet) {
        if (line->kind == SHEET_FACT)
            print_line("%s: %s", line->label, line->value);
        else if (line->kind == SHEET_NUMBER)
            print_line("  %-24s%4s", line->label, line->value);
        else
            printf("\n%s\n", line->label);
    }
}

static bool read_choice_option(invocation *inv, const char *name, build_names names, uint32_t *number,
                               failure *why) {
    const char *text = invocation_option(inv, name);
    failure cause;
    if (!text || build_names_find(names, text, number, &cause)) return true;
    return usage_failed(inv, why, "%s: %s", name, cause.text);
}

// Leaves `level` and the plan's buffs as they are where no option is given.
static bool read_level_options(invocation *inv, const creation_rules *rules, uint32_t *level,
                               build_plan *plan, failure *why) {
    if (!plan_require_tables(rules, why) || !invocation_option_u32(inv, "--level", level, why)) return false;
    if (*level < 1 || *level > plan_top_level(rules))
        return usage_failed(inv, why, "--level takes 1 to %u", plan_top_level(rules));
    return read_choice_option(inv, "--buffs", build_names_of_buffs(&inv->memory), &plan->buffs, why) &&
           read_choice_option(inv, "--cantrips", build_names_of_cantrips(&inv->memory), &plan->cantrips, why);
}

static bool check_build(invocation *inv, const creation_rules *rules, failure *why) {
    creation_draft draft;
    settings chosen;
    uint32_t level = 1;
    bool at_level = invocation_has_option(inv, "--level") || invocation_has_option(inv, "--buffs") ||
                    invocation_has_option(inv, "--cantrips") || invocation_has_option(inv, "--json");
    if (!build_files_load(inv, rules, inv->arguments[0], &draft, why)) return false;
    if (!settings_load(&chosen, &inv->memory, why)) return false;
    if (!check_ready(inv, rules, &draft, chosen.ask_unspent_credits, why)) return false;
    if (at_level && !read_level_options(inv, rules, &level, &draft.plan, why)) return false;
    if (invocation_has_option(inv, "--json")) {
        json_writer json = print_json_open();
        json_write_object(&json, NULL);
        plan_print_json(&json, rules, &draft, level, &inv->memory);
        json_write_object_end(&json);
        print_json_close(&json);
        return true;
    }
    if (at_level)
        plan_print_sheet(rules, &draft, level, &inv->memory);
    else
        print_new_character(rules, &draft, &inv->memory);
    plan_review review = plan_review_of(rules, &draft, &inv->memory);
    plan_print_stages(rules, &review, &inv->memory);
    fflush(stdout);
    build_files_warn(inv, rules, &draft);
    return true;
}

static bool compare_builds(invocation *inv, const creation_rules *rules, failure *why) {
    creation_draft drafts[2];
    const char *titles[2];
    uint32_t level = 1;
    for (size_t i = 0; i < COUNT_OF(drafts); i++) {
        if (!build_files_load(inv, rules, inv->arguments[i], &drafts[i], why)) return false;
        if (plan_last_level(&drafts[i].plan) > level) level = plan_last_level(&drafts[i].plan);
    }
    if (!read_level_options(inv, rules, &level, &drafts[0].plan, why)) return false;
    bool named_apart = *drafts[0].name && *drafts[1].name && strcmp(drafts[0].name, drafts[1].name) != 0;
    for (size_t i = 0; i < COUNT_OF(drafts); i++) {
        const char *slash = strrchr(inv->arguments[i], '/');
        const char *file = slash ? slash + 1 : inv->arguments[i];
        titles[i] = named_apart ? drafts[i].name : file;
    }
    plan_print_comparison(rules, drafts, titles, level, &inv->memory);
    return true;
}

static bool convert_build(invocation *inv, const creation_rules *rules, failure *why) {
    creation_draft draft;
    if (!build_files_load(inv, rules, inv->arguments[0], &draft, why)) return false;
    if (!invocation_has_option(inv, "--planner")) {
        build_files_print(rules, &draft);
        return true;
    }
    build_notes notes = {0};
    char *text = planner_write(rules, &draft, &notes, &inv->memory);
    fputs(text, stdout);
    free(text);
    build_files_print_notes(&notes);
    return true;
}

static bool print_recovered(invocation *inv, const creation_rules *rules, failure *why) {
    quest_log log;
    ledger_character who;
    loaded_build build;
    if (!quest_log_open_for(&log, inv, inv->arguments[0], why) || !quest_log_find_character(&log, &who, why))
        return false;
    if (!ledger_builds_recover(rules, who.server, who.id, &build, &inv->memory, why)) return false;
    build_files_print(rules, &build.draft);
    build_files_print_notes(&build.notes);
    return true;
}

static bool draw_preview(invocation *inv, const creation_rules *rules, failure *why) {
    creation_draft draft;
    if (!build_files_load(inv, rules, inv->arguments[0], &draft, why)) return false;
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
    if (!build_files_load(inv, rules, inv->arguments[0], &create.draft, why)) return false;
    if (name && !draft_set_name(&create.draft, name, why)) return false;
    if (!check_ready(inv, rules, &create.draft, bus_state(inv->bus)->setup->ask_unspent_credits, why))
        return false;
    build_files_warn(inv, rules, &create.draft);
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
    return build_files_with_rules(inv, dat_set_open(connection->dat_dir, why), create_build, why);
}

static bool run_new(invocation *inv, failure *why) {
    return build_files_with_rules(inv, game_data_open(inv, why), print_new, why);
}
static bool run_check(invocation *inv, failure *why) {
    return build_files_with_rules(inv, game_data_open(inv, why), check_build, why);
}
static bool run_compare(invocation *inv, failure *why) {
    return build_files_with_rules(inv, game_data_open(inv, why), compare_builds, why);
}
static bool run_convert(invocation *inv, failure *why) {
    return build_files_with_rules(inv, game_data_open(inv, why), convert_build, why);
}
static bool run_from(invocation *inv, failure *why) {
    return build_files_with_rules(inv, game_data_open(inv, why), print_recovered, why);
}
static bool run_preview(invocation *inv, failure *why) {
    return build_files_with_rules(inv, game_data_open(inv, why), draw_preview, why);
}

// clang-format off
#define BUFF_OPTIONS \
    {"--buffs", "0-8", "The level of the spells on every attribute and skill, instead of the plan's."}, \
    {"--cantrips", "STRENGTH", "none, minor, major, epic or legendary, instead of the plan's."}
// clang-format on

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
     .summary = "Say what is wrong with a build, or print its sheet and its plan.",
     .details = "FILE may be - for standard input, and may be a file of AC Character Planner.",
     .options = {{"--level", "N", "The sheet at this level, with the plan followed so far."},
                 BUFF_OPTIONS,
                 JSON_OPTION},
     .run = run_check},
    {.name = "build compare",
     .arguments = "FILE OTHER",
     .summary = "Print the sheets of two builds side by side.",
     .options = {{"--level", "N", "Instead of the last that either plans for."}, BUFF_OPTIONS},
     .run = run_compare},
    {.name = "build convert",
     .arguments = "FILE",
     .summary = "Print a build or a file of AC Character Planner as a complete build.",
     .options = {{"--planner", NULL, "Print it as the planner's file instead."}},
     .run = run_convert},
    {.name = "build from",
     .arguments = "NAME",
     .summary = "Print the build of a character that the ledger knows.",
     .details = "What could not be known is said on standard error. It needs nothing running.",
     .options = {{"--server", "SERVER", "Where several have a character of that name."},
                 {"--account", "NAME", "Likewise."}},
     .run = run_from},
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
