// A quest's course: offered, accepted, worked at, handed in and paid for.
#include "scripts/practice_server/quests.h"

#include "scripts/practice_server/chat.h"
#include "scripts/practice_server/inventory.h"
#include "scripts/practice_server/quest_times.h"
#include "scripts/practice_server/trackers.h"

enum { QUESTION_YES_OR_NO = 7 }; // ACE's ConfirmationType.Yes_No

static const seconds pay_delay = 0.25; // as on ACE, a reward comes after the use is reported done

static quest_record *record_of(const client *c, quest_id id) { return &c->character->quests[id]; }

static void announce_change(client *c, quest_id id) {
    store_mark_changed(&c->realm->store, c->character);
    trackers_update(c, id);
}

static void start(client *c, quest_id id) {
    const quest *q = &village_quests[id];
    if (!trackers_add(c, c->realm->quest_contracts[id])) return;
    chat_tell(c, q->giver, q->accepted);
    quest_record *record = record_of(c, id);
    *record =
        (quest_record){.under_way = true, .started = realm_unix_time(c->realm), .finished = record->finished};
    if (q->lent) {
        inventory_set_count(c, q->lent, 1);
        client_send_chat(c, CHAT_TYPE_BROADCAST, "%s gives you %s.", village_objects[q->giver].name,
                         village_items[q->lent].name);
    }
    announce_change(c, id);
}

static void finish(client *c, quest_id id) {
    chat_tell(c, village_quests[id].receiver, village_quests[id].thanks);
    record_of(c, id)->under_way = false;
    record_of(c, id)->finished = realm_unix_time(c->realm);
    announce_change(c, id);
    c->pay_due += village_quests[id].pay;
    client_set_timer(c, TIMER_PAY, pay_delay);
}

void quests_pay(client *c) {
    if (!c->pay_due) return;
    inventory_set_count(c, ITEM_PYREAL, c->character->carried[ITEM_PYREAL] + c->pay_due);
    client_send_chat(c, CHAT_TYPE_BROADCAST, "You are paid %u Pyreals.", c->pay_due);
    c->pay_due = 0;
}

static void offer(client *c, quest_id id) {
    if (c->question) {
        chat_tell(c, village_quests[id].giver, "You have a question to answer first.");
        return;
    }
    chat_tell(c, village_quests[id].giver, village_quests[id].greeting);
    c->question = id;
    c->questions_asked++;
    client_send_event(c, question_asked, .kind = QUESTION_YES_OR_NO, .context = c->questions_asked,
                      .text = village_quests[id].question);
    client_set_timer(c, TIMER_QUESTION, c->realm->options.question_wait);
}

void quests_answer(client *c, const answer_sent_event *answer) {
    quest_id id = c->question;
    if (!id || answer->kind != QUESTION_YES_OR_NO || answer->context != c->questions_asked) return;
    c->question = NO_QUEST;
    client_set_timer(c, TIMER_QUESTION, NEVER);
    if (answer->yes)
        start(c, id);
    else
        chat_tell(c, village_quests[id].giver, "Another time, then.");
}

void quests_close_question(client *c) {
    c->question = NO_QUEST;
    client_send_event(c, question_closed, .kind = QUESTION_YES_OR_NO, .context = c->questions_asked);
    client_send_chat(c, CHAT_TYPE_BROADCAST, "You took too long to answer.");
}

// Also adds the quest's contract, which is a different one if the quest was begun with other game data.
static void remind(client *c, quest_id id) {
    chat_tell(c, village_quests[id].giver, village_quests[id].reminder);
    trackers_add(c, c->realm->quest_contracts[id]);
}

void quests_talk_to(client *c, object_id villager) {
    quest_id own = NO_QUEST;
    for (quest_id id = NO_QUEST + 1; id < QUEST_COUNT; id++) {
        const quest *q = &village_quests[id];
        const quest_record *record = record_of(c, id);
        if (q->giver == villager) own = id;
        if (q->receiver == villager && record->under_way && !q->wanted && record->steps >= q->goal) {
            finish(c, id);
            return;
        }
    }
    if (record_of(c, own)->under_way && quest_times_limit_left(c, own) > 0)
        remind(c, own);
    else if (quest_times_wait_left(c, own) > 0)
        chat_tell(c, villager, village_quests[own].rest);
    else
        offer(c, own);
}

// ACE reports these as a failure to pick something up.
static void refuse_to_yield(client *c, object_id where) {
    seconds left = quest_times_wait_left(c, village_objects[where].quest);
    client_send_event(c, item_refused, .id = FIRST_OBJECT_GUID + where,
                      .code = left == NEVER ? WEENIE_ERROR_YOU_HAVE_SOLVED_THIS_QUEST_TOO_MANY_TIMES
                              : left > 0    ? WEENIE_ERROR_YOU_HAVE_SOLVED_THIS_QUEST_TOO_RECENTLY
                                            : WEENIE_ERROR_ITEM_REQUIRES_QUEST_TO_BE_PICKED_UP);
}

static void gather(client *c, object_id where) {
    const village_object *source = &village_objects[where];
    const quest *q = &village_quests[source->quest];
    const quest_record *record = record_of(c, source->quest);
    uint32_t held = c->character->carried[q->wanted];
    if (!record->under_way) {
        refuse_to_yield(c, where);
    } else if (held && held + record->steps >= q->goal) {
        client_send_chat(c, CHAT_TYPE_BROADCAST, "You have all that %s needs.",
                         village_objects[q->receiver].name);
    } else {
        client_send_chat(c, CHAT_TYPE_BROADCAST, "%s", source->step);
        inventory_set_count(c, q->wanted, held + 1);
    }
}

void quests_use_object(client *c, object_id where) {
    const village_object *object = &village_objects[where];
    quest_record *record = record_of(c, object->quest);
    if (object->role == ROLE_SOURCE) {
        gather(c, where);
    } else if (!record->under_way || record->steps >= village_quests[object->quest].goal ||
               record->caught >> where & 1) {
        client_send_chat(c, CHAT_TYPE_BROADCAST, "%s", object->idle);
    } else {
        client_send_chat(c, CHAT_TYPE_BROADCAST, "%s", object->step);
        if (object->role == ROLE_STRAY) record->caught |= 1u << where;
        record->steps++;
        announce_change(c, object->quest);
    }
}

bool quests_want_gift(const client *c, object_id villager, item_id gift, quest_id *which, uint32_t *most) {
    for (quest_id id = NO_QUEST + 1; id < QUEST_COUNT; id++) {
        const quest *q = &village_quests[id];
        const quest_record *record = record_of(c, id);
        if (q->receiver != villager || q->wanted != gift || !record->under_way) continue;
        *which = id;
        *most = q->goal > record->steps ? q->goal - record->steps : 1;
        return true;
    }
    return false;
}

void quests_take_gift(client *c, quest_id id, uint32_t amount) {
    const quest *q = &village_quests[id];
    quest_record *record = record_of(c, id);
    if (quest_times_limit_left(c, id) <= 0) {
        chat_tell(c, q->receiver, "Too late, I am afraid. The ducks can have it.");
        client_send_event(c, game_error, .code = WEENIE_ERROR_QUEST_SOLVED_TOO_LONG_AGO);
        record->under_way = false;
        announce_change(c, id);
        return;
    }
    record->steps += amount;
    if (record->steps >= q->goal) {
        finish(c, id);
    } else {
        chat_tell(c, q->receiver, "Good. Keep them coming.");
        announce_change(c, id);
    }
}
