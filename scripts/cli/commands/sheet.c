// The commands for the character in play: its sheet, spending experience and credits, and recalling.
#include "scripts/cli/sheet.h"

#include "common/base/text.h"
#include "common/dat/set.h"
#include "common/rules/character_text.h"
#include "common/rules/experience.h"
#include "scripts/cli/print.h"
#include "scripts/cli/remote.h"

static const seconds RECALL_TIMEOUT = 60;

// The session's own game data, which its values come from; or NULL.
static dat_set *open_data(invocation *inv) {
    const char *folder = bus_state(inv->bus)->connection->dat_dir;
    return folder[0] ? dat_set_open(folder, NULL) : NULL;
}

static bool run_sheet(invocation *inv, failure *why) {
    if (!remote_connect_after_login(inv, why) || !sheet_require(inv, why)) return false;
    dat_set *data = open_data(inv);
    sheet_tables tables = character_sheet_tables(data);
    if (!tables.skills)
        print_note("Skills and the vitals' maximums need the game data, and this session has none.");
    sheet_print(inv, &tables);
    dat_set_close(data);
    return true;
}

// What is spent does not come back, so the name must be whole.
static const stat_row *find_stat(invocation *inv, const char *name, failure *why) {
    const app_state *s = bus_state(inv->bus);
    const stat_row *similar = NULL;
    for (size_t i = 0; i < s->stats.count && name[0]; i++) {
        const stat_row *row = s->stats.rows[i];
        if (text_compare_folded(row->name, name) == 0) return row;
        if (!similar && text_contains_folded(row->name, name)) similar = row;
    }
    if (similar)
        failure_set(why, "nothing on the sheet is called '%s'; for %s, write its whole name", name,
                    similar->name);
    else
        failure_set(why, "nothing on the sheet is called '%s'; `arwic sheet` lists what is", name);
    return NULL;
}

static bool has_spent(const app_state *s, const void *unused) {
    (void)unused;
    return !s->spending->key;
}

// Returns the stat's row as the server's answer left it, or NULL.
static const stat_row *spend(invocation *inv, const message *request, uint32_t key, failure *why) {
    if (!remote_call(inv, request, why) || !remote_wait(inv, has_spent, NULL, "the server's answer", why))
        return NULL;
    const app_state *s = bus_state(inv->bus);
    const stat_row *row = state_find(s, PART_stats, key);
    if (row && !s->spending->error[0]) return row;
    failure_set(why, "%s", row ? s->spending->error : "the character left the world");
    return NULL;
}

// At least 1, so that statesvc says why if none can be bought.
static uint32_t most_ranks(invocation *inv, const stat_row *row) {
    dat_set *data = open_data(inv);
    uint64_t unspent = bus_state(inv->bus)->sheet->unspent_xp;
    uint32_t ranks = experience_ranks_affordable(character_sheet_tables(data).xp, &row->stat, unspent);
    dat_set_close(data);
    return ranks ? ranks : 1;
}

static bool run_raise(invocation *inv, failure *why) {
    uint32_t ranks = 1;
    bool most = invocation_has_option(inv, "--max");
    if (!invocation_option_u32(inv, "--ranks", &ranks, why)) return false;
    if (!ranks) return usage_failed(inv, why, "--ranks must be at least 1");
    if (most && invocation_has_option(inv, "--ranks"))
        return usage_failed(inv, why, "give --ranks or --max, not both");
    if (!remote_connect_to_act(inv, why) || !sheet_require(inv, why)) return false;
    const stat_row *row = find_stat(inv, inv->arguments[0], why);
    if (!row) return false;
    if (most) ranks = most_ranks(inv, row);
    row = spend(inv, command_of(raise, .kind = row->stat.kind, .id = row->stat.id, .ranks = ranks), row->key,
                why);
    if (!row) return false;
    print_line("%s is now %u, with %s XP unspent.", row->name, row->value,
               text_grouped(&inv->memory, bus_state(inv->bus)->sheet->unspent_xp));
    return true;
}

static bool run_train(invocation *inv, failure *why) {
    if (!remote_connect_to_act(inv, why) || !sheet_require(inv, why)) return false;
    const stat_row *row = find_stat(inv, inv->arguments[0], why);
    if (!row) return false;
    if (row->stat.kind != STAT_SKILL)
        return failed(why, "%s is no skill; `arwic raise` raises it", row->name);
    row = spend(inv, command_of(train, .skill = row->stat.id, .confirmed = true), row->key, why);
    if (row) print_line("%s is trained, and is now %u.", row->name, row->value);
    return row != NULL;
}

static bool has_recalled(const app_state *s, const void *unused) {
    (void)unused;
    if (s->recall->active) return false;
    return s->recall->error[0] || s->connection->phase != PHASE_WORLD || remote_has_arrived(s);
}

static bool run_recall(invocation *inv, failure *why) {
    unsigned to = RECALL_LIFESTONE;
    if (inv->argument_count && !invocation_argument_choice(inv, 0, recall_place_choice()->options, &to, why))
        return false;
    if (!remote_connect_to_act(inv, why) || !remote_call(inv, command_of(recall, .to = to), why))
        return false;
    invocation_lengthen_timeout(inv, RECALL_TIMEOUT);
    if (!remote_wait(inv, has_recalled, NULL, "the recall", why)) return false;
    const app_state *s = bus_state(inv->bus);
    if (s->connection->phase != PHASE_WORLD) return failed(why, "the character left the world");
    if (s->recall->error[0]) return failed(why, "%s", s->recall->error);
    print_line("You are at %s.", character_text_recall_place(to));
    return true;
}

// clang-format off
static const command commands[] = {
    {"sheet", .run = run_sheet,
     .summary = "Print the character's level, attributes, vitals, skills and enchantments.",
     .options = {JSON_OPTION}},
    {"raise", "NAME...", .run = run_raise,
     .summary = "Spend experience on an attribute, a vital or a trained skill.",
     .options = {{"--ranks", "N", "By how much (default: 1)."},
                 {"--max", NULL, "By as much as the unspent experience pays for."}}},
    {"train", "SKILL...", .run = run_train,
     .summary = "Spend skill credits on an untrained skill."},
    {"recall", "[lifestone|marketplace|house|mansion|hometown]", .run = run_recall,
     .summary = "Recall to the lifestone, or to another place, and return on arrival."},
};
// clang-format on

const command_group sheet_commands = {"Playing", commands, COUNT_OF(commands)};
