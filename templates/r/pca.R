{% set options = result.options %}
{% set everything = result.active is sameas result.dataset %}
k <- {{ result.retained }}
{% if everything %}
rows <- rownames(x)
active <- x
{% else %}
rows <- {{ result.active.cases | map("string") }}
active <- x[rows, ]
{% endif %}
{% if options.robust != "none" %}
{% include "r/robust.R" %}
{% else %}
n <- nrow(active)
{% if options.matrix == "within" %}
group <- droplevels(groups[match(rows, rownames(x))])
prepare <- function(table) table - apply(active, 2, function(v) tapply(v, group, mean))[as.character(groups[match(rownames(table), rownames(x))]), , drop = FALSE]
divisor <- n - nlevels(group)
{% elif options.matrix == "uncentered" %}
prepare <- identity
divisor <- n
{% else %}
prepare <- function(table) scale(table, colMeans(active), {% if options.matrix == "correlation" %}apply(active, 2, sd){% else %}FALSE{% endif %})
divisor <- n - 1
{% endif %}
weights <- {% if options.weights %}{{ result.weights }}{% else %}rep(1, ncol(active)){% endif %}

z <- sweep(prepare(active), 2, weights, "*")
{% if options.priors %}
priors <- {{ options.priors }}[levels(group)]
analysed <- z * sqrt(priors / sum(priors) * divisor / (as.vector(table(group)) - 1))[as.integer(group)]
{% else %}
analysed <- z
{% endif %}
decomposition <- svd(analysed)
all_values <- decomposition$d^2 / divisor
values <- all_values[1:{{ result.spectrum.rank }}]
report("eigenvalues", cbind(
  eigenvalue = values, percent = 100 * values / sum(all_values),
  cumulative = cumsum(values), cumulative_percent = 100 * cumsum(values) / sum(all_values)
))

{{ _("Signs are arbitrary, so each factor is turned as in the report: by the sign of its largest entry.") | comment }}
vectors <- decomposition$v[, 1:k, drop = FALSE]
dimnames(vectors) <- list(colnames(active), paste0("F", 1:k))
largest <- cbind(apply(abs(vectors), 2, function(v) which(v >= max(v) * (1 - 1e-9))[1]), 1:k)
vectors <- sweep(vectors, 2, sign(vectors[largest]) * {{ result.largest_entry_signs }}, "*")
deviations <- sqrt(values[1:k])
loadings <- sweep(vectors, 2, deviations, "*") / sqrt(colSums(analysed^2) / divisor)
report("eigenvectors", vectors)
report("loadings", loadings)
report("variable_contributions", vectors^2)
report("communalities", structure(loadings^2 %*% upper.tri(diag(k), diag = TRUE), dimnames = dimnames(vectors)))
report("score_coefficients", sweep(vectors, 2, deviations, "/"))

coordinates <- z %*% vectors
report("coordinates", coordinates)
report("scores", sweep(coordinates, 2, deviations, "/"))
report("case_contributions", 100 * prop.table(coordinates^2, 2))
report("case_cos2", coordinates^2 / rowSums(z^2))
{% if result.active.p <= 2000 %}
reproduced <- vectors %*% (values[1:k] * t(vectors))
report("reproduced", reproduced)
report("residual", crossprod(analysed) / divisor - reproduced)
{% endif %}
{% if result.supplementary_data %}
aside <- x[{{ result.supplementary_data.cases | map("string") }}, colnames(active), drop = FALSE]
report("supplementary_coordinates", sweep(prepare(aside), 2, weights, "*") %*% vectors)
{% endif %}
{% if result.supplementary_rays is not none %}
extra <- blocks$supplementary[rows, , drop = FALSE]
{% if options.matrix == "within" %}
extra <- extra - apply(extra, 2, ave, group)
{% elif options.matrix != "uncentered" %}
extra <- scale(extra, scale = FALSE)
{% endif %}
report("supplementary_loadings", crossprod(extra, coordinates) / outer(sqrt(colSums(extra^2)), sqrt(colSums(coordinates^2))))
{% endif %}

r <- cor({% if options.matrix == "within" %}z{% else %}active{% endif %})
cases <- {% if options.matrix == "within" %}divisor + 1{% else %}n{% endif %}

p <- ncol(r)
if (cases > p && rcond(r) > 1e-13) {
  apart <- row(r) != col(r)
  partial <- cov2cor(solve(r))
  chi2 <- -(cases - 1 - (2 * p + 5) / 6) * as.numeric(determinant(r)$modulus)
  report("adequacy", cbind(
    kmo = sum(r[apart]^2) / sum(r[apart]^2 + partial[apart]^2),
    chi2 = chi2, df = p * (p - 1) / 2, p = pchisq(chi2, p * (p - 1) / 2, lower.tail = FALSE), determinant = det(r)
  ))
}
{{ _("Parallel analysis and the bootstrap use random numbers, which R draws differently, so they are not repeated here.") | comment }}
{% endif %}
