/* One page that needs no other file and runs no script. */
#include "reports/reports.h"

static const char head[] =
    "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
    "<meta name=viewport content='width=device-width,initial-scale=1'>\n"
    "<style>\n"
    ":root{color-scheme:light "
    "dark;--ink:#1c2730;--muted:#62717d;--rule:#dde3e8;--ground:#fff;--card:#f3f7f9}\n"
    "@media(prefers-color-scheme:dark){:root{--ink:#e3eaef;--muted:#93a3af;--rule:#2c3841;--ground:#11181d;"
    "--card:#19232a}}\n"
    "body{font:15px/1.5 system-ui,sans-serif;color:var(--ink);background:var(--ground);max-width:1100px;"
    "margin:2rem auto;padding:0 1rem}\n"
    "h1{margin-bottom:0}h1+p{margin-top:0;color:var(--muted)}h2{margin:2rem 0 .5rem}\n"
    ".verdict{background:var(--card);border-radius:8px;padding:1rem 1rem 1rem 2rem}\n"
    ".charts{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(460px,100%),1fr));gap:1.5rem "
    "2.5rem}\n"
    "figure{margin:0}figcaption{font-weight:600}figcaption span{font-weight:400;color:var(--muted)}\n"
    "svg{width:100%;font-size:12px}svg text{fill:var(--ink)}svg .axis{fill:var(--muted)}\n"
    "svg .grid{stroke:var(--rule)}svg .interval{stroke:var(--ink)}\n"
    "dl{display:grid;grid-template-columns:max-content 1fr;gap:.1rem "
    "1.5rem}dt{color:var(--muted)}dd{margin:0}\n"
    "details{overflow-x:auto}summary{cursor:pointer;font-weight:600;padding:.3rem 0}\n"
    "table{border-collapse:collapse;width:100%;font-size:13px;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:.1rem .6rem;text-align:left;white-space:nowrap}.number{text-align:right}\n"
    "tbody{border-top:1px solid var(--rule)}.noisy{color:var(--muted)}\n"
    "</style>\n";

static void write_element(FILE *out, const char *tag, const char *text) {
  fprintf(out, "<%s>", tag);
  for (; *text; text++) {
    if (*text == '<' || *text == '>' || *text == '&')
      fprintf(out, "&#%d;", *text);
    else
      fputc(*text, out);
  }
  fprintf(out, "</%s>\n", tag);
}

static void write_list(FILE *out, const char *class, const line_list *lines) {
  if (lines->count == 0) return;
  fprintf(out, "<ul class=%s>\n", class);
  for (int i = 0; i < lines->count; i++) write_element(out, "li", lines->items[i]);
  fputs("</ul>\n", out);
}

static void write_machine(FILE *out, const bench_run *run) {
  fact_list facts;
  describe_machine(run, &facts);
  fputs("<h2>Machine</h2>\n<dl>\n", out);
  for (int i = 0; i < facts.count; i++) {
    write_element(out, "dt", facts.items[i].label.text);
    write_element(out, "dd", facts.items[i].text);
  }
  fputs("</dl>\n", out);
  write_list(out, "notes", &run->notes);
}

/* Writes the headings if `row` is nullptr. */
static void write_row(FILE *out, const bench_run *run, const bench_row *row) {
  fputs(row && row->noisy ? "<tr class=noisy>" : "<tr>", out);
  for (table_column i = 0; i < COLUMN_COUNT; i++)
    if (column_heading(run, i))
      fprintf(out, "<%s%s>%s", row ? "td" : "th", column_is_numeric(i) ? " class=number" : "",
              row ? table_cell(row, i).text : column_heading(run, i));
  fputc('\n', out);
}

static void write_suite(FILE *out, const bench_run *run, const char *suite) {
  fprintf(out, "<details open><summary>%s</summary><table>\n<thead>", suite);
  write_row(out, run, nullptr);
  FOR_EACH_GROUP(group, run) {
    if (group->suite != suite) continue;
    fputs("<tbody>", out);
    FOR_EACH_ROW(row, group) write_row(out, run, row);
  }
  fputs("</table></details>\n", out);
}

void write_html(FILE *out, const bench_run *run) {
  fputs(head, out);
  write_element(out, "title", phrase_of("Tarn benchmark: %s", run->machine.model).text);
  write_element(out, "h1", "Tarn benchmark");
  write_element(out, "p", run->machine.model);
  line_list verdict;
  give_verdict(run, &verdict);
  write_list(out, "verdict", &verdict);
  write_charts(out, run);
  write_machine(out, run);
  if (run->group_count) fputs("<h2>Rows</h2>\n<p>Medians, with 95% confidence intervals.</p>\n", out);
  FOR_EACH_GROUP(group, run) {
    if (starts_suite(run, group)) write_suite(out, run, group->suite);
  }
  fputs("</html>\n", out);
}
