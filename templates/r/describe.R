{% if result.dataset.p %}
n <- nrow(x)
z <- scale(x)
quartiles <- t(apply(x, 2, quantile, type = 2))
se <- apply(x, 2, sd) / sqrt(n)
report("statistics", cbind(
  n = n, mean = colMeans(x), sd = apply(x, 2, sd), variance = apply(x, 2, var),
  min = quartiles[, 1], q1 = quartiles[, 2], median = quartiles[, 3], q3 = quartiles[, 4], max = quartiles[, 5],
  skewness = n / ((n - 1) * (n - 2)) * colSums(z^3),
  kurtosis = n * (n + 1) / ((n - 1) * (n - 2) * (n - 3)) * colSums(z^4) - 3 * (n - 1)^2 / ((n - 2) * (n - 3)),
  cv = 100 * apply(x, 2, sd) / colMeans(x), se = se,
  mean_low = colMeans(x) - qt(0.975, n - 1) * se, mean_high = colMeans(x) + qt(0.975, n - 1) * se
))
if (n >= 5 && n <= 5000) report("normality", t(apply(z, 2, function(v) c(
  shapiro_w = shapiro.test(v)$statistic[[1]], shapiro_p = shapiro.test(v)$p.value,
  ks_d = suppressWarnings(ks.test(v, "pnorm"))$statistic[[1]]
))))
report("standardized", z[, , drop = FALSE])
{% if result.dataset.p <= 2000 %}
report("correlation", cor(x, method = {{ result.options.correlation }}))
report("covariance", cov(x))
{% endif %}
{% if result.line is not none %}
line <- summary(lm(x[, {{ result.plotted[1] + 1 }}] ~ x[, {{ result.plotted[0] + 1 }}]))
report("line", cbind(intercept = line$coef[1, 1], slope = line$coef[2, 1], r2 = line$r.squared, se = line$sigma, p = line$coef[2, 4]))
{% endif %}
{% endif %}
{% if result.counted %}
report("frequencies", do.call(rbind, lapply(categories[{{ result.counted | list }}], function(category) {
  count <- tapply(counts, droplevels(category), sum)
  cbind(count, percent = 100 * count / sum(count), cumulative_count = cumsum(count))
})))
{% endif %}
