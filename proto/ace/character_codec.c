#include "proto/ace/character_codec.h"

void code_property_value(codec *c, object_property *p) {
    if (p->type != PROPERTY_STRING) code_no_text(c, &p->text);
    switch (p->type) {
    case PROPERTY_INT:
    case PROPERTY_BOOL: code_i32(c, &p->integer); break;
    case PROPERTY_INT64: code_bytes(c, &p->integer64, sizeof p->integer64); break;
    case PROPERTY_FLOAT: code_f64(c, &p->real); break;
    case PROPERTY_STRING: code_text(c, &p->text); break;
    case PROPERTY_DATA_ID:
    case PROPERTY_INSTANCE_ID: code_u32(c, &p->id); break;
    case PROPERTY_POSITION: code_place(c, &p->place); break;
    }
}

static void code_skill(codec *c, character_stat *skill) {
    code_u16(c, &skill->ranks);
    code_u16(c, &(uint32_t){1}); // the layout's version
    uint32_t training = code_word(c, skill->training);
    if (!c->out) skill->training = training <= SKILL_SPECIALIZED ? training : SKILL_INACTIVE;
    code_u32(c, &skill->spent);
    code_u32(c, &skill->start);
    code_skip(c, 12); // the difficulty and the time of its last use
}

void code_stat(codec *c, character_stat *stat) {
    if (stat->kind == STAT_SKILL) {
        code_skill(c, stat);
        return;
    }
    code_u32(c, &stat->ranks);
    code_u32(c, &stat->start);
    code_u32(c, &stat->spent);
}

void code_enchantment(codec *c, enchantment *e) {
    uint32_t has_set = 1;
    code_u16(c, &e->spell);
    code_u16(c, &e->layer);
    code_u16(c, &e->category);
    code_u16(c, &has_set);
    code_u32(c, &e->power);
    code_f64(c, &e->start);
    code_f64(c, &e->duration);
    code_u32(c, &e->caster);
    code_skip(c, 16); // how it degrades, which no spell does
    code_u32(c, &e->type);
    code_u32(c, &e->key);
    code_f32(c, &e->value);
    if (has_set) code_u32(c, &e->set);
}
