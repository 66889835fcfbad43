// A quest's course: offered, accepted, worked at, handed in and paid for.
#include "scripts/practice_server/visitor.h"

enum { QUESTION_YES_OR_NO = 7 };
enum {
    ERROR_TOO_RECENT = 0x043E,
    ERROR_TOO_OFTEN = 0x043F,
    ERROR_NEEDS_QUEST = 0x0445,
    ERROR_TOO_LATE = 0x0446
};

static const seconds pay_delay = 0.25; // as on ACE, a reward comes after the use is reported done

static quest_record *record_of(const visitor *v, quest_id id) { return &v->self->quests[id]; }

seconds quest_wait_left(const visitor *v, quest_id id) {
    seconds finished = record_of(v, id)->finished;
    seconds wait = quests[id].wait ? quests[id].wait : v->realm->options.repeat_wait;
    return finished ? wait - (realm_wall(v->realm) - finished) : 0;
}

seconds quest_time_left(const visitor *v, quest_id id) {
    seconds limit = quests[id].time_limit;
    return limit ? limit - (realm_wall(v->realm) - record_of(v, id)->started) : NEVER;
}

static void announce_change(visitor *v, quest_id id) {
    census_touch(&v->realm->census, v->self);
    tracker_update(v, id);
}

static void start(visitor *v, quest_id id) {
    const quest *q = &quests[id];
    if (!tracker_add(v, v->realm->quest_contracts[id])) return;
    talk_tell(v, q->giver, q->accepted);
    quest_record *record = record_of(v, id);
    *record =
        (quest_record){.under_way = true, .started = realm_wall(v->realm), .finished = record->finished};
    if (q->lent) {
        set_carried(v, q->lent, 1);
        send_line(v, LINE_BROADCAST, "%s gives you %s.", things[q->giver].name, items[q->lent].name);
    }
    announce_change(v, id);
}

static void finish(visitor *v, quest_id id) {
    talk_tell(v, quests[id].receiver, quests[id].thanks);
    record_of(v, id)->under_way = false;
    record_of(v, id)->finished = realm_wall(v->realm);
    announce_change(v, id);
    v->pay_due += quests[id].pay;
    set_alarm(v, ALARM_PAY, pay_delay);
}

void quest_pay(visitor *v) {
    if (!v->pay_due) return;
    set_carried(v, ITEM_PYREAL, v->self->carried[ITEM_PYREAL] + v->pay_due);
    send_line(v, LINE_BROADCAST, "You are paid %u Pyreals.", v->pay_due);
    v->pay_due = 0;
}

static void offer(visitor *v, quest_id id) {
    if (v->question) {
        talk_tell(v, quests[id].giver, "You have a question to answer first.");
        return;
    }
    talk_tell(v, quests[id].giver, quests[id].greeting);
    v->question = id;
    send_event(v, question_asked, .kind = QUESTION_YES_OR_NO, .context = ++v->questions_asked,
               .text = quests[id].question);
    set_alarm(v, ALARM_QUESTION, v->realm->options.question_wait);
}

void quest_answer(visitor *v, const answer_sent_event *answer) {
    quest_id id = v->question;
    if (!id || answer->kind != QUESTION_YES_OR_NO || answer->context != v->questions_asked) return;
    v->question = NO_QUEST;
    set_alarm(v, ALARM_QUESTION, NEVER);
    if (answer->yes)
        start(v, id);
    else
        talk_tell(v, quests[id].giver, "Another time, then.");
}

void quest_close_question(visitor *v) {
    v->question = NO_QUEST;
    send_event(v, question_closed, .kind = QUESTION_YES_OR_NO, .context = v->questions_asked);
    send_line(v, LINE_BROADCAST, "You took too long to answer.");
}

// A quest begun on other game data has another contract on this.
static void remind(visitor *v, quest_id id) {
    talk_tell(v, quests[id].giver, quests[id].reminder);
    tracker_add(v, v->realm->quest_contracts[id]);
}

void quest_talk(visitor *v, thing_id villager) {
    quest_id own = NO_QUEST;
    for (quest_id id = NO_QUEST + 1; id < QUEST_COUNT; id++) {
        const quest *q = &quests[id];
        const quest_record *record = record_of(v, id);
        if (q->giver == villager) own = id;
        if (q->receiver == villager && record->under_way && !q->wanted && record->steps >= q->goal) {
            finish(v, id);
            return;
        }
    }
    if (record_of(v, own)->under_way && quest_time_left(v, own) > 0)
        remind(v, own);
    else if (quest_wait_left(v, own) > 0)
        talk_tell(v, villager, quests[own].rest);
    else
        offer(v, own);
}

// ACE reports these as a failure to pick something up.
static void refuse_to_yield(visitor *v, thing_id where) {
    seconds left = quest_wait_left(v, things[where].quest);
    send_event(v, item_refused, .id = FIRST_THING_ID + where,
               .code = left == NEVER ? ERROR_TOO_OFTEN
                       : left > 0    ? ERROR_TOO_RECENT
                                     : ERROR_NEEDS_QUEST);
}

static void gather(visitor *v, thing_id where) {
    const thing *source = &things[where];
    const quest *q = &quests[source->quest];
    const quest_record *record = record_of(v, source->quest);
    uint32_t held = v->self->carried[q->wanted];
    if (!record->under_way) {
        refuse_to_yield(v, where);
    } else if (held && held + record->steps >= q->goal) {
        send_line(v, LINE_BROADCAST, "You have all that %s needs.", things[q->receiver].name);
    } else {
        send_line(v, LINE_BROADCAST, "%s", source->step);
        set_carried(v, q->wanted, held + 1);
    }
}

void quest_work(visitor *v, thing_id where) {
    const thing *t = &things[where];
    quest_record *record = record_of(v, t->quest);
    if (t->role == ROLE_SOURCE) {
        gather(v, where);
    } else if (!record->under_way || record->steps >= quests[t->quest].goal || record->caught >> where & 1) {
        send_line(v, LINE_BROADCAST, "%s", t->idle);
    } else {
        send_line(v, LINE_BROADCAST, "%s", t->step);
        if (t->role == ROLE_STRAY) record->caught |= 1u << where;
        record->steps++;
        announce_change(v, t->quest);
    }
}

bool quest_wants(const visitor *v, thing_id villager, item_id gift, quest_id *which, uint32_t *most) {
    for (quest_id id = NO_QUEST + 1; id < QUEST_COUNT; id++) {
        const quest *q = &quests[id];
        const quest_record *record = record_of(v, id);
        if (q->receiver != villager || q->wanted != gift || !record->under_way) continue;
        *which = id;
        *most = q->goal > record->steps ? q->goal - record->steps : 1;
        return true;
    }
    return false;
}

void quest_take_gift(visitor *v, quest_id id, uint32_t amount) {
    const quest *q = &quests[id];
    quest_record *record = record_of(v, id);
    if (quest_time_left(v, id) <= 0) {
        talk_tell(v, q->receiver, "Too late, I am afraid. The ducks can have it.");
        send_event(v, game_error, .code = ERROR_TOO_LATE);
        record->under_way = false;
        announce_change(v, id);
    } else if ((record->steps += amount) >= q->goal) {
        finish(v, id);
    } else {
        talk_tell(v, q->receiver, "Good. Keep them coming.");
        announce_change(v, id);
    }
}
