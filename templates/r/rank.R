x <- x[, {{ result.variables.index }}]
character <- {{ result.variables["character"] }}
w <- {{ result.variables["weight"] }}
y <- sweep(x, 2, ifelse(character == "destimulant", -1, 1), "*")
{% for best in result.variables["best"] | default([]) %}
{% if best is not none %}
y[, {{ loop.index }}] <- -signif(abs(x[, {{ loop.index }}] - transformed({{ best }})), 10)
{% endif %}
{% endfor %}
from <- function(table, end) sweep(table, 2, apply(table, 2, end))
measures <- function(y, w) {
  z <- scale(y)
  d <- sqrt(from(z, max)^2 %*% w)
  s <- z %*% w
  v <- sweep(y, 2, w / sqrt(colSums(y^2)), "*")
  from_best <- sqrt(rowSums(from(v, max)^2))
  from_worst <- sqrt(rowSums(from(v, min)^2))
  all <- cbind(
    1 - d / (mean(d) + 2 * sd(d)), (s - min(s)) / diff(range(s)), apply(y, 2, rank) %*% w,
    sweep(from(y, min), 2, apply(y, 2, function(column) diff(range(column))), "/") %*% w,
    from_worst / (from_best + from_worst)
  )
  colnames(all) <- c("hellwig", "sums", "ranks", "unitarized", "topsis")
  all[, {{ result.methods }}, drop = FALSE]
}
place <- function(score) rank(-round(score, 10), ties.method = "min")
scores <- measures(y, w)
report("scores", scores)
report("places", apply(scores, 2, place))
report("classes", apply(scores, 2, function(m) 1 + rowSums(outer(m, mean(m) + c(1, 0, -1) * sd(m) - 1e-10, "<"))))
{% if result.methods | length > 1 %}
report("agreement", cor(apply(scores, 2, place), method = "kendall"))
{% endif %}
report("without", sapply(setNames(seq_along(w), colnames(x)), function(j) place(measures(y[, -j, drop = FALSE], w[-j])[, 1])))
