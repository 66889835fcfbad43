// The two shapes that nearly everything is made of: a wrap round an upright form, and a tube along a curve.
#pragma once

#include "scripts/sample_data/people/mesh.h"

// A form's outline at one height.
typedef struct {
    float z, x, y, side, front, back; // a centre and three radii
} section;

enum { MAX_SECTIONS = 18, MAX_BANDS = 17, MAX_KNOTS = 6 };

// A trunk, a limb or a head, as a stack of elliptical cross-sections. One that is off the centre line is the
// right one of a pair.
typedef struct {
    int columns;
    float step;                     // the most that rows lie apart
    float squareness;               // 0 is an ellipse
    float splay;                    // how far the front turns outward
    section sections[MAX_SECTIONS]; // from the bottom up; unused ones are zero
} form;

// Angles are degrees from the front toward the figure's right. A positive `offset` stands that far off the
// form; a negative one shrinks it by that fraction, so -1 closes it.
vec3s shapes_point_on(const form *f, float z, float angle, float offset);

// A line round a wrap. Between two bands everything changes evenly.
typedef struct {
    float z, offset;
    material material; // up to the next band
    float shade;       // darkens; negative lightens
    float from, to;    // the angles that a panel spans; both 0 in the first band means all the way round
    float pleats;      // depth
} band;

// Bands run from the bottom up on the outside, and end at one without material. A panel that lies wholly to
// the right is mirrored, unless `asymmetric`.
typedef struct {
    band bands[MAX_BANDS];
    bool asymmetric;
    float tilt; // how much the front is raised, per metre forward
} wrap;

void shapes_add_wrap(mesh *m, const form *f, const wrap *w);
// Builds the same grid without adding it, so that the caller can change it first.
void shapes_build_wrap(grid *out, const material_set *materials, const form *f, const wrap *w);

// A smooth tube through its knots, with rounded ends; one knot makes a sphere. It is mirrored if off the
// centre line.
typedef struct {
    material material;
    sphere knots[MAX_KNOTS]; // unused ones are zero
    struct {
        float x, y, z;
    } squash; // flattens it in this direction; a length of 1 would leave nothing
    int ribs;
    float shade;
} tube;

void shapes_add_tubes(mesh *m, const tube *tubes); // up to one without material; takes NULL

// A GfxObj of just these tubes; 0 if there are none.
uint32_t shapes_write_tubes(const material_set *materials, const tube *tubes);
