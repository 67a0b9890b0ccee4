n <- nrow(x)
z <- scale(x)
quartiles <- t(apply(x, 2, quantile, type = 2))
report("statistics", cbind(
  n = n, mean = colMeans(x), sd = apply(x, 2, sd), variance = apply(x, 2, var),
  min = quartiles[, 1], q1 = quartiles[, 2], median = quartiles[, 3], q3 = quartiles[, 4], max = quartiles[, 5],
  skewness = n / ((n - 1) * (n - 2)) * colSums(z^3),
  kurtosis = n * (n + 1) / ((n - 1) * (n - 2) * (n - 3)) * colSums(z^4) - 3 * (n - 1)^2 / ((n - 2) * (n - 3))
))
report("standardized", z[, , drop = FALSE])
{% if result.dataset.p <= 2000 %}
report("correlation", cor(x))
report("covariance", cov(x))
{% endif %}
