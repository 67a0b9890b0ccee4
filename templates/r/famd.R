{% include "r/axes.R" %}
n <- nrow(x)
active <- {{ result.dataset.factors | list }}
means <- function(names, values) do.call(rbind, lapply(names, function(name) {
  m <- rowsum(values, categories[[name]]) / c(table(categories[[name]]))
  rownames(m) <- paste0(name, " = ", rownames(m))
  m
}))
{{ _("Numbers are standardized with the divisor n, and indicators are divided by the root of their category's share.") | comment }}
Z <- cbind(scale(x) * sqrt(n / (n - 1)), do.call(cbind, lapply(categories[active], function(column) {
  ones <- outer(as.integer(column), seq_len(nlevels(column)), "==") + 0
  scale(ones, scale = sqrt(colMeans(ones)))
})))
decomposed <- svd(Z / sqrt(n))
inertia <- decomposed$d[seq_len({{ result.eigenvalues | length }})]^2
report("eigenvalues", shares(inertia, sum(inertia)))
V <- decomposed$v[, 1:k, drop = FALSE]
f <- by_axis(Z %*% V %*% diag(signs_of(V) * flips, k))
report("coordinates", f)
report("correlations", cor(x, f))
report("category_coordinates", means(active, f))
ratios <- rbind(cor(x, f)^2, do.call(rbind, lapply(categories[active], function(column) {
  apply(f, 2, function(y) summary(lm(y ~ column))$r.squared)
})))
report("squared_loadings", ratios)
report("contributions", 100 * sweep(ratios, 2, inertia[1:k], "/"))
{% if result.related.categories.names | length %}
report("supplementary_categories", means({{ result.related.categories.variables | map(attribute="name") | list }}, f))
{% endif %}
{% if result.related.numbers.shape[1] %}
report("supplementary_correlations", cor(blocks$supplementary, f))
{% endif %}
