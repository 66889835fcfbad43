// Layouts for the character: its updates and enchantments, blows and death, and what it asks for.
#include "proto/ace/character_codec.h"

// Several opcodes share an event here, and one of its fields says which. Reading gives that field the
// opcode's value, and writing declines any other.
#define code_implied(c, field, value)                                                                        \
    do {                                                                                                     \
        if (!(c)->out) (field) = (value);                                                                    \
        if ((field) != (value)) (c)->declined = true;                                                        \
    } while (0)

// Defines the layout `name` as `function` with further arguments.
#define VARIANT(name, function, ...)                                                                         \
    static void name(codec *c, void *body) { function(c, body, __VA_ARGS__); }

// An update comes in two forms: a private one about the player, and a public one that names its object.
typedef enum { PRIVATE, PUBLIC } update_form;

static void code_object(codec *c, uint32_t *object, update_form form) {
    if (form == PUBLIC)
        code_u32(c, object);
    else
        code_implied(c, *object, 0);
}

static void property_set(codec *c, property_set_event *e, property_type type, update_form form) {
    code_implied(c, e->property.type, type);
    code_skip(c, 1); // a counter, after which nothing but text is aligned
    if (type == PROPERTY_STRING) {
        code_u32(c, &e->property.key);
        code_object(c, &e->object, form);
        code_align(c);
    } else {
        code_object(c, &e->object, form);
        code_u32(c, &e->property.key);
    }
    code_property_value(c, &e->property);
}

VARIANT(private_int, property_set, PROPERTY_INT, PRIVATE)
VARIANT(public_int, property_set, PROPERTY_INT, PUBLIC)
VARIANT(private_int64, property_set, PROPERTY_INT64, PRIVATE)
VARIANT(public_int64, property_set, PROPERTY_INT64, PUBLIC)
VARIANT(private_bool, property_set, PROPERTY_BOOL, PRIVATE)
VARIANT(public_bool, property_set, PROPERTY_BOOL, PUBLIC)
VARIANT(private_float, property_set, PROPERTY_FLOAT, PRIVATE)
VARIANT(public_float, property_set, PROPERTY_FLOAT, PUBLIC)
VARIANT(private_string, property_set, PROPERTY_STRING, PRIVATE)
VARIANT(public_string, property_set, PROPERTY_STRING, PUBLIC)
VARIANT(private_data_id, property_set, PROPERTY_DATA_ID, PRIVATE)
VARIANT(public_data_id, property_set, PROPERTY_DATA_ID, PUBLIC)
VARIANT(private_instance_id, property_set, PROPERTY_INSTANCE_ID, PRIVATE)
VARIANT(public_instance_id, property_set, PROPERTY_INSTANCE_ID, PUBLIC)
VARIANT(private_position, property_set, PROPERTY_POSITION, PRIVATE)
VARIANT(public_position, property_set, PROPERTY_POSITION, PUBLIC)

static void stat_set(codec *c, stat_set_event *e, stat_kind kind, update_form form) {
    code_implied(c, e->stat.kind, kind);
    code_skip(c, 1); // a counter
    code_object(c, &e->object, form);
    code_u32(c, &e->stat.id);
    code_stat(c, &e->stat);
    if (kind == STAT_VITAL) code_u32(c, &e->current);
}

VARIANT(private_skill, stat_set, STAT_SKILL, PRIVATE)
VARIANT(public_skill, stat_set, STAT_SKILL, PUBLIC)
VARIANT(private_attribute, stat_set, STAT_ATTRIBUTE, PRIVATE)
VARIANT(public_attribute, stat_set, STAT_ATTRIBUTE, PUBLIC)
VARIANT(private_vital, stat_set, STAT_VITAL, PRIVATE)
VARIANT(public_vital, stat_set, STAT_VITAL, PUBLIC)

static void vital_set(codec *c, vital_set_event *e, update_form form) {
    code_skip(c, 1); // a counter
    code_object(c, &e->object, form);
    code_u32(c, &e->id);
    code_u32(c, &e->current);
}

VARIANT(private_vital_level, vital_set, PRIVATE)
VARIANT(public_vital_level, vital_set, PUBLIC)

// Enchantments come one alone, or as a list.
typedef enum { ONE, MANY } list_form;

static size_t code_count(codec *c, size_t count, list_form form) {
    if (form == MANY) return code_word(c, (uint32_t)count);
    code_implied(c, count, 1);
    return count;
}

static void enchantments_set(codec *c, enchantments_set_event *e, list_form form) {
    code_list(c, e->enchantments, code_count(c, e->enchantments.count, form), ENCHANTMENT_LEAST_SIZE);
    EACH (const enchantment, one, e->enchantments) code_enchantment(c, (enchantment *)one);
}

static void enchantments_removed(codec *c, enchantments_removed_event *e, list_form form, bool dispelled) {
    code_implied(c, e->dispelled, dispelled);
    code_list(c, e->spells, code_count(c, e->spells.count, form), 4);
    for (size_t i = 0; i < e->spells.count; i++) {
        layered_spell *one = (layered_spell *)&e->spells.items[i];
        code_u16(c, &one->spell);
        code_u16(c, &one->layer);
    }
}

static void enchantments_purged(codec *c, enchantments_purged_event *e, bool harmful_only) {
    code_implied(c, e->harmful_only, harmful_only);
}

VARIANT(update_one, enchantments_set, ONE)
VARIANT(update_many, enchantments_set, MANY)
VARIANT(remove_one, enchantments_removed, ONE, false)
VARIANT(remove_many, enchantments_removed, MANY, false)
VARIANT(dispel_one, enchantments_removed, ONE, true)
VARIANT(dispel_many, enchantments_removed, MANY, true)
VARIANT(purge_all, enchantments_purged, false)
VARIANT(purge_harmful, enchantments_purged, true)

static void player_hit(codec *c, void *body) {
    player_hit_event *e = body;
    code_text(c, &e->attacker);
    code_u32(c, &e->damage_type);
    code_f64(c, &e->fraction);
    code_u32(c, &e->damage);
    code_u32(c, &e->body_part);
    code_bool(c, &e->critical);
    if (c->out) code_skip(c, 8); // conditions, such as a sneak attack
}

static void player_killed(codec *c, void *body) {
    player_killed_event *e = body;
    code_text(c, &e->text);
    code_u32(c, &e->victim);
    code_u32(c, &e->killer);
}

static void raise_sent(codec *c, raise_sent_event *e, stat_kind kind) {
    code_implied(c, e->kind, kind);
    code_u32(c, &e->id);
    code_u32(c, &e->xp);
}

VARIANT(raise_vital, raise_sent, STAT_VITAL)
VARIANT(raise_attribute, raise_sent, STAT_ATTRIBUTE)
VARIANT(raise_skill, raise_sent, STAT_SKILL)

static void train_sent(codec *c, void *body) {
    train_sent_event *e = body;
    code_u32(c, &e->skill);
    code_i32(c, &e->credits);
}

static void recall_sent(codec *c, recall_sent_event *e, recall_place to) { code_implied(c, e->to, to); }

VARIANT(to_lifestone, recall_sent, RECALL_LIFESTONE)
VARIANT(to_marketplace, recall_sent, RECALL_MARKETPLACE)
VARIANT(to_house, recall_sent, RECALL_HOUSE)
VARIANT(to_mansion, recall_sent, RECALL_MANSION)
VARIANT(to_hometown, recall_sent, RECALL_HOMETOWN)

static void option_sent(codec *c, void *body) {
    option_sent_event *e = body;
    code_u32(c, &e->option);
    code_bool(c, &e->on);
}

const layout character_layouts[] = {
    GAME_EVENT(GAME_EVENT_PLAYER_DESCRIPTION, player_described, code_player_description),

    SERVER_MESSAGE(0x02CD, QUEUE_UI, property_set, private_int),         // PrivateUpdatePropertyInt
    SERVER_MESSAGE(0x02CE, QUEUE_UI, property_set, public_int),          // PublicUpdatePropertyInt
    SERVER_MESSAGE(0x02CF, QUEUE_UI, property_set, private_int64),       // PrivateUpdatePropertyInt64
    SERVER_MESSAGE(0x02D0, QUEUE_UI, property_set, public_int64),        // PublicUpdatePropertyInt64
    SERVER_MESSAGE(0x02D1, QUEUE_UI, property_set, private_bool),        // PrivateUpdatePropertyBool
    SERVER_MESSAGE(0x02D2, QUEUE_UI, property_set, public_bool),         // PublicUpdatePropertyBool
    SERVER_MESSAGE(0x02D3, QUEUE_UI, property_set, private_float),       // PrivateUpdatePropertyFloat
    SERVER_MESSAGE(0x02D4, QUEUE_UI, property_set, public_float),        // PublicUpdatePropertyFloat
    SERVER_MESSAGE(0x02D5, QUEUE_UI, property_set, private_string),      // PrivateUpdatePropertyString
    SERVER_MESSAGE(0x02D6, QUEUE_UI, property_set, public_string),       // PublicUpdatePropertyString
    SERVER_MESSAGE(0x02D7, QUEUE_UI, property_set, private_data_id),     // PrivateUpdatePropertyDataID
    SERVER_MESSAGE(0x02D8, QUEUE_UI, property_set, public_data_id),      // PublicUpdatePropertyDataID
    SERVER_MESSAGE(0x02D9, QUEUE_UI, property_set, private_instance_id), // PrivateUpdatePropertyInstanceID
    SERVER_MESSAGE(0x02DA, QUEUE_UI, property_set, public_instance_id),  // PublicUpdateInstanceId
    SERVER_MESSAGE(0x02DB, QUEUE_UI, property_set, private_position),    // PrivateUpdatePosition
    SERVER_MESSAGE(0x02DC, QUEUE_UI, property_set, public_position),     // PublicUpdatePosition
    SERVER_MESSAGE(0x02DD, QUEUE_UI, stat_set, private_skill),           // PrivateUpdateSkill
    SERVER_MESSAGE(0x02DE, QUEUE_UI, stat_set, public_skill),            // PublicUpdateSkill
    SERVER_MESSAGE(0x02E3, QUEUE_UI, stat_set, private_attribute),       // PrivateUpdateAttribute
    SERVER_MESSAGE(0x02E4, QUEUE_UI, stat_set, public_attribute),        // PublicUpdateAttribute
    SERVER_MESSAGE(0x02E7, QUEUE_UI, stat_set, private_vital),           // PrivateUpdateVital
    SERVER_MESSAGE(0x02E8, QUEUE_UI, stat_set, public_vital),            // PublicUpdateVital
    SERVER_MESSAGE(0x02E9, QUEUE_UI, vital_set, private_vital_level),    // PrivateUpdateAttribute2ndLevel
    SERVER_MESSAGE(0x02EA, QUEUE_UI, vital_set, public_vital_level),     // its public form

    GAME_EVENT(0x02C2, enchantments_set, update_one),       // MagicUpdateEnchantment
    GAME_EVENT(0x02C4, enchantments_set, update_many),      // MagicUpdateMultipleEnchantments
    GAME_EVENT(0x02C3, enchantments_removed, remove_one),   // MagicRemoveEnchantment
    GAME_EVENT(0x02C5, enchantments_removed, remove_many),  // MagicRemoveMultipleEnchantments
    GAME_EVENT(0x02C7, enchantments_removed, dispel_one),   // MagicDispelEnchantment
    GAME_EVENT(0x02C8, enchantments_removed, dispel_many),  // MagicDispelMultipleEnchantments
    GAME_EVENT(0x02C6, enchantments_purged, purge_all),     // MagicPurgeEnchantments
    GAME_EVENT(0x0312, enchantments_purged, purge_harmful), // MagicPurgeBadEnchantments

    GAME_EVENT(0x01B2, player_hit, player_hit),                     // DefenderNotification
    GAME_EVENT(0x01B4, attack_evaded, code_first_text),             // EvasionDefenderNotification
    GAME_EVENT(0x01AC, player_died, code_first_text),               // VictimNotification
    SERVER_MESSAGE(0x019E, QUEUE_UI, player_killed, player_killed), // PlayerKilled

    GAME_ACTION(0x0044, raise_sent, raise_vital),     // RaiseVital
    GAME_ACTION(0x0045, raise_sent, raise_attribute), // RaiseAttribute
    GAME_ACTION(0x0046, raise_sent, raise_skill),     // RaiseSkill
    GAME_ACTION(0x0047, train_sent, train_sent),      // TrainSkill
    GAME_ACTION(0x0063, recall_sent, to_lifestone),   // TeleToLifestone
    GAME_ACTION(0x028D, recall_sent, to_marketplace), // TeleToMarketPlace
    GAME_ACTION(0x0262, recall_sent, to_house),       // TeleToHouse
    GAME_ACTION(0x0278, recall_sent, to_mansion),     // TeleToMansion
    GAME_ACTION(0x02AB, recall_sent, to_hometown),    // RecallAllegianceHometown
    GAME_ACTION(0x0005, option_sent, option_sent),    // SetSingleCharacterOption
    {0},
};
