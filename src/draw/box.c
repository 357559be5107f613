#include "metastab/draw/canvas.h"

/* fmin and fmax are calls into the library, for the sake of NaN, and boxes are cut by the thousand.
 */
static double lesser(double a, double b)
{
    return a < b ? a : b;
}

static double greater(double a, double b)
{
    return a > b ? a : b;
}

static double at_most(double wanted, double available)
{
    return greater(lesser(wanted, available), 0);
}

Box box_cut_top(Box *box, double height)
{
    const Box strip = {box->x, box->y, box->width, at_most(height, box->height)};
    box->y += strip.height;
    box->height -= strip.height;
    return strip;
}

Box box_cut_bottom(Box *box, double height)
{
    const double cut = at_most(height, box->height);
    box->height -= cut;
    return (Box){box->x, box_bottom(*box), box->width, cut};
}

Box box_cut_left(Box *box, double width)
{
    const Box strip = {box->x, box->y, at_most(width, box->width), box->height};
    box->x += strip.width;
    box->width -= strip.width;
    return strip;
}

Box box_cut_right(Box *box, double width)
{
    const double cut = at_most(width, box->width);
    box->width -= cut;
    return (Box){box_right(*box), box->y, cut, box->height};
}

Box box_inset(Box box, double x, double y)
{
    return (Box){box.x + x, box.y + y, greater(box.width - 2 * x, 0),
                 greater(box.height - 2 * y, 0)};
}

Box box_overlap(Box a, Box b)
{
    const double x = greater(a.x, b.x), y = greater(a.y, b.y);
    return (Box){x, y, greater(lesser(box_right(a), box_right(b)) - x, 0),
                 greater(lesser(box_bottom(a), box_bottom(b)) - y, 0)};
}

bool box_holds(Box box, Spot spot)
{
    return spot.x >= box.x && spot.x < box_right(box) && spot.y >= box.y &&
           spot.y < box_bottom(box);
}
