#include "uiproc/stage/elements.h"

#include "uiproc/skin/ids/creation_elements.h"
#include "uiproc/skin/ids/screens.h"

element_choice element_choice_of(const step *given, const char *name) {
    return (element_choice){.name = name, .in = step_text(given, "in"), .row = step_value(given, "row")};
}

const char *element_listed_text(const json_t *listed, const char *key) {
    return json_string_value(json_object_get(listed, key));
}

static json_int_t number_of(const json_t *listed, const char *key) {
    return json_integer_value(json_object_get(listed, key));
}

rect element_listed_area(const json_t *listed) {
    return (rect){.x = (float)number_of(listed, "x"),
                  .y = (float)number_of(listed, "y"),
                  .w = (float)number_of(listed, "w"),
                  .h = (float)number_of(listed, "h")};
}

// What no screen lists among its needs: the roots, and what the window itself holds.
static const needed_element OUTERMOST[] = {
    NEED(NOTICES_BANNER, 0),
#define ROOT(root) NEED(root, 0)
#define RETAIL_ROOT(root, ...) NEED(root, 0)
#define DECLARE_SCREEN(NAME, function, title, root, elements) root,
#include "uiproc/skin/ids/screens.def"
};

// The id that a screen declares under this name, or that is written in hexadecimal; or 0.
static uint32_t declared_id(const char *name) {
    if (strncmp(name, "0x", 2) == 0) return (uint32_t)strtoul(name, NULL, 16);
    for (screen_kind screen = 0; screen < SCREENS; screen++)
        for (const needed_element *need = screen_layout_of(screen)->needs; need->id; need++)
            if (strcmp(need->name, name) == 0) return need->id;
    for (size_t i = 0; i < COUNT_OF(OUTERMOST); i++)
        if (strcmp(OUTERMOST[i].name, name) == 0) return OUTERMOST[i].id;
    return 0;
}

static uint32_t id_in(const json_t *hex) { return (uint32_t)strtoul(json_string_value(hex), NULL, 16); }

static uint32_t id_named(const json_t *listing, const char *name) {
    uint32_t id = declared_id(name);
    for (size_t i = 0; !id && i < json_array_size(listing); i++)
        if (strcmp(element_listed_text(json_array_get(listing, i), "name"), name) == 0)
            id = id_in(json_object_get(json_array_get(listing, i), "id"));
    return id;
}

static bool is_at_or_within(const json_t *listed, uint32_t id) {
    const json_t *around = json_object_get(listed, "within");
    for (size_t i = 0; i < json_array_size(around); i++)
        if (id_in(json_array_get(around, i)) == id) return true;
    return id_in(json_object_get(listed, "id")) == id;
}

static bool shares_row(const json_t *listed, const json_t *other) {
    const json_t *around = json_object_get(other, "within");
    for (size_t i = 0; i < json_array_size(around); i++)
        if (!is_at_or_within(listed, id_in(json_array_get(around, i)))) return false;
    return number_of(other, "row") >= 0 && number_of(listed, "row") == number_of(other, "row");
}

static bool is_in_row(const json_t *listing, const json_t *listed, const json_t *row) {
    if (json_is_number(row)) return (double)number_of(listed, "row") == json_number_value(row);
    for (size_t i = 0; i < json_array_size(listing); i++) {
        const json_t *other = json_array_get(listing, i);
        if (json_equal(json_object_get(other, "text"), row) && shares_row(listed, other)) return true;
    }
    return false;
}

// Names are in capitals, with an underscore.
static bool looks_like_name(const char *text) {
    return strchr(text, '_') && !text[strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")];
}

// Appends the names on the screen, or else the texts, as far as there is room.
static bool add_choices(const json_t *listing, bool names, failure *why) {
    failure choices = {""};
    for (size_t i = 0; i < json_array_size(listing); i++) {
        const char *text = element_listed_text(json_array_get(listing, i), names ? "name" : "text");
        failure item;
        failure_set(&item, names ? " %s," : " \"%.40s\",", text);
        if (text[0] && !strstr(choices.text, item.text))
            failure_set(&choices, "%s%s", choices.text, item.text);
    }
    size_t room = sizeof why->text - strlen(why->text) - strlen("; there are and more") - 1;
    bool cut = strlen(choices.text) >= room;
    const char *end = memrchr(choices.text, ',', cut ? room : strlen(choices.text));
    if (!end) return false;
    return failed(why, "%s; there are%.*s%s", why->text, (int)(end - choices.text), choices.text,
                  cut ? " and more" : "");
}

static bool check_name(const json_t *listing, const char *name, failure *why) {
    if (id_named(listing, name)) return true;
    failure_set(why, "no element is called %.60s", name);
    return add_choices(listing, true, why);
}

bool elements_find_all(stage *s, element_choice choice, element_matches *out, failure *why) {
    const json_t *listing = stage_elements(s);
    if (choice.name && looks_like_name(choice.name) && !check_name(listing, choice.name, why)) return false;
    if (choice.in && !check_name(listing, choice.in, why)) return false;
    uint32_t id = choice.name ? id_named(listing, choice.name) : 0;
    uint32_t container = choice.in ? id_named(listing, choice.in) : 0;
    for (size_t i = 0; i < json_array_size(listing); i++) {
        const json_t *listed = json_array_get(listing, i);
        if (id && id_in(json_object_get(listed, "id")) != id) continue;
        if (!id && choice.name && strcmp(element_listed_text(listed, "text"), choice.name) != 0) continue;
        if (container && !is_at_or_within(listed, container)) continue;
        if (!choice.row || is_in_row(listing, listed, choice.row)) vector_push(out, listed);
    }
    return true;
}

static bool tell_ambiguity(const char *name, const element_matches *found, failure *why) {
    failure_set(why, "%zu elements match \"%.60s\"; choose by name, or add \"in\" or \"row\":", found->count,
                name);
    for (size_t i = 0; i < found->count && i < 6; i++) {
        const json_t *listed = found->items[i];
        failure_set(why, "%s%s %s \"%.30s\"", why->text, i ? "," : "", element_listed_text(listed, "name"),
                    element_listed_text(listed, "text"));
        if (number_of(listed, "row") >= 0)
            failure_set(why, "%s in row %d", why->text, (int)number_of(listed, "row"));
    }
    return false;
}

static bool check_one(stage *s, element_choice choice, const element_matches *found, failure *why) {
    if (found->count > 1) return tell_ambiguity(choice.name, found, why);
    if (found->count) return true;
    failure_set(why, "\"%.60s\" is not on the screen%s", choice.name,
                choice.in || choice.row ? " there" : "");
    return add_choices(stage_elements(s), looks_like_name(choice.name), why);
}

const json_t *elements_find_one(stage *s, element_choice choice, failure *why) {
    element_matches found = {0};
    bool one = elements_find_all(s, choice, &found, why) && check_one(s, choice, &found, why);
    const json_t *listed = one ? found.items[0] : NULL;
    vector_free(&found);
    return listed;
}
