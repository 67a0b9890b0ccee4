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
{% elif result.options.robust == "bacon" %}
{% if result.screening.robust.sampled < result.dataset.n %}
{{ _("The report estimates from a sample and this script from all cases, so the robust distances differ a little.") | comment }}
{% endif %}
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
report("distances", data.frame(mahalanobis2, robust2, outlier = far | robust2 > bacon_cut(sum(kept), level)))
{% else %}
{{ _("The search for the regular cases has no exact equal in R, so the rows that it kept are listed here.") | comment }}
kept <- seq_len(n) %in% ({{ result.screening.robust.rows }} + 1)
{% if result.screening.robust.widening == 1 %}
robust2 <- distance_from(kept)
cutoff <- {{ result.screening.robust.sampled }} / sum(kept) * stranger_cut(sum(kept), level)
{% else %}
robust2 <- distance_from(kept) * pchisq(qchisq(0.975, p), p + 2) / 0.975
cutoff <- stranger_cut(sum(kept), level)
{% endif %}
report("distances", data.frame(mahalanobis2, robust2, outlier = far | robust2 > cutoff))
{% if result.options.robust == "mcd" %}
if (p == ncol(x) && requireNamespace("robustbase", quietly = TRUE)) print(robustbase::covMcd(x))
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
