{% set options = result.options %}
{% if result.dataset.kind == "distances" %}
d <- as.dist(x)
{% elif result.dataset.kind == "correlations" %}
{% if result.objects.squared %}
d <- as.dist(1 - x)
{% else %}
d <- as.dist(sqrt(2 - 2 * x))
{% endif %}
{% else %}
{% include "r/points.R" %}
{% if options.of == "variables" %}
points <- t(points)
{% endif %}
{% include "r/measure.R" %}
{% if not result.joining.of_centres %}
d <- measure(points)
{% endif %}
{% endif %}
{% if result.joining.of_centres %}
{{ _("The tree of k-means centres has no equal in R, so its clusters are taken as given.") | comment }}
cluster <- setNames(({{ result.labels }} + 1), rownames(x))
{% else %}
{% if not result.sampled %}
report("distances", as.matrix(d))
{% endif %}
{% if options.linkage in ("centroid", "median") %}
tree <- hclust(d^2, {{ options.linkage }})
tree$height <- sqrt(pmax(tree$height, 0))
{% else %}
tree <- hclust(d, {{ {"ward": "ward.D2", "ward-d": "ward.D", "weighted": "mcquitty"}.get(options.linkage, options.linkage) }})
{% endif %}
{% if result.tree.tied %}
{{ _("Some distances are tied, and R may break the ties differently.") | comment }}
{% endif %}
report("schedule", data.frame(height = tree$height))
cluster <- cutree(tree, {{ result.count }})
cluster[] <- rank(-tabulate(cluster), ties.method = "first")[cluster]
if (interactive()) plot(tree, hang = -1)
{% endif %}
fit <- data.frame(clusters = max(cluster))
{% if result.sampled %}
{{ _("The sample on which the clusters' quality is judged.") | comment }}
judged <- ({{ result.judged }} + 1)
{% if result.dataset.kind == "data" %}
d <- measure(points[judged, , drop = FALSE])
{% else %}
d <- as.dist(as.matrix(d)[judged, judged])
{% endif %}
{% if not result.joining.of_centres %}
fit$cophenetic <- cor(d, as.dist(as.matrix(cophenetic(tree))[judged, judged]))
{% endif %}
{% else %}
judged <- seq_along(cluster)
{% if not result.joining.of_centres %}
fit$cophenetic <- cor(d, cophenetic(tree))
{% endif %}
{% endif %}
{% include "r/clusters.R" %}
{% if result.has_variable_tree and 3 <= result.dataset.p <= 2000 %}
variable_tree <- hclust(as.dist(1 - abs(cor(x))), {{ {"weighted": "mcquitty"}.get(result.kinship.linkage, result.kinship.linkage) }})
report("variable_schedule", data.frame(height = variable_tree$height))
{% endif %}
