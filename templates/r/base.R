{{ document.title | comment }}
{{ _("Written by statreport {version}. Run it with Rscript, or open it in RStudio and choose Source.", version=version) | comment }}
{{ _("It prints each table and keeps it in the list 'results', under the key that the JSON output uses.") | comment }}

results <- list()
report <- function(name, value) {
  key <- paste(analysis, name, sep = ".")
  results[[key]] <<- value
  cat("\n", key, "\n", sep = "")
  print(value, digits = 7, max = 2000)
}
{% for chapter in document.chapters %}
{% set result = chapter.result %}
{% set data = result.dataset %}

{% if loop.index0 in with_new_data %}
{{ _("The data as they were analysed.") | comment }}
{% for note in data.notes %}
{{ note | comment }}
{% endfor %}
{% if data.all_measured.shape[1] %}
measured <- {{ data.all_measured }}
{% endif %}
{% if data.transform == "log" %}
transformed <- log
{% elif data.transform == "rank" %}
transformed <- function(table) apply(table, 2, rank)
{% else %}
transformed <- identity
{% endif %}
groups <- {{ data.groups }}
counts <- {% if data.counts is none %}rep(1, {{ data.n }}){% else %}{{ data.counts }}{% endif %}

categories <- list()
{% for name in data.categories.columns %}
categories[[{{ name }}]] <- {{ data.categories[name] }}
{% endfor %}

{% endif %}
{% if data.p %}
x <- transformed(measured[, {{ data.variables }}, drop = FALSE])
{% endif %}
blocks <- list()
{% for option, block in data.blocks.items() if block.numbers.shape[1] %}
blocks[[{{ option }}]] <- {% if block.untransformed is not none %}transformed{% endif %}(measured[, {{ block.numbers.columns }}, drop = FALSE])
{% endfor %}
{{ ("---- " ~ chapter.title ~ " ----") | comment }}
analysis <- {{ chapter.id }}
{% include "r/" ~ result.analysis ~ ".R" %}
{% endfor %}
