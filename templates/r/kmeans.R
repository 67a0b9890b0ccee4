{% include "r/points.R" %}
{% include "r/measure.R" %}
{% if result.options.medoids %}
medoids <- ({{ result.medoid_rows }} + 1)
{% if not result.sampled and result.count < result.dataset.n %}
{{ _("As a check, pam from the package cluster should reach no smaller mean distance.") | comment }}
print(cluster::pam(measure(points), {{ result.count }})$objective[["swap"]])
{% endif %}
pieces <- split(seq_len(nrow(points)), (seq_len(nrow(points)) - 1) %/% 500)
apart <- do.call(rbind, lapply(pieces, function(rows) {
  as.matrix(measure(points[c(medoids, rows), , drop = FALSE]))[-seq_along(medoids), seq_along(medoids), drop = FALSE]
}))
{{ _("A case that is equally near to two medoids stays where the report has it.") | comment }}
reported <- ({{ result.labels }} + 1)
nearest <- apply(apart, 1, min)
cluster <- ifelse(apart[cbind(seq_along(reported), reported)] <= nearest + 1e-12, reported, apply(apart, 1, which.min))
fit <- data.frame(clusters = max(cluster), mean_distance = mean(nearest))
{% else %}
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
{% endif %}
{% if result.sampled %}
{{ _("The sample on which the clusters' quality is judged.") | comment }}
judged <- ({{ result.judged }} + 1)
{% else %}
judged <- seq_along(cluster)
{% endif %}
d <- measure(points[judged, , drop = FALSE])
{% include "r/clusters.R" %}
