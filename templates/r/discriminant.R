known <- !is.na(groups)
g <- droplevels(groups)
report("means", t(rowsum(x[known, , drop = FALSE], g[known]) / c(table(g))))
{% if not result.no_model %}
priors <- {{ result.priors }}
quadratic <- {{ result.options.method == "quadratic" }}
centred <- function(m) scale(m, scale = FALSE)
within_of <- function(m, by) crossprod(m - apply(m, 2, ave, by))
wilks_of <- function(m, by) if (ncol(m)) det(solve(crossprod(centred(m)), within_of(m, by))) else 1
f_of <- function(partial, by, others) (1 / partial - 1) * (length(by) - nlevels(by) - others) / (nlevels(by) - 1)
{{ _("The variables of the model, by their positions.") | comment }}
model_of <- function(m, by) {
  m <- m / rep(pmax(apply(m, 2, sd), 1e-300), each = nrow(m))
  inside <- m - apply(m, 2, ave, by)
  offered <- which(colSums(inside^2) > 1e-14 * nrow(m))
  kept <- with(qr(inside[, offered, drop = FALSE]), sort(offered[pivot[seq_len(rank)]]))
{% if result.options.selects %}
{% if not result.options.backward %}
  kept <- integer()
{% endif %}
  lambda <- function(columns) wilks_of(m[, columns, drop = FALSE], by)
  room <- min(length(by) - nlevels(by) - 1, if (quadratic) max(min(table(by)) - 2, 1))
  repeat {
    f <- vapply(kept, function(j) f_of(lambda(kept) / lambda(setdiff(kept, j)), by, length(kept) - 1), 0)
    if (length(f) && min(f) < {{ result.options.least_f }}) {
      kept <- kept[-which.min(f)]
      next
    }
    rest <- if (length(kept)) qr.resid(qr(inside[, kept, drop = FALSE]), inside) else inside
    others <- intersect(offered, which(colSums(rest^2) >= 0.001 * colSums(inside^2)))
    if (length(kept) >= room || !length(others)) break
    f <- vapply(others, function(j) f_of(lambda(c(kept, j)) / lambda(kept), by, length(kept)), 0)
    if (max(f) < {{ result.options.f_enter }}) break
    kept <- sort(c(kept, others[which.max(signif(f, 9))]))
  }
{% endif %}
  kept
}
by <- g[known]
used <- x[, model_of(x[known, , drop = FALSE], by), drop = FALSE]
m <- used[known, , drop = FALSE]
n <- nrow(m)
p <- ncol(m)
q <- nlevels(by) - 1
pooled <- within_of(m, by) / (n - q - 1)
means <- rowsum(m, by) / c(table(by))

without <- vapply(1:p, function(j) wilks_of(scale(m)[, -j, drop = FALSE], by), 0)
partial <- wilks_of(scale(m), by) / without
f <- f_of(partial, by, p - 1)
report("variables", cbind(
  wilks = without, partial = partial, f = f, p = pf(f, q, n - q - p, lower.tail = FALSE),
  tolerance = 1 / diag(solve(cov2cor(pooled)))
))

k <- min(p, q)
whitening <- backsolve(chol(pooled), diag(p))
solution <- svd(sqrt(c(table(by))) * sweep(means, 2, colMeans(m)) %*% whitening)
eigenvalues <- solution$d[1:k]^2 / (n - q - 1)
wilks <- rev(cumprod(rev(1 / (1 + eigenvalues))))
chi2 <- -(n - 1 - (p + q + 1) / 2) * log(wilks)
df <- (p - 1:k + 1) * (q - 1:k + 1)
report("roots", cbind(
  eigenvalue = eigenvalues, canonical_r = sqrt(eigenvalues / (1 + eigenvalues)),
  wilks = wilks, chi2 = chi2, df = df, p = pchisq(chi2, df, lower.tail = FALSE)
))
raw <- whitening %*% solution$v[, 1:k, drop = FALSE]
dimnames(raw) <- list(colnames(m), paste0("R", 1:k))
{% include "r/roots.R" %}
raw <- sweep(raw, 2, turns(pooled %*% raw / sqrt(diag(pooled))), "*")
report("coefficients", raw)
report("standardized", raw * sqrt(diag(pooled)))
report("structure", pooled %*% raw / sqrt(diag(pooled)))
report("centroids", sweep(means, 2, colMeans(m)) %*% raw)
report("scores", sweep(used, 2, colMeans(m)) %*% raw)
{% if result.options.method == "linear" %}
slopes <- tcrossprod(whitening) %*% t(means)
rownames(slopes) <- colnames(m)
report("functions", rbind(slopes, constant = log(priors) - colSums(slopes * t(means)) / 2))
{% endif %}
{% if not result.no_rule %}

{{ _("The posterior probabilities of some cases, by the rule fitted to others.") | comment }}
posteriors <- function(cases, fitted) {
  by <- droplevels(g[fitted])
  columns <- {% if result.options.selects %}if (nlevels(by) > 1) model_of(x[fitted, , drop = FALSE], by){% else %}colnames(used){% endif %}

  m <- x[fitted, columns, drop = FALSE]
  logs <- matrix(vapply(levels(g), function(level) {
    if (!level %in% by) return(rep(-Inf, length(cases)))
    if (!ncol(m)) return(rep(0, length(cases)))
    own <- m[by == level, , drop = FALSE]
    s <- if (quadratic) cov(own) else within_of(m, by) / (nrow(m) - nlevels(by))
    {{ _("A trace of variance is added, since a single case may be all that makes a variable vary.") | comment }}
    root <- chol(s + diag(1e-12 * diag(cov(x[known, columns, drop = FALSE])), ncol(m)))
    white <- backsolve(root, t(x[cases, columns, drop = FALSE]) - colMeans(own), transpose = TRUE)
    -colSums(white^2) / 2 - sum(log(diag(root)))
  }, numeric(length(cases))), length(cases), dimnames = list(rownames(x)[cases], levels(g)))
  logs <- sweep(logs, 2, log(priors), "+")
  prop.table(exp(logs - apply(logs, 1, max)), 1)
}
assigned <- function(cases, fitted) max.col(posteriors(cases, fitted), "first")
counted <- function(cases, predicted) unclass(table(g[cases], factor(predicted, seq_along(priors), levels(g))))
cases <- which(known)
report("posteriors", posteriors(seq_len(nrow(x)), cases))
report("classification", counted(cases, assigned(cases, cases)))
{% if result.options.selects %}
folds <- {{ result.folds }}[cases]
{% else %}
folds <- cases
{% endif %}
predicted <- unsplit(lapply(split(cases, folds), function(held) assigned(held, setdiff(cases, held))), folds)
report("cross_validation", counted(cases, predicted))
{% if "test" in result.accuracy.index %}
held <- which({{ result.held }})
report("test_classification", counted(held, assigned(held, setdiff(cases, held))))
{% endif %}
{% endif %}
{% endif %}
