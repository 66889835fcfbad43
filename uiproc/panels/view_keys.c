#include "uiproc/panels/view_keys.h"

#include "common/rules/steering.h"
#include "common/rules/walk_text.h"
#include "uiproc/panels/condition.h"

static const seconds REPEAT_PERIOD = STEERING_HOLD / 4;

static void take_press(view_keys *k, frame *f) {
    const input_event *key = &f->key;
    if (key->kind != INPUT_KEY || key->modifiers & ~MODIFIER_SHIFT) return;
    if (!key->position || !strchr("WSADQE", key->position)) return;
    if (!key->repeat) k->letters |= input_letter_bit(key->position);
    frame_take_key(f, key->key, key->modifiers);
}

static int32_t way_of(const view_keys *k, int letter, int opposite) {
    return ((k->letters & input_letter_bit(letter)) != 0) - ((k->letters & input_letter_bit(opposite)) != 0);
}

static bool is_free_to_move(const app_state *s) {
    return s->player->settled && !s->danger->dead && !walk_is_under_way(s) &&
           s->connection->pending == PENDING_NONE;
}

held_keys view_keys_run(view_keys *k, frame *f) {
    if (!condition_can_act(f)) return (held_keys){0};
    take_press(k, f);
    k->letters &= f->unfocused ? 0 : f->keys_down.letters;
    held_keys keys = {
        .forward = way_of(k, 'W', 'S'), .sidestep = way_of(k, 'E', 'Q'), .turn = way_of(k, 'D', 'A')};
    bool any = steering_has_key(&keys);
    keys.walking = any && f->keys_down.shift;

    bool changed = !record_equal(held_keys_schema(), &keys, &k->sent);
    if (changed || (any && f->settled && f->now >= k->repeat_at)) {
        frame_send(f, command_of(steer, .keys = keys, .repeat = !changed));
        k->sent = keys;
        k->repeat_at = f->now + REPEAT_PERIOD;
    }
    if (any && k->repeat_at > f->now) frame_wake_at(f, k->repeat_at);
    return f->connected && is_free_to_move(f->state) ? keys : (held_keys){0};
}
