#include "reports/plot.h"

#include <math.h>

enum {
  WIDTH = 520,
  HEIGHT = 250,
  LEFT = 62,
  RIGHT = 56,
  TOP = 34,
  BOTTOM = 28,
  BAR_PITCH = 28,
  BAR_HEIGHT = 20
};

static void begin_figure(FILE *out, const plot_data *plot, int height) {
  fprintf(out,
          "<figure><figcaption>%s <span>%s</span></figcaption>\n<svg viewBox='0 0 %d %d' role=img "
          "aria-label='%s'>\n",
          plot->title.text, plot->subtitle.text, WIDTH, height, plot->title.text);
}

static void write_text(FILE *out, double x, double y, const char *attributes, const char *text) {
  fprintf(out, "<text x=%.1f y=%.1f dy=.35em %s>%s</text>\n", x, y, attributes, text);
}

static double highest(const plot_data *plot) {
  double most = 0;
  for (int i = 0; i < plot->line_count; i++)
    for (int point = 0; point < plot->point_count; point++)
      most = fmax(most, plot->lines[i].values[point].median);
  return most > 0 ? most : 1;
}

void write_bar_chart(FILE *out, const plot_data *plot) {
  double room = WIDTH - LEFT - RIGHT, scale = room / 1.05 / highest(plot);
  begin_figure(out, plot, (plot->line_count + 1) * BAR_PITCH - BAR_HEIGHT);
  for (int i = 0; i < plot->line_count; i++) {
    estimate value = plot->lines[i].values[0];
    double middle = (i + 1) * BAR_PITCH - BAR_HEIGHT / 2.0, end = LEFT + fmin(value.high * scale, room);
    write_text(out, LEFT - 8, middle, "text-anchor=end", plot->lines[i].name);
    fprintf(out, "<rect x=%d y=%.1f width=%.1f height=%d rx=2 fill='%s' />\n", LEFT,
            middle - BAR_HEIGHT / 2.0, value.median * scale, BAR_HEIGHT, plot->lines[i].colour);
    fprintf(out, "<path class=interval d='M%.1f %.1fH%.1f'/>\n", LEFT + value.low * scale, middle, end);
    write_text(out, end + 6, middle, "", phrase_of("%s&times;", phrase_number(value.median).text).text);
  }
  fputs("</svg></figure>\n", out);
}

/* 1, 2 or 5 times a power of ten, for about four lines. */
static double grid_step(double most) {
  double power = pow(10, floor(log10(most / 4))), leading = most / 4 / power;
  return power * (leading > 5 ? 10 : leading > 2 ? 5 : leading > 1 ? 2 : 1);
}

static double x_of(const plot_data *plot, int point) {
  return LEFT + (WIDTH - LEFT) * (point + 0.5) / plot->point_count;
}

static double y_of(double value, double top) {
  return HEIGHT - BOTTOM - (HEIGHT - BOTTOM - TOP) * fmin(value / top, 1);
}

static void write_line(FILE *out, const plot_data *plot, const plot_line *line, double top) {
  fprintf(out, "<polyline fill=none stroke='%s' stroke-width=2 %s points='", line->colour,
          line->dashed ? "stroke-dasharray='5 4'" : "");
  for (int i = 0; i < plot->point_count; i++)
    if (line->values[i].median > 0)
      fprintf(out, "%.1f,%.1f ", x_of(plot, i), y_of(line->values[i].median, top));
  fputs("'/>\n", out);
  for (int i = 0; i < plot->point_count && !line->dashed; i++) {
    estimate value = line->values[i];
    if (value.median == 0) continue;
    fprintf(out, "<path stroke='%s' d='M%.1f %.1fV%.1f'/>", line->colour, x_of(plot, i), y_of(value.low, top),
            y_of(value.high, top));
    fprintf(out, "<circle cx=%.1f cy=%.1f r=3.5 fill='%s'><title>%s: %s</title></circle>\n", x_of(plot, i),
            y_of(value.median, top), line->colour, line->name, phrase_count(value.median).text);
  }
}

void write_line_chart(FILE *out, const plot_data *plot) {
  double step = grid_step(highest(plot)), top = ceil(highest(plot) / step) * step;
  begin_figure(out, plot, HEIGHT);
  for (int i = 0; i * step < top + step / 2; i++) {
    fprintf(out, "<path class=grid d='M%d %.1fH%d'/>", LEFT, y_of(i * step, top), WIDTH);
    write_text(out, LEFT - 8, y_of(i * step, top), "class=axis text-anchor=end",
               i ? phrase_count(i * step).text : "0");
  }
  for (int i = 0; i < plot->point_count; i++)
    write_text(out, x_of(plot, i), HEIGHT - BOTTOM / 2.0, "class=axis text-anchor=middle",
               plot->labels[i].text);
  for (int i = 0; i < plot->line_count; i++) {
    const plot_line *line = &plot->lines[i];
    double x = LEFT + (WIDTH - LEFT) * (double)i / plot->line_count;
    fprintf(out, "<path stroke='%s' stroke-width=3 d='M%.1f 14h12'/>", line->colour, x);
    write_text(out, x + 16, 14, "", line->name);
    write_line(out, plot, line, top);
  }
  fputs("</svg></figure>\n", out);
}
