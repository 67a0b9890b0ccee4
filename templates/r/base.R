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

{% if loop.changed(data.positions, data.notes | map("string") | list, data.variables) %}
{{ _("The data as they were analysed.") | comment }}
{% for note in data.notes %}
{{ note | comment }}
{% endfor %}
{% if data.p %}
x <- {{ data.values if data.untransformed is none else data.untransformed }}
{% endif %}
{% if data.transform == "log" %}
x <- log(x)
{% elif data.transform == "rank" %}
x <- apply(x, 2, rank)
{% endif %}
groups <- {{ data.groups }}
categories <- list()
{% for name in data.categories.columns %}
categories[[{{ name }}]] <- {{ data.categories[name] }}
{% endfor %}

{% endif %}
{{ ("---- " ~ chapter.title ~ " ----") | comment }}
analysis <- {{ chapter.id }}
{% include "r/" ~ result.analysis ~ ".R" %}
{% endfor %}
