// Resolves layout inheritance: merges each element with its base (retail 0x0069A520, 0x0069B5A0, 0x0069CCA0).
// Resolved trees never change, so they share whatever a derived element leaves alone.
#include "common/dat/input.h"
#include "common/dat/layout_fields.h"

enum { EDGE_NEAR = 1, EDGE_FAR, EDGE_CENTERED, EDGE_SCALED };

// Limits against a layout whose inheritance grows without bound. Cost counts bytes allocated and elements
// searched. Retail's chains of bases are up to four long, and its layouts cost kilobytes.
enum { MAX_CHAIN = 16, MAX_COST_PER_LAYOUT = 32 << 20 };

typedef struct {
    dat_set *set;
    size_t *cost;
    int chain;
} resolver;

static bool over_budget(const resolver *r) { return *r->cost > MAX_COST_PER_LAYOUT; }

static void *allocate(const resolver *r, size_t count, size_t size) {
    *r->cost += count * size;
    return arena_take(dat_set_memory(r->set), count, size);
}

// Moves each end as its edge mode says. Like retail (0x0069BF20), it works on the first and last pixel.
dat_extent dat_anchor(dat_extent e, int32_t old_parent, int32_t new_parent) {
    if (old_parent == new_parent) return e;
    int64_t first = e.start, last = first + e.length - 1, growth = (int64_t)new_parent - old_parent;
    if (e.start_edge == EDGE_FAR) first += growth;
    if (e.start_edge == EDGE_CENTERED) first = new_parent / 2 - e.length / 2;
    if (e.start_edge == EDGE_SCALED && old_parent) first = first * new_parent / old_parent;
    if (e.end_edge == EDGE_NEAR) last += growth;
    if (e.end_edge == EDGE_CENTERED) last = new_parent / 2 + e.length / 2 - 1;
    if (e.end_edge == EDGE_SCALED && old_parent) last = last * new_parent / old_parent;
    e.start = layout_clamp_coordinate(first);
    e.length = layout_clamp_coordinate(last - first + 1);
    return e;
}

static dat_element reanchored(const resolver *r, const dat_element *child, const dat_element *old_parent,
                              const dat_element *new_parent) {
    dat_element moved = *child;
    moved.x = dat_anchor(child->x, old_parent->x.length, new_parent->x.length);
    moved.y = dat_anchor(child->y, old_parent->y.length, new_parent->y.length);
    if ((moved.x.length == child->x.length && moved.y.length == child->y.length) || over_budget(r))
        return moved;
    dat_element *children = allocate(r, child->children.count, sizeof *children);
    for (size_t i = 0; i < child->children.count; i++)
        children[i] = reanchored(r, &child->children.items[i], child, &moved);
    moved.children.items = children;
    return moved;
}

static const void *joined(const resolver *r, const void *first, size_t first_count, const void *second,
                          size_t second_count, size_t size) {
    if (!first_count || !second_count) return first_count ? first : second;
    char *both = allocate(r, first_count + second_count, size);
    memcpy(both, first, first_count * size);
    memcpy(both + first_count * size, second, second_count * size);
    return both;
}

#define PREPEND(r, list, earlier)                                                                            \
    do {                                                                                                     \
        (list).items =                                                                                       \
            joined(r, (earlier).items, (earlier).count, (list).items, (list).count, sizeof *(list).items);   \
        (list).count += (earlier).count;                                                                     \
    } while (0)

static void inherit_state(const resolver *r, dat_state *state, const dat_state *base) {
    if (over_budget(r)) return;
    state->pass_to_children |= base->pass_to_children;
    PREPEND(r, state->properties, base->properties);
    PREPEND(r, state->media, base->media);
}

static void inherit_states(const resolver *r, dat_element *element, const dat_element *base) {
    dat_state *states = allocate(r, element->states.count + base->states.count, sizeof *states);
    size_t count = 0;
    EACH (const dat_state, own, element->states) {
        const dat_state *inherited = FIND_BY_KEY(base->states, own->id);
        states[count] = *own;
        if (inherited) inherit_state(r, &states[count], inherited);
        count++;
    }
    EACH (const dat_state, inherited, base->states) {
        if (FIND_BY_KEY(element->states, inherited->id)) continue;
        states[count] = *inherited;
        count++;
    }
    element->states.items = states;
    element->states.count = count;
    SORT_BY_KEY(element->states);
}

static const dat_element *find_by_id(const resolver *r, dat_elements elements, uint32_t id) {
    *r->cost += elements.count;
    EACH (const dat_element, element, elements) {
        if (element->id == id) return element;
    }
    return NULL;
}

static void measure_tree(dat_element *element) {
    size_t size = 1;
    uint32_t below = 0;
    EACH (const dat_element, child, element->children) {
        size += child->tree_size;
        if (child->tree_depth > below) below = child->tree_depth;
    }
    element->tree_size = size > DAT_MAX_TREE_SIZE ? DAT_MAX_TREE_SIZE + 1 : (uint32_t)size;
    element->tree_depth = below + 1;
}

static void inherit(const resolver *r, dat_element *element, const dat_element *base);

// Each of the base's children is either overridden or moved to suit the new size. New children follow them.
static void inherit_children(const resolver *r, dat_element *element, const dat_element *base) {
    dat_element *children = allocate(r, base->children.count + element->children.count, sizeof *children);
    size_t count = 0;
    uint32_t only_inherited = 0;
    EACH (const dat_element, inherited, base->children) {
        if (over_budget(r)) return;
        const dat_element *own = find_by_id(r, element->children, inherited->id);
        children[count] = own ? *own : reanchored(r, inherited, base, element);
        if (own) inherit(r, &children[count], inherited);
        only_inherited += !own;
        count++;
    }
    EACH (const dat_element, own, element->children) {
        if (find_by_id(r, base->children, own->id)) continue;
        children[count] = *own;
        children[count].read_order += only_inherited;
        count++;
    }
    layout_sort_by_read_order(children, count);
    element->children = (dat_elements){children, count};
}

static void inherit(const resolver *r, dat_element *element, const dat_element *base) {
    if (base->type != DAT_ELEMENT_DERIVED) element->type = base->type;
    if (!(element->stored & STORED_X)) element->x.start = base->x.start;
    if (!(element->stored & STORED_Y)) element->y.start = base->y.start;
    if (!(element->stored & STORED_WIDTH)) element->x.length = base->x.length;
    if (!(element->stored & STORED_HEIGHT)) element->y.length = base->y.length;
    if (!(element->stored & STORED_Z)) element->z = base->z;
    element->stored |= base->stored;
    inherit_state(r, &element->base_state, &base->base_state);
    inherit_states(r, element, base);
    inherit_children(r, element, base);
    measure_tree(element);
}

static const dat_element *get_root(dat_set *set, dat_id layout, uint32_t id, int chain, failure *why);

static bool resolve(const resolver *r, const dat_element *stored, dat_element *out, failure *why) {
    const dat_element *base = NULL;
    if (stored->type == DAT_ELEMENT_DERIVED && stored->base_element) {
        base = get_root(r->set, stored->base_layout, stored->base_element, r->chain + 1, why);
        if (!base) return false;
    }
    *out = *stored;
    dat_element *children = allocate(r, stored->children.count, sizeof *children);
    out->children = (dat_elements){children};
    EACH (const dat_element, child, stored->children) {
        if (over_budget(r)) break;
        if (resolve(r, child, &children[out->children.count], NULL)) out->children.count++;
    }
    measure_tree(out);
    if (base) inherit(r, out, base);
    return true;
}

static const dat_element *resolve_root(const resolver *r, const dat_layout *file, uint32_t id, failure *why) {
    const dat_element *stored = find_by_id(r, file->roots, id);
    dat_element *root = allocate(r, 1, sizeof *root);
    if (!stored)
        failure_set(why, "does not exist");
    else if (!resolve(r, stored, root, why))
        failure_set(why, "has no base: %s", why->text);
    else if (over_budget(r) || root->tree_size > DAT_MAX_TREE_SIZE || root->tree_depth > DAT_MAX_TREE_DEPTH)
        failure_set(why, "grows past %d elements or %d levels", DAT_MAX_TREE_SIZE, DAT_MAX_TREE_DEPTH);
    else
        return root;
    return NULL;
}

static const dat_element *get_root(dat_set *set, dat_id layout, uint32_t id, int chain, failure *why) {
    const dat_layout *file = dat_get_layout(set, layout, why);
    if (!file) return NULL;
    dat_cache_entry *cached = dat_set_cache_entry(set, (uint64_t)layout << 32 | id);
    if (!cached->value && !cached->problem && chain <= MAX_CHAIN) {
        cached->problem = "inherits from itself"; // for anyone who asks while it is being resolved
        resolver r = {.set = set, .cost = &dat_set_cache_entry(set, layout)->cost, .chain = chain};
        failure problem;
        cached->value = resolve_root(&r, file, id, &problem);
        cached->problem = cached->value ? NULL : arena_format(dat_set_memory(set), "%s", problem.text);
    }
    if (!cached->value)
        failure_set(why, "element 0x%08X of layout 0x%08X %s", id, layout,
                    cached->problem ? cached->problem : "ends too long a chain of bases");
    return cached->value;
}

const dat_element *dat_get_element(dat_set *set, dat_id layout, uint32_t id, failure *why) {
    return get_root(set, layout, id, 0, why);
}
