#include "scripts/practice_server/appearances.h"

#include "common/rules/looks.h"
#include "scripts/practice_server/ground.h"
#include "scripts/practice_server/sight.h"

static int32_t any_of(rng *random, size_t count) { return count ? (int32_t)rng_below(random, count) : -1; }

static garment any_garment(realm *r, rng *random, const dat_gender *gender, dat_gear_list offered) {
    garment picked = {.style = any_of(random, offered.count), .shade = rng_unit(random)};
    if (picked.style < 0) return picked;
    dat_numbers colors = figure_garment_colors(r->data, gender, &offered.items[picked.style], &r->memory);
    if (colors.count) picked.color = colors.items[any_of(random, colors.count)];
    return picked;
}

// The name decides, so that they look the same in every run.
static appearance invent(realm *r, const char *name, uint32_t heritage, uint32_t gender) {
    appearance a = {.heritage = heritage, .gender = gender};
    const dat_gender *g = dat_gender_find(dat_heritage_find(r->tables.chargen, heritage), gender);
    if (!g) return a;
    rng random = {0};
    for (const char *letter = name; *letter; letter++) random.state = random.state * 31 + (uint8_t)*letter;
    a.hair_style = any_of(&random, g->hair_styles.count);
    a.hair_color = any_of(&random, g->hair_colors.count);
    a.hair_shade = rng_unit(&random);
    a.eyes = any_of(&random, g->eye_strips.count);
    a.eye_color = any_of(&random, g->eye_colors.count);
    a.nose = any_of(&random, g->nose_strips.count);
    a.mouth = any_of(&random, g->mouth_strips.count);
    a.skin_shade = rng_unit(&random);
    a.shirt = any_garment(r, &random, g, g->shirts);
    a.trousers = any_garment(r, &random, g, g->trousers);
    a.footwear = any_garment(r, &random, g, g->footwear);
    a.headgear = rng_below(&random, 2) ? any_garment(r, &random, g, g->headgear) : (garment){.style = -1};
    return a;
}

static object_looks looks_of_person(realm *r, const appearance *choices) {
    object_looks looks = looks_of_appearance(r->data, choices, &r->memory);
    looks.model.setup = ground_if_present(r, looks.model.setup);
    looks.model.motion_table = ground_if_present(r, looks.model.motion_table);
    return looks;
}

// The sample data's garments and dyes.
enum { BARE = -1, RANGERS_HAT, TURBAN, FIELD_HAT, MAGES_HAT, HELM };
enum { TUNIC, DOUBLET, ROBE, SURCOAT };
enum {
    CRIMSON = 33,
    FOREST = 35,
    VIOLET = 37,
    RUST = 39,
    CHARCOAL = 41,
    WOAD = 66,
    SAFFRON = 68,
    TEAL = 70,
    BLEACHED = 72
};

// Those whose trade shows in their clothes.
static void dress_for_trade(object_id id, appearance *a) {
    // clang-format off
    static const struct {
        garment hat, shirt;
    } outfits[OBJECT_COUNT] = {
        [WARDEN] = {{BARE}, {SURCOAT, CRIMSON}},
        [FARMER] = {{FIELD_HAT, SAFFRON}, {TUNIC, FOREST}},
        [BAKER] = {{TURBAN, BLEACHED}, {ROBE, BLEACHED}},
        [FERRYMAN] = {{TURBAN, TEAL}, {TUNIC, WOAD}},
        [WIDOW] = {{BARE}, {ROBE, VIOLET}},
        [INNKEEPER] = {{BARE}, {DOUBLET, RUST}},
        [CRIER] = {{RANGERS_HAT, CRIMSON}, {DOUBLET, SAFFRON}},
        [KEEPER] = {{BARE}, {ROBE, TEAL}},
        [SCHOLAR] = {{MAGES_HAT, WOAD}, {ROBE, WOAD}},
        [DELVER] = {{HELM, CHARCOAL}, {TUNIC, RUST}},
        [BROKER] = {{TURBAN, VIOLET}, {ROBE, SAFFRON}},
        [RANGER] = {{RANGERS_HAT, FOREST}, {TUNIC, FOREST}},
        [BRUTE] = {{HELM, RUST}, {SURCOAT, CHARCOAL}},
        [GHOST] = {{BARE}, {ROBE, BLEACHED}},
    };
    // clang-format on
    if (!outfits[id].shirt.color) return;
    a->headgear = outfits[id].hat;
    a->shirt = outfits[id].shirt;
    a->headgear.shade = 0.4;
    a->shirt.shade = 0.4;
}

object_looks appearances_of_object(realm *r, object_id id) {
    const village_object *object = &village_objects[id];
    if (!object->looks.heritage) return (object_looks){.model = ground_model_of_object(r, id)};
    appearance choices = invent(r, object->name, object->looks.heritage, object->looks.gender);
    if (r->has_sites) dress_for_trade(id, &choices);
    return looks_of_person(r, &choices);
}

static bool is_wearing(const saved_character *who, item_id kind) {
    EACH (const possession, one, who->items)
        if (one->kind == kind && one->location) return true;
    return false;
}

// A character from an older save file has no choices, and is an Aluvian man.
object_looks appearances_of_player(realm *r, const saved_character *who) {
    appearance choices = who->appearance.heritage ? who->appearance : invent(r, who->name, 1, 1);
    if (!is_wearing(who, ITEM_SHIRT)) choices.shirt.style = BARE;
    if (is_wearing(who, ITEM_CAP)) choices.headgear = (garment){.style = RANGERS_HAT, .color = RUST};
    return looks_of_person(r, &choices);
}

void appearances_show_change(client *c) {
    const saved_character *who = c->character;
    sight_broadcast_event(c->realm, who->id, obj_desc_set, .id = who->id,
                          .obj_desc = appearances_of_player(c->realm, who).obj_desc);
}
