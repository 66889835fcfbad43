// Owns the recall under way, from the request to the teleport that ends it, and binding at a lifestone.
#include "statesvc/owners/recall.h"

#include "common/base/text.h"
#include "common/rules/character_text.h"
#include "common/rules/server_text.h"
#include "proto/bus/codes.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/require.h"
#include "statesvc/owners/world.h"

static const seconds RECALL_WAIT = 40; // the server waits out an animation of 14 s or somewhat more
static const seconds BINDING_WAIT = 20;

static void begin(machine *m, recall_place to) {
    state_set(m->state, PART_recall,
              &(recall_state){.active = true, .to = to, .deadline = m->entry->at + RECALL_WAIT});
}

static void end(machine *m, const char *error) {
    STATE_EDIT(m->state, recall, next.active = false, next.deadline = 0, next.error = error);
}

static void fail(machine *m, const char *error) {
    dialog_raise_toast(m, true, "%s", error);
    end(m, error);
}

bool recall_start(machine *m, recall_place to) {
    const app_state *s = m->state;
    if (!require_phase(m, PHASE_WORLD) || !require_no_pending(m) || !require_server(m)) return false;
    if (!require_alive(m)) return false;
    if (s->recall->active)
        return entry_refuse(m, REFUSAL_BUSY, "you are already recalling to %s",
                            character_text_recall_place(s->recall->to));
    entry_request(m, event_of(recall_sent, .to = to));
    begin(m, to);
    return true;
}

// Other errors can come during the wait, and say nothing about the recall.
static bool refuses_recall(uint32_t code) {
    switch (code) {
    case WEENIE_ERROR_YOURE_TOO_BUSY:
    case WEENIE_ERROR_YOU_ARE_NOT_IN_ALLEGIANCE:
    case WEENIE_ERROR_YOU_MUST_OWN_HOUSE_TO_USE_COMMAND:
    case WEENIE_ERROR_YOUR_MONARCH_DOES_NOT_OWN_A_MANSION_OR_VILLA:
    case WEENIE_ERROR_YOUR_MONARCHS_HOUSE_IS_NOT_A_MANSION_OR_VILLA:
    case WEENIE_ERROR_YOUR_MONARCH_HAS_CLOSED_THE_MANSION:
    case WEENIE_ERROR_YOU_HAVE_MOVED_TOO_FAR:
    case WEENIE_ERROR_YOU_HAVE_BEEN_IN_PK_BATTLE_TOO_RECENTLY:
    case WEENIE_ERROR_YOUR_ALLEGIANCE_DOES_NOT_HAVE_HOMETOWN:
    case WEENIE_ERROR_EXIT_TRAINING_ACADEMY_TO_USE_COMMAND:
    case WEENIE_ERROR_OLTHOI_CAN_ONLY_RECALL_TO_LIFESTONE: return true;
    default: return false;
    }
}

// The server refuses with this line, and no code, when the character has no lifestone.
static bool says_no_lifestone(const system_chat_event *line) {
    static const char start[] = "Your spirit has not been attuned";
    return strncmp(line->text, start, strlen(start)) == 0;
}

static void follow(machine *m, const message *entry) {
    switch (entry->type) {
    case EVENT_teleported: end(m, ""); break;
    case EVENT_player_died: end(m, "You died before the recall was over."); break;
    case EVENT_request_failed:
        if (strcmp(entry->request_failed->request, message_name(EVENT_recall_sent)) == 0)
            fail(m, entry->request_failed->reason);
        break;
    case EVENT_game_error: // which the chat tells
        if (refuses_recall(entry->game_error->code))
            end(m, server_text_weenie_error(entry->game_error->code, "", &m->scratch));
        break;
    case EVENT_system_chat:
        if (says_no_lifestone(entry->system_chat))
            fail(m, "You have no lifestone yet. Use one to bind to it.");
        break;
    case EVENT_tick:
        if (entry->at < m->state->recall->deadline) break;
        if (entry_may_time_out(m))
            fail(m, "The server did not answer the recall.");
        else
            end(m, "");
        break;
    default: break;
    }
}

// All that confirms a binding is the lifestone's own line of chat, which is easy to miss.
bool recall_confirms_binding(const machine *m) {
    const message *entry = m->entry;
    return entry->type == EVENT_system_chat && entry->system_chat->channel == CHAT_TYPE_MAGIC &&
           entry->at < m->state->recall->binding_by;
}

static void follow_binding(machine *m, const message *entry) {
    if (entry->type == EVENT_use_sent) {
        const world_object *used = world_find_object(m, entry->use_sent->id);
        bool lifestone = used && used->description & OBJECT_DESCRIPTION_LIFESTONE;
        STATE_EDIT(m->state, recall, next.binding_by = lifestone ? entry->at + BINDING_WAIT : 0);
    } else if (recall_confirms_binding(m)) {
        dialog_raise_toast(m, false, "%s", entry->system_chat->text);
        STATE_EDIT(m->state, recall, next.binding_by = 0);
    }
}

static void apply(machine *m, const message *entry) {
    follow_binding(m, entry);
    if (entry->type == COMMAND_recall)
        recall_start(m, entry->recall->to);
    else if (m->state->recall->active)
        follow(m, entry);
    else if (entry->type == EVENT_recall_sent && entry_may(m)->track_client)
        begin(m, entry->recall_sent->to);
}

static void reset(machine *m) { state_clear(m->state, PART_recall); }

static seconds countdown(const app_state *s) { return stamp_or_never(s->recall->deadline); }

const owner recall_owner = {.apply = apply, .reset = reset, .countdown = countdown};
