n <- nrow(x)
p <- {{ result.screening.rank }}
level <- {{ result.options.alpha }} / n{% if result.is_robust %} / 2{% endif %}

{{ _("The scores on all p components give the distances even where the covariance matrix is singular.") | comment }}
white <- sqrt(n - 1) * svd(scale(x), nu = p, nv = 0)$u
mahalanobis2 <- setNames(rowSums(white^2), rownames(x))
distance_from <- function(kept) {
  mahalanobis(white, colMeans(white[kept, , drop = FALSE]), cov(white[kept, , drop = FALSE]))
}
stranger_cut <- function(m, level) (m^2 - 1) * p / (m * (m - p)) * qf(level, p, m - p, lower.tail = FALSE)
f <- qf(level, p, n - p - 1, lower.tail = FALSE)
far <- mahalanobis2 > p * (n - 1)^2 * f / (n * (n - p - 1 + p * f))
{% if not result.is_robust %}
report("distances", data.frame(mahalanobis2, outlier = far))
{% else %}
{% set method = result.options.robust %}
{% if result.screening.robust.sampled < result.dataset.n and method in ("bacon", "s", "m") %}
{{ _("The report estimates from a sample and this script from all cases, so the robust distances differ a little.") | comment }}
{% endif %}
{% if method == "bacon" %}
from_median <- rowSums(scale(x, apply(x, 2, median), apply(x, 2, mad))^2)
nearest <- function(distances, size) distances <= sort(distances)[size] * (1 + 1e-12)
half <- (n + p + 1) / 2
size <- min(4 * p, floor(half))
while (qr(cov(white[nearest(from_median, size), , drop = FALSE]))$rank < p) size <- min(size + max(size %/% 2, 1), n)
kept <- nearest(from_median, size)
bacon_cut <- function(m, level) {
  correction <- 1 + (p + 1) / (n - p) + 2 / (n - 1 - 3 * p) + max(0, (half - m) / (half + m))
  max(correction^2 * qchisq(level, p, lower.tail = FALSE), stranger_cut(m, level))
}
for (step in 1:100) {
  robust2 <- distance_from(kept)
  m <- sum(kept)
  within <- robust2 < bacon_cut(m, 2 * level)
  if (sum(within) <= m && m < floor(half)) within <- nearest(robust2, floor(half))
  if (all(within == kept)) break
  kept <- within
}
kept <- kept & !far
robust2 <- distance_from(kept)
covariance <- cov(x[kept, , drop = FALSE])
cutoff <- bacon_cut(sum(kept), level)
{% elif method == "m" %}
estimate <- MASS::cov.trob(white, nu = 5, maxit = 10000, tol = 1e-12)
robust2 <- mahalanobis(white, estimate$center, estimate$cov)
covariance <- cov.wt(x, 1 / (5 + robust2), method = "ML")$cov
chi2 <- qchisq((1:20000 - 0.5) / 20000, p)
shrinkage <- uniroot(function(s) mean((5 + p) * chi2 / (5 * s + chi2)) - p, c(0.1, 2), tol = 1e-12)$root
cutoff <- stranger_cut(n, level) / shrinkage
{% else %}
{{ _("The search for the regular cases has no exact equal in R, so the rows that it kept are listed here.") | comment }}
kept <- seq_len(n) %in% ({{ result.screening.robust.rows }} + 1)
robust2 <- distance_from(kept)
{% if method == "s" %}
loss <- function(u) 1 - pmax(1 - u, 0)^3
normal_loss <- function(c2) pchisq(c2, p, lower.tail = FALSE) + sum(c(3, -3, 1) * cumprod(p + c(0, 2, 4)) * pchisq(c2, p + c(2, 4, 6)) / c2^(1:3))
reach <- uniroot(function(c2) normal_loss(c2) - 0.5, c(p / 10, 10 * p + 10), tol = 1e-12)$root
for (step in 1:1000) {
  widening <- uniroot(function(s) mean(loss(robust2 / s)) - 0.5, median(robust2) * c(0.5, 1000), tol = 1e-12)$root / reach
  robust2 <- robust2 / widening
  weights <- pmax(1 - robust2 / reach, 0)^2
  if (step == 1000 || (step > 1 && max(abs(weights - previous)) < 1e-11)) break
  previous <- weights
  estimate <- cov.wt(white, weights, method = "ML")
  robust2 <- mahalanobis(white, estimate$center, estimate$cov)
}
covariance <- cov.wt(x, weights, method = "ML")$cov * widening
cutoff <- (1 + (p + 1) / (n - p)) * n / sum(weights > 0) * stranger_cut(sum(weights > 0), level)
{% elif result.screening.robust.widening == 1 %}
covariance <- cov(x[kept, , drop = FALSE])
cutoff <- {{ result.screening.robust.sampled }} / sum(kept) * stranger_cut(sum(kept), level)
{% else %}
widening <- 0.975 / pchisq(qchisq(0.975, p), p + 2)
robust2 <- robust2 / widening
covariance <- cov(x[kept, , drop = FALSE]) * widening
cutoff <- stranger_cut(sum(kept), level)
{% endif %}
{% endif %}
report("distances", data.frame(mahalanobis2, robust2, outlier = far | robust2 > cutoff))
report("robust_covariance", covariance)
report("robust_correlation", cov2cor(covariance))
{% if method == "mcd" %}
if (p == ncol(x) && requireNamespace("robustbase", quietly = TRUE)) print(robustbase::covMcd(x))
{% elif method == "mve" %}
if (p == ncol(x)) print(MASS::cov.mve(x)[c("center", "cov")])
{% endif %}
{% endif %}

white <- white * sqrt(n / (n - 1))
skewness <- sum(vapply(seq_len(p), function(j) sum(crossprod(white * white[, j], white)^2), 0)) / n^2
kurtosis <- mean(rowSums(white^2)^2)
skewness_df <- p * (p + 1) * (p + 2) / 6
kurtosis_expected <- p * (p + 2) * (n - 1) / (n + 1)
kurtosis_z <- (kurtosis - kurtosis_expected) /
  sqrt(8 * p * (p + 2) * (n - 3) * (n - p - 1) * (n - p + 1) / ((n + 1)^2 * (n + 3) * (n + 5)))
report("normality", data.frame(
  n, skewness, skewness_chi2 = n * skewness / 6, skewness_df,
  skewness_p = pchisq(n * skewness / 6, skewness_df, lower.tail = FALSE),
  kurtosis, kurtosis_expected, kurtosis_z, kurtosis_p = 2 * pnorm(-abs(kurtosis_z))
))
