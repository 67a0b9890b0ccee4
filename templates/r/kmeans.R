{% include "r/points.R" %}
{% if result.count == 1 %}
cluster <- setNames(rep(1, nrow(points)), rownames(x))
{% else %}
{{ _("Random starts differ between programs, so R starts from statreport's clusters and moves any case that it would place otherwise.") | comment }}
start <- ({{ result.labels }} + 1)
found <- kmeans(points, rowsum(points, start) / tabulate(start), iter.max = 300, algorithm = "Lloyd")
cluster <- found$cluster
{% if result.count < result.dataset.n and not result.sampled %}
{{ _("As a check, R's own best of many starts should reach no smaller sum of squares.") | comment }}
set.seed({{ result.options.seed % 2147483647 }})
print(kmeans(points, {{ result.count }}, iter.max = 100, nstart = 100)$tot.withinss)
{% endif %}
{% endif %}
centres <- rowsum(points, cluster) / tabulate(cluster)
rownames(centres) <- paste0("C", seq_len(nrow(centres)))
within <- colSums((points - centres[cluster, , drop = FALSE])^2)
between <- colSums(scale(points, scale = FALSE)^2) - within
{% if 1 < result.count < result.dataset.n %}
report("centre_distances", as.matrix(dist(centres)))
freedom <- c(nrow(centres) - 1, nrow(points) - nrow(centres))
f <- (between / freedom[1]) / (within / freedom[2])
report("anova", data.frame(
  between_ss = between, within_ss = within, f = f, p = pf(f, freedom[1], freedom[2], lower.tail = FALSE)
))
{% endif %}
fit <- data.frame(clusters = max(cluster), within_ss = sum(within), between_ss = sum(between))
{% if result.sampled %}
{{ _("The sample on which the clusters' quality is judged.") | comment }}
judged <- ({{ result.judged }} + 1)
{% else %}
judged <- seq_along(cluster)
{% endif %}
d <- dist(points[judged, , drop = FALSE])
{% include "r/clusters.R" %}
