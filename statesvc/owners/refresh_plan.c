#include "statesvc/owners/refresh_plan.h"

#include "common/base/text.h"
#include "common/rules/refresh_text.h"
#include "common/store/servers_entry.h"
#include "statesvc/owners/connection.h"

// A copy of the section whose lists may be changed, and added to as far as there is room.
typedef struct {
    refresh_state section;
    refresh_account *accounts;
    refresh_character *characters;
} plan;

static plan edit_plan(machine *m, size_t room) {
    const refresh_state *r = m->state->refresh;
    plan p = {.section = *r,
              .accounts = arena_take(&m->scratch, r->accounts.count + room + 1, sizeof *p.accounts),
              .characters = arena_take(&m->scratch, r->characters.count + room + 1, sizeof *p.characters)};
    for (size_t i = 0; i < r->accounts.count; i++) p.accounts[i] = r->accounts.items[i];
    for (size_t i = 0; i < r->characters.count; i++) p.characters[i] = r->characters.items[i];
    p.section.accounts.items = p.accounts;
    p.section.characters.items = p.characters;
    return p;
}

static void keep_plan(machine *m, const plan *p) { state_set(m->state, PART_refresh, &p->section); }

static void add_account(plan *p, refresh_account added) {
    EACH (const refresh_account, known, p->section.accounts)
        if (text_compare_folded(known->account, added.account) == 0 &&
            servers_same(known->address, added.address))
            return;
    p->accounts[p->section.accounts.count] = added;
    p->section.accounts.count++;
}

void refresh_plan_add_home(machine *m) {
    const connection_state *c = m->state->connection;
    const server_entry *realm = refresh_practice_realm(m->state);
    plan p = edit_plan(m, 1);
    add_account(&p, (refresh_account){.server = c->server,
                                      .address = c->address,
                                      .account = c->account,
                                      .dat_dir = c->dat_dir,
                                      .open = realm && strcmp(realm->name, c->server) == 0,
                                      .outcome = VISIT_VISITING});
    keep_plan(m, &p);
}

// A keyring that cannot be listed is not asked again for each password.
void refresh_plan_add_listed(machine *m, const account_job_done_event *list) {
    const server_entry *realm = refresh_practice_realm(m->state);
    plan p = edit_plan(m, list->remembered.count + list->realm_accounts.count);
    EACH (const remembered_account, known, list->remembered)
        add_account(&p, (refresh_account){.server = connection_server_name("", known->address, &m->scratch),
                                          .address = known->address,
                                          .account = known->account,
                                          .dat_dir = known->dat_dir,
                                          .outcome = list->problem[0] ? VISIT_FAILED : VISIT_WAITING,
                                          .reason = list->problem});
    for (size_t i = 0; realm && i < list->realm_accounts.count; i++)
        add_account(&p, (refresh_account){.server = realm->name,
                                          .address = realm->address,
                                          .account = list->realm_accounts.items[i].account,
                                          .dat_dir = realm->dat_dir,
                                          .open = true});
    if (!list->remembered.count) p.section.problem = list->problem;
    keep_plan(m, &p);
}

void refresh_plan_add_roster(machine *m) {
    const roster_state *roster = m->state->roster;
    plan p = edit_plan(m, roster->characters.count);
    p.accounts[p.section.account].listed = true;
    EACH (const character, c, roster->characters) {
        p.characters[p.section.characters.count] =
            (refresh_character){.account = p.section.account,
                                .id = c->id,
                                .name = c->name,
                                .outcome = c->greyed ? VISIT_SKIPPED : VISIT_WAITING,
                                .reason = c->greyed ? "It is being deleted." : ""};
        p.section.characters.count++;
    }
    keep_plan(m, &p);
}

const refresh_account *refresh_plan_account(const machine *m) {
    return &m->state->refresh->accounts.items[m->state->refresh->account];
}

void refresh_plan_mark_account(machine *m, visit_outcome outcome, const char *reason) {
    plan p = edit_plan(m, 0);
    p.accounts[p.section.account].outcome = outcome;
    p.accounts[p.section.account].reason = reason;
    for (size_t i = 0; refresh_is_over(outcome) && i < p.section.characters.count; i++) {
        refresh_character *c = &p.characters[i];
        if (c->account != p.section.account || refresh_is_over(c->outcome)) continue;
        c->outcome = outcome;
        c->reason = "Its account could not be logged in to again.";
    }
    keep_plan(m, &p);
}

void refresh_plan_mark_character(machine *m, uint32_t id, visit_outcome outcome, const char *reason) {
    plan p = edit_plan(m, 0);
    for (size_t i = 0; i < p.section.characters.count; i++) {
        refresh_character *c = &p.characters[i];
        if (c->account != p.section.account || c->id != id || refresh_is_over(c->outcome)) continue;
        c->outcome = outcome;
        c->reason = reason;
    }
    keep_plan(m, &p);
}

const refresh_character *refresh_plan_next_character(const machine *m) {
    const refresh_state *r = m->state->refresh;
    EACH (const refresh_character, c, r->characters)
        if (c->account == r->account && c->outcome == VISIT_WAITING) return c;
    return NULL;
}

uint32_t refresh_plan_next_account(const machine *m) {
    const refresh_state *r = m->state->refresh;
    uint32_t i = 0;
    while (i < r->accounts.count && refresh_is_over(r->accounts.items[i].outcome)) i++;
    return i;
}

void refresh_plan_cancel(machine *m) {
    plan p = edit_plan(m, 0);
    for (size_t i = 0; i < p.section.accounts.count; i++)
        if (!refresh_is_over(p.accounts[i].outcome)) p.accounts[i].outcome = VISIT_CANCELLED;
    for (size_t i = 0; i < p.section.characters.count; i++)
        if (!refresh_is_over(p.characters[i].outcome)) p.characters[i].outcome = VISIT_CANCELLED;
    p.section.cancelled = true;
    keep_plan(m, &p);
}
