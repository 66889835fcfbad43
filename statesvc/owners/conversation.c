// Owns what is known of the NPC last used.
#include "statesvc/owners/conversation.h"

static const seconds LONGEST_SPEECH = 60;

void conversation_begin(machine *m, uint32_t npc) {
    const conversation_state *last = m->state->conversation;
    state_set(m->state, PART_conversation,
              &(conversation_state){.npc = npc, .answered_at = last->npc == npc ? last->answered_at : 0});
}

bool conversation_expects_reply(const machine *m, uint32_t npc) {
    const conversation_state *last = m->state->conversation;
    return last->npc == npc && last->answered_at != 0 && m->entry->at < last->answered_at + LONGEST_SPEECH;
}

bool conversation_is_waiting_for(const machine *m, uint32_t npc) {
    const task_state *task = m->state->task;
    return task->step.awaited == AWAIT_REPLY && task->step.object == npc &&
           (!task->progress.sent || task->progress.answered);
}

static uint32_t speaker_of(const message *entry) {
    switch (entry->type) {
    case EVENT_tell: return entry->tell->speaker_id;
    case EVENT_speech: return entry->speech->speaker_id;
    case EVENT_emote: return entry->emote->speaker_id;
    default: return 0;
    }
}

// A line that comes after UseDone may belong to the earlier speech.
bool conversation_is_reply(const machine *m, const message *entry) {
    const conversation_state *talk = m->state->conversation;
    if (!talk->npc) return false;
    if (entry->type != EVENT_turn_ordered) return !talk->use_done && speaker_of(entry) == talk->npc;
    bool faces_player =
        entry->turn_ordered->id == talk->npc && entry->turn_ordered->target == m->state->player->id;
    return faces_player && (!talk->use_done || entry->at < talk->listen_until);
}

static void apply(machine *m, const message *entry) {
    const conversation_state *talk = m->state->conversation;
    if (conversation_is_reply(m, entry))
        STATE_EDIT(m->state, conversation, next.answered_at = entry->at);
    else if (entry->type == EVENT_use_done && talk->npc && !talk->use_done)
        STATE_EDIT(m->state, conversation, next.use_done = true,
                   next.listen_until = entry->at + CONVERSATION_TURN_WAIT);
}

static void reset(machine *m) { state_clear(m->state, PART_conversation); }

const owner conversation_owner = {.apply = apply, .reset = reset};
