items <- sweep(sweep(x, 2, {{ result.signs }}, "*"), 2, {{ result.offsets }}, "+")
n <- nrow(items)
k <- ncol(items)
cronbach <- function(S) if (ncol(S) > 1) ncol(S) / (ncol(S) - 1) * (1 - sum(diag(S)) / sum(S)) else NA
sums <- rowSums(items)
S <- cov(items)
limits <- 1 - (1 - cronbach(S)) * qf(c(0.975, 0.025), n - 1, (n - 1) * (k - 1))
report("fit", cbind(
  items = k, mean = mean(sums), sd = sd(sums), mean_r = mean(cor(items)[upper.tri(S)]),
  alpha = cronbach(S), low = limits[1], high = limits[2], standardized_alpha = cronbach(cor(items))
))
others <- sums - items
report("items", cbind(
  mean = colMeans(items), sd = apply(items, 2, sd),
  mean_without = colMeans(others), variance_without = apply(others, 2, var), item_total = diag(cor(items, others)),
  alpha_without = sapply(1:k, function(j) cronbach(S[-j, -j, drop = FALSE]))
))
report("correlation", cor(items))
report("scores", cbind(sum = sums, mean = sums / k))
