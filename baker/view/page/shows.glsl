// What is drawn on the surface, as in film.js.

const int show_colour = 0, show_flow = 1, show_velocity = 2, show_normal = 3, show_overdraw = 4, show_gusts = 5,
          show_parts = 6;

uniform int show;
