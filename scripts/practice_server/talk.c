// Speech, tells, emotes and the realm's few commands.
#include "common/base/text.h"
#include "common/rules/surroundings.h"
#include "scripts/practice_server/visitor.h"

enum { ERROR_NO_SUCH_PLAYER = 0x052B };

static const double earshot = 96, crier_range = 20; // metres

static void send_nearby(visitor *source, const message *m) {
    EACH_PLAYER(v, source->realm)
    if (place_distance(&source->self->place, &v->self->place) <= earshot) visitor_send(v, m);
}

void talk_tell(visitor *v, thing_id speaker, const char *text) {
    send_event(v, tell, .text = text, .speaker = things[speaker].name, .speaker_id = FIRST_THING_ID + speaker,
               .target_id = v->self->id, .channel = LINE_TELL);
}

void talk_cry(visitor *v, thing_id crier) {
    const char *name = things[crier].name;
    uint32_t id = FIRST_THING_ID + crier;
    send_nearby(v, event_of(emote, .speaker_id = id, .speaker = name, .text = "rings his bell."));
    send_nearby(v, event_of(speech, .text = "Hear ye! Nothing has happened again today!", .speaker = name,
                            .speaker_id = id, .channel = LINE_NPC));
    send_nearby(v, event_of(speech, .text = "Tilly’s “crème brûlée” is still only a rumour.", .speaker = name,
                            .speaker_id = id, .channel = LINE_NPC, .range = crier_range));
    send_nearby(v, event_of(soul_emote, .speaker_id = id, .speaker = name, .text = "bows deeply."));
    talk_tell(v, crier, things[crier].idle);
}

static void tell_player(visitor *v, visitor *listener, const char *text) {
    send_line(v, LINE_OWN_TELL, "You tell %s, \"%s\"", listener->self->name, text);
    send_event(listener, tell, .text = text, .speaker = v->self->name, .speaker_id = v->self->id,
               .target_id = listener->self->id, .channel = LINE_TELL);
}

static void tell_by_name(visitor *v, const tell_sent_event *e) {
    EACH_PLAYER(other, v->realm) {
        if (text_compare_folded(other->self->name, e->target) != 0) continue;
        tell_player(v, other, e->text);
        return;
    }
    send_event(v, game_error, .code = ERROR_NO_SUCH_PLAYER);
}

static void tell_by_id(visitor *v, const talk_direct_sent_event *e) {
    EACH_PLAYER(other, v->realm) {
        if (other->self->id != e->target_id) continue;
        tell_player(v, other, e->text);
        return;
    }
    thing_id listener = known_thing(v, e->target_id);
    if (!listener || !is_person(&things[listener])) {
        send_event(v, game_error, .code = ERROR_NO_SUCH_PLAYER);
        return;
    }
    send_line(v, LINE_OWN_TELL, "You tell %s, \"%s\"", things[listener].name, e->text);
    talk_tell(v, listener, "I am a little deaf at this distance. Come over and talk to me.");
}

static void grant_contracts(visitor *v, const char *argument) {
    uint32_t count;
    if (text_to_u32(argument, &count))
        trackers_grant(v, count);
    else
        send_line(v, LINE_HELP, "Say how many, as in: @contracts 20");
}

static void go_home(visitor *v, const char *argument) {
    (void)argument;
    errand_give_up(v);
    world_teleport(v, village_green);
}

static void boot_self(visitor *v, const char *argument) {
    (void)argument;
    visitor_end(v, event_of(booted, .reason = " because you asked to be"));
}

static void list_commands(visitor *v, const char *argument);

static const struct {
    const char *name, *usage;
    void (*run)(visitor *v, const char *argument);
} commands[] = {
    {"help", "@help: list these commands.", list_commands},
    {"home", "@home: go back to the village green.", go_home},
    {"contracts", "@contracts N: take N more contracts from the table.", grant_contracts},
    {"boot", "@boot: be thrown off the server.", boot_self},
};

static void list_commands(visitor *v, const char *argument) {
    (void)argument;
    for (size_t i = 0; i < COUNT_OF(commands); i++) send_line(v, LINE_BROADCAST, "%s", commands[i].usage);
}

static void run_command(visitor *v, const char *line) {
    size_t length = strcspn(line, " ");
    const char *name = arena_text(&v->realm->memory, line, length);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (text_compare_folded(commands[i].name, name) != 0) continue;
        commands[i].run(v, line + length + strspn(line + length, " "));
        return;
    }
    send_line(v, LINE_HELP, "Unknown command: %s", name);
}

static void speak(visitor *v, const char *text) {
    if (*text == '@')
        run_command(v, text + 1);
    else
        send_nearby(v, event_of(speech, .text = text, .speaker = v->self->name, .speaker_id = v->self->id,
                                .channel = LINE_SPEECH));
}

void talk_handle(visitor *v, const message *m) {
    const resident *who = v->self;
    switch (m->type) {
    case EVENT_talk_sent: speak(v, m->talk_sent->text); break;
    case EVENT_tell_sent: tell_by_name(v, m->tell_sent); break;
    case EVENT_talk_direct_sent: tell_by_id(v, m->talk_direct_sent); break;
    case EVENT_emote_sent: send_nearby(v, event_of(emote, who->id, who->name, m->emote_sent->text)); break;
    case EVENT_soul_emote_sent:
        send_nearby(v, event_of(soul_emote, who->id, who->name, m->soul_emote_sent->text));
        break;
    default: break;
    }
}
