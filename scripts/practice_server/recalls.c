#include "scripts/practice_server/recalls.h"

#include "common/rules/place.h"
#include "scripts/practice_server/actions.h"
#include "scripts/practice_server/ground.h"
#include "scripts/practice_server/portals.h"
#include "scripts/practice_server/sheet.h"
#include "scripts/practice_server/sight.h"

enum { CHAT_TYPE_RECALL = 23 };

static const double stray_limit = 8; // metres
static const sample_site marketplace = SITE_HUB_ARRIVAL;

void recalls_bind(client *c, object_id lifestone) {
    c->character->sheet.sanctuary = c->character->place;
    client_mark_changed(c);
    client_send_chat(c, CHAT_TYPE_MAGIC, "%s", village_objects[lifestone].idle);
    sheet_set_vital(c, VITAL_ID_MAX_STAMINA, (sheet_vital(c, VITAL_ID_MAX_STAMINA) + 1) / 2);
}

// Nobody here has a house or an allegiance.
static uint32_t refusal_of(const client *c, recall_place to) {
    if (c->character->sheet.cannot_recall) return WEENIE_ERROR_EXIT_TRAINING_ACADEMY_TO_USE_COMMAND;
    if (c->timers[TIMER_RECALL] != NEVER) return WEENIE_ERROR_YOURE_TOO_BUSY;
    if (to == RECALL_HOUSE) return WEENIE_ERROR_YOU_MUST_OWN_HOUSE_TO_USE_COMMAND;
    if (to == RECALL_MANSION || to == RECALL_HOMETOWN) return WEENIE_ERROR_YOU_ARE_NOT_IN_ALLEGIANCE;
    return WEENIE_ERROR_NONE;
}

void recalls_begin(client *c, recall_place to) {
    realm *r = c->realm;
    uint32_t code = refusal_of(c, to);
    if (code) {
        client_send_event(c, game_error, .code = code);
        return;
    }
    if (to == RECALL_LIFESTONE) sheet_set_vital(c, VITAL_ID_MAX_MANA, sheet_vital(c, VITAL_ID_MAX_MANA) / 2);
    sight_broadcast_event(r, c->character->id, system_chat, .channel = CHAT_TYPE_RECALL,
                          .text = arena_format(&r->memory, "%s is recalling to the %s.", c->character->name,
                                               recall_place_text(to)));
    c->recall_to = to;
    c->recall_from = c->character->place;
    client_set_timer(c, TIMER_RECALL, r->options.recall_wait);
}

void recalls_finish(client *c) {
    realm *r = c->realm;
    if (place_distance(&c->recall_from, &c->character->place) > stray_limit) {
        client_send_event(c, game_error, .code = WEENIE_ERROR_YOU_HAVE_MOVED_TOO_FAR);
        return;
    }
    actions_cancel(c);
    if (c->recall_to == RECALL_LIFESTONE)
        portals_teleport_home(c);
    else
        portals_teleport(c, ground_place_of(r, r->has_sites ? marketplace : village_green));
}
