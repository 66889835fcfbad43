#include "scripts/cli/quest_log.h"

#include "common/base/text.h"
#include "common/store/ledger_characters.h"
#include "common/store/ledger_edits.h"
#include "common/store/ledger_writer.h"
#include "common/store/servers_entry.h"
#include "scripts/cli/print.h"
#include "scripts/cli/remote.h"

static const seconds WRITE_PATIENCE = 10;

static ledger read_characters(const quest_log *log) {
    return ledger_select(&(ledger_filter){.kinds = 1 << LEDGER_KIND_TIMER}, log->now, &log->inv->memory);
}

// The ledger's key for a server's name or address; or else what was typed.
static const char *find_server(const quest_log *log, const ledger *all, const char *typed) {
    const char *address = servers_resolve(&log->servers, typed, &log->inv->memory, &(failure){0});
    for (size_t i = 0; i < all->everyone.count; i++) {
        const char *key = all->everyone.items[i]->server;
        if (text_compare_folded(key, typed) == 0 || (address && servers_same(key, address))) return key;
    }
    return typed;
}

static size_t count_matches(const quest_log *log, const ledger *all, ledger_character *last) {
    size_t count = 0;
    for (size_t i = 0; i < all->everyone.count; i++) {
        if (!ledger_characters_match(all->everyone.items[i], &log->filter)) continue;
        *last = *all->everyone.items[i];
        count++;
    }
    return count;
}

static const char *describe_choice(const quest_log *log) {
    const ledger_filter *f = &log->filter;
    return arena_format(&log->inv->memory, "%s%s%s%s%s%s", f->name ? " named " : "", f->name ? f->name : "",
                        f->account ? " of the account " : "", f->account ? f->account : "",
                        f->server ? " on " : "", f->server ? servers_name(&log->servers, f->server) : "");
}

bool quest_log_open(quest_log *log, invocation *inv, failure *why) {
    return quest_log_open_for(log, inv, invocation_option(inv, "--character"), why);
}

bool quest_log_open_for(quest_log *log, invocation *inv, const char *name, failure *why) {
    remote_catch_up_if_relaying();
    *log = (quest_log){.inv = inv,
                       .now = clock_wall(),
                       .filter = {.server = invocation_option(inv, "--server"),
                                  .account = invocation_option(inv, "--account"),
                                  .name = name,
                                  .ready = invocation_has_option(inv, "--ready"),
                                  .favourite = invocation_has_option(inv, "--favourites")}};
    if (!table_check_format(inv, why)) return false;
    servers_load(&log->servers, NULL, &inv->memory, &(failure){0}); // without it, servers go by address
    if (!log->filter.server && !log->filter.account && !log->filter.name) return true;
    ledger all = read_characters(log);
    if (log->filter.server) log->filter.server = find_server(log, &all, log->filter.server);
    if (count_matches(log, &all, &(ledger_character){0})) return true;
    print_lines(stderr, "arwic: ", "arwic: ", all.problems);
    return failed(why, "the ledger has no character%s", describe_choice(log));
}

bool quest_log_find_character(const quest_log *log, ledger_character *out, failure *why) {
    ledger all = read_characters(log);
    size_t count = count_matches(log, &all, out);
    return count == 1 || failed(why, "the ledger has %zu characters%s; --character and --server say which",
                                count, describe_choice(log));
}

bool quest_log_is_filtered(const quest_log *log) {
    const ledger_filter *f = &log->filter;
    return f->server || f->account || f->name || f->ready || f->favourite ||
           invocation_has_option(log->inv, "--search");
}

bool quest_log_list(const quest_log *log, const quest_log_listing *listing, failure *why) {
    ledger_filter filter = log->filter;
    filter.kinds = 1u << listing->kind;
    ledger all = ledger_select(&filter, log->now, &log->inv->memory);
    print_lines(stderr, "arwic: ", "arwic: ", all.problems);
    if (all.incomplete && !all.count) return failed(why, "the ledger could not be read");
    table t = table_begin(log->inv, listing->columns);
    EACH (const ledger_row, row, all) listing->add_row(log, &t, row);
    const char *note = listing->note_if_empty;
    if (all.problems[0]) note = "The ledger has no others.";
    if (quest_log_is_filtered(log)) note = "Nothing in the ledger fits that.";
    if (filter.ready && all.next.quest)
        note = arena_format(&log->inv->memory, "Nothing is ready. Next, in %s: %s%s%s.",
                            contract_duration_text(all.next.repeats_at - log->now).text, all.next.quest->name,
                            all.next.character->id ? ", for " : "", all.next.character->name);
    table_end(&t, note);
    return !all.incomplete || failed(why, "the list is incomplete");
}

table_cell quest_log_text_or_null(const char *text) { return text[0] ? TEXT_CELL(text) : NULL_CELL; }

table_cell quest_log_server_cell(const quest_log *log, const table *t, const ledger_character *c) {
    if (!c->id) return NULL_CELL;
    return TEXT_CELL(t->format == TABLE_TEXT ? servers_name(&log->servers, c->server) : c->server);
}

bool quest_log_search_finds(const invocation *inv, const char *const *texts, size_t count) {
    const char *search = invocation_option(inv, "--search");
    for (size_t i = 0; search && i < count; i++)
        if (text_contains_folded(texts[i], search)) return true;
    return !search;
}

bool quest_log_check_session_options(invocation *inv, failure *why) {
    if (!invocation_has_option(inv, "--server") && !invocation_has_option(inv, "--account")) return true;
    return usage_failed(inv, why, "--server and --account go with --all");
}

// On its own connection Arwic asks once the character has arrived.
static bool flags_are_settled(const app_state *s, const void *context) {
    (void)context;
    const connection_state *c = s->connection;
    if (c->phase != PHASE_WORLD) return true;
    if (!c->live) return s->quests->query != QUERY_LISTING;
    bool will_ask = !c->relayed && !s->quests->list && !s->quests->command_off;
    return !will_ask && s->quests->query == QUERY_IDLE;
}

bool quest_log_wait_for_flags(invocation *inv, failure *why) {
    return remote_wait(inv, flags_are_settled, NULL, "the server's list of quest flags", why);
}

bool quest_log_edit(const message *edit, failure *why) {
    ledger_writer w = {.patience = WRITE_PATIENCE};
    if (!ledger_edits_check(edit, why) || !ledger_edit(&w, edit, why)) return false;
    print_lines(stderr, "arwic: ", "arwic: ", w.notice.text);
    return !w.refusal.text[0] || failed(why, "%s", w.refusal.text);
}
