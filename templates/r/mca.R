active <- {{ result.active.variables | map(attribute="name") | list }}
indicators <- function(names) do.call(cbind, lapply(names, function(name) {
  column <- categories[[name]]
  ones <- outer(as.integer(column), seq_len(nlevels(column)), "==")
  matrix(counts * ones, nrow(ones), dimnames = list(NULL, paste0(name, " = ", levels(column))))
}))
N <- indicators(active)
{% include "r/correspondence.R" %}
Q <- length(active)
adjusted <- ifelse(inertia > 1 / Q + 1e-7, (Q / (Q - 1) * (inertia - 1 / Q))^2, NA)
report("inertias", cbind(
  eigenvalue = inertia, adjusted = adjusted,
  adjusted_percent = 100 * adjusted / (Q / (Q - 1) * (sum(inertia^2) - (ncol(N) - Q) / Q^2))
))
report("categories", overview(t(N), row_standard, row_mass, column_mass))
report("cases", overview(N, column_standard, column_mass, row_mass))
report("correlation_ratios", by_axis(do.call(rbind, lapply(categories[active], function(column) {
  apply(row_standard, 2, function(y) sum(rowsum(row_mass * y, column)^2 / rowsum(row_mass, column)))
}))))
{% if result.related.categories.names | length %}
extra <- indicators({{ result.related.categories.variables | map(attribute="name") | list }})
report("supplementary_categories", overview(t(extra), row_standard, row_mass))
{% endif %}
{% if result.related.numbers.shape[1] %}
with_dimensions <- cov.wt(cbind(row_standard, blocks$supplementary), row_mass, cor = TRUE)$cor
report("supplementary_correlations", by_axis(with_dimensions[-(1:k), 1:k, drop = FALSE]))
{% endif %}
