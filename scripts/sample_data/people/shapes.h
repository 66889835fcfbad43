// The two shapes that nearly everything is made of: a wrap round an upright form, and a strand along a curve.
#pragma once

#include "scripts/sample_data/people/mesh.h"

// A form's outline at one height.
typedef struct {
    float z, x, y, side, front, back; // a centre and three radii
} section;

enum { MOST_SECTIONS = 18, MOST_COURSES = 17, MOST_KNOTS = 6 };

// A trunk, a limb or a head. One that is off the centre line is the right one of a pair.
typedef struct {
    int columns;
    float step;                      // the most that rows lie apart
    float squareness;                // 0 is an ellipse
    float splay;                     // how far the front turns outward
    section sections[MOST_SECTIONS]; // from the bottom up; unused ones are zero
} form;

// Angles are degrees from the front toward the figure's right. A positive `ease` stands that far off the
// form; a negative one shrinks it by that fraction, so -1 closes it.
vec3s point_on(const form *f, float z, float angle, float ease);

// A line round a wrap. Between two courses everything changes evenly.
typedef struct {
    float z, ease;
    paint paint;    // up to the next course
    float shade;    // darkens; negative lightens
    float from, to; // the angles that a panel spans; both 0 in the first course means all the way round
    float pleats;   // depth
} course;

// Courses run from the bottom up on the outside, and end at one without paint. A panel that lies wholly to
// the right is mirrored, unless `lopsided`.
typedef struct {
    course courses[MOST_COURSES];
    bool lopsided;
    float tilt; // how much the front is raised, per metre forward
} wrap;

void add_wrap(mesh *m, const form *f, const wrap *w);
void shape_wrap(sheet *out, const studio *s, const form *f,
                const wrap *w); // the same, to be changed before it is added

// A smooth tube through its knots, with rounded ends; one knot makes a ball. It is mirrored if off the centre
// line.
typedef struct {
    paint paint;
    ball knots[MOST_KNOTS]; // unused ones are zero
    struct {
        float x, y, z;
    } squash; // flattens it in this direction; a length of 1 would leave nothing
    int ribs;
    float shade;
} strand;

void add_strands(mesh *m, const strand *strands); // up to one without paint; takes NULL

// A GfxObj of just these strands; 0 if there are none.
uint32_t strands_keep(const studio *st, const strand *strands);
