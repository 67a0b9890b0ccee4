n <- nrow(x)
k <- {{ result.count }}
z <- scale(x)
components <- svd(z, nu = k, nv = k)
white <- components$u * sqrt(n)
orthogonal <- function(m) with(svd(m), u %*% t(v))
{{ _("FastICA can end in different places, so it starts here from the report's correlations of variables and sources, rounded.") | comment }}
{% if not result.rotation.converged %}
{{ _("The report's iteration did not converge, so this one may end elsewhere.") | comment }}
{% endif %}
start <- matrix({{ result.loadings.cells | map("round", 3) }}, ncol = k, byrow = TRUE)
rotation <- orthogonal(crossprod(components$v, start) / components$d[1:k])
for (step in 1:2000) {
  squashed <- tanh(white %*% rotation)
  stepped <- orthogonal(crossprod(white, squashed) / n - sweep(rotation, 2, colMeans(1 - squashed^2), "*"))
  stepped <- sweep(stepped, 2, ifelse(colSums(stepped * rotation) < 0, -1, 1), "*")
  if (max(abs(stepped - rotation)) < 1e-9) break
  rotation <- orthogonal(stepped + rotation)
}
sources <- components$u %*% rotation * sqrt(n - 1)
dimnames(sources) <- list(rownames(x), colnames(start))
unmixing <- components$v %*% (rotation / components$d[1:k]) * sqrt(n - 1) / apply(x, 2, sd)
dimnames(unmixing) <- dimnames(start)
report("statistics", cbind(
  percent = 100 * colMeans(cor(x, sources)^2),
  skewness = n / ((n - 1) * (n - 2)) * colSums(sources^3),
  kurtosis = n * (n + 1) / ((n - 1) * (n - 2) * (n - 3)) * colSums(sources^4) - 3 * (n - 1)^2 / ((n - 2) * (n - 3)),
  autocorrelation = apply(sources, 2, function(s) acf(s, 1, plot = FALSE)$acf[2])
))
report("loadings", cor(x, sources))
report("mixing", cov(x, sources))
report("unmixing", unmixing)
report("sources", sources)
