#include "statesvc/owners/entry.h"

#include "common/rules/steering.h"

const permissions *entry_may(const machine *m) {
    return permissions_of(m->state->connection, m->entry->origin);
}

bool entry_may_time_out(const machine *m) {
    const permissions *may = entry_may(m);
    return m->entry->type == EVENT_tick && (may->time_out || !may->real);
}

bool entry_acts_in_the_game(const machine *m) {
    switch (m->entry->type) {
    case COMMAND_plan_trip: return m->entry->plan_trip->follow || m->state->trip->following;
    case COMMAND_steer: return !m->entry->steer->repeat && steering_has_key(&m->entry->steer->keys);
    case COMMAND_follow_trip:
    case COMMAND_enter:
    case COMMAND_logoff:
    case COMMAND_delete_character:
    case COMMAND_restore_character:
    case COMMAND_begin_creation:
    case COMMAND_create_character:
    case COMMAND_abandon:
    case COMMAND_go:
    case COMMAND_recall:
    case COMMAND_use:
    case COMMAND_give:
    case COMMAND_take:
    case COMMAND_drop:
    case COMMAND_move_item:
    case COMMAND_equip:
    case COMMAND_unequip:
    case COMMAND_split_stack:
    case COMMAND_merge_stacks:
    case COMMAND_close_container:
    case COMMAND_buy:
    case COMMAND_sell:
    case COMMAND_answer:
    case COMMAND_say: return true;
    default: return false;
    }
}

bool entry_may_end_stay(message_type type) {
    switch (type) {
    case COMMAND_logoff:
    case COMMAND_logout:
    case COMMAND_stop_relay:
    case EVENT_logoff_sent:
    case EVENT_logged_off:
    case EVENT_booted:
    case EVENT_disconnected:
    case EVENT_netd_restarted: return true;
    default: return false;
    }
}

dat_set *entry_game_data(machine *m, failure *why) {
    return game_data_get(&m->data, m->state->connection->dat_dir, why);
}

const dat_contract_table *entry_contracts(machine *m) {
    dat_set *data = entry_game_data(m, NULL);
    return data ? dat_get_contracts(data, NULL) : NULL;
}

bool entry_intrudes_on_live(const machine *m) { return !entry_may(m)->real && m->state->connection->live; }

bool entry_refuse(machine *m, refusal why, const char *format, ...) {
    m->refused = why;
    return failed(&m->reason, "%s", FORMAT_ARGUMENTS(&m->scratch, format));
}

// Serials only rise, across recovery too, so netd knows a request that it has already carried out.
void entry_request(machine *m, const message *wanted) {
    bool for_server = message_kind_of(wanted->type) == MESSAGE_EVENT;
    bool allowed = for_server ? entry_may(m)->send : entry_may(m)->control;
    if (!allowed && !m->keeps_withheld) return;
    m->request_serial++;
    message numbered = *wanted;
    numbered.serial = m->request_serial;
    message_pack_with_secrets(&m->requests, &numbered);
}

void entry_report(machine *m, const message *outcome) {
    message stamped = *outcome;
    stamped.at = m->entry->at;
    stamped.origin = m->entry->origin;
    stamped.session = m->entry->session;
    message_pack(&m->reports, &stamped);
}
