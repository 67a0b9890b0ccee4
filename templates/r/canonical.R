y <- blocks$second
report("correlation", cor(x, y))
{% if not result.no_model %}
independent <- function(m) with(qr(scale(m)), scale(m)[, sort(pivot[seq_len(rank)]), drop = FALSE])
first <- independent(x)
second <- independent(y)
n <- nrow(x)
p <- ncol(first)
q <- ncol(second)
solution <- cancor(first, second)
r <- pmin(solution$cor, 1)
k <- length(r)
wilks <- rev(cumprod(rev(1 - r^2)))
chi2 <- -(n - 1 - (p + q + 1) / 2) * log(wilks)
df <- (p - 1:k + 1) * (q - 1:k + 1)
report("roots", cbind(
  eigenvalue = r^2, canonical_r = r, wilks = wilks, chi2 = chi2, df = df, p = pchisq(chi2, df, lower.tail = FALSE)
))
{% include "r/roots.R" %}
signs <- turns(cor(x, first %*% solution$xcoef[, 1:k, drop = FALSE]))
weights_of <- function(m) {
  m <- sweep(m[, 1:k, drop = FALSE], 2, signs * sqrt(n - 1), "*")
  colnames(m) <- paste0("R", 1:k)
  m
}
report("first_weights", weights_of(solution$xcoef))
report("second_weights", weights_of(solution$ycoef))
u <- first %*% weights_of(solution$xcoef)
v <- second %*% weights_of(solution$ycoef)
report("first_loadings", cor(x, u))
report("second_loadings", cor(y, v))
report("redundancy", 100 * cbind(
  first_extracted = colMeans(cor(x, u)^2), first_redundancy = colMeans(cor(x, v)^2),
  second_extracted = colMeans(cor(y, v)^2), second_redundancy = colMeans(cor(y, u)^2)
))
report("scores", matrix(c(u, v), n, dimnames = list(rownames(x), paste0(rep(c("U", "V"), each = k), 1:k))))
{% endif %}
