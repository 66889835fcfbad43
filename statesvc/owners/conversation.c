// Owns what is known of the NPC last used.
#include "statesvc/owners/conversation.h"

static const seconds LONGEST_SPEECH = 60;

void conversation_begin(machine *m, uint32_t npc) {
    if (conversation_expects_reply(m, npc))
        STATE_EDIT(m->state, conversation, next.use_done = false, next.listen_until = 0);
    else
        state_set(m->state, PART_conversation, &(conversation_state){.npc = npc});
}

bool conversation_expects_reply(const machine *m, uint32_t npc) {
    const conversation_state *last = m->state->conversation;
    return last->npc == npc && last->answered_at != 0 && m->entry->at < last->answered_at + LONGEST_SPEECH;
}

uint32_t conversation_busy_npc(const machine *m) {
    const task_state *task = m->state->task;
    if (task->step.awaited != AWAIT_REPLY || task->progress.effect) return 0;
    bool may_be_reply = task->progress.sent && !task->progress.answered && !m->state->conversation->by_motion;
    return may_be_reply ? 0 : task->step.object;
}

static uint32_t speaker_of(const message *entry) {
    switch (entry->type) {
    case EVENT_tell: return entry->tell->speaker_id;
    case EVENT_speech: return entry->speech->speaker_id;
    case EVENT_emote: return entry->emote->speaker_id;
    default: return 0;
    }
}

// Most NPCs begin by standing to attention, or by turning to the player.
static bool shows_attention(const machine *m, const message *entry, uint32_t npc) {
    if (entry->type == EVENT_motion_set)
        return entry->motion_set->id == npc && entry->motion_set->motion == MOTION_STANDING;
    return entry->type == EVENT_turn_ordered && entry->turn_ordered->id == npc &&
           entry->turn_ordered->target == m->state->player->id;
}

// A line that comes after UseDone may belong to the earlier speech.
bool conversation_is_reply(const machine *m, const message *entry) {
    const conversation_state *talk = m->state->conversation;
    if (!talk->npc) return false;
    if (!talk->use_done && !talk->by_motion && speaker_of(entry) == talk->npc) return true;
    return shows_attention(m, entry, talk->npc) && (!talk->use_done || entry->at < talk->listen_until);
}

static void apply(machine *m, const message *entry) {
    const conversation_state *talk = m->state->conversation;
    if (conversation_is_reply(m, entry))
        STATE_EDIT(m->state, conversation, next.answered_at = entry->at, next.by_motion = !speaker_of(entry));
    else if (entry->type == EVENT_use_done && talk->npc && !talk->use_done)
        STATE_EDIT(m->state, conversation, next.use_done = true,
                   next.listen_until = entry->at + CONVERSATION_TURN_WAIT);
}

static void reset(machine *m) { state_clear(m->state, PART_conversation); }

const owner conversation_owner = {.apply = apply, .reset = reset};
