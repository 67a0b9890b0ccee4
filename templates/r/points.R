{# The values on which cases are clustered. #}
{% if result.options.scale == "raw" %}
points <- x
{% elif result.options.scale == "standardized" %}
points <- scale(x)
{% elif result.options.scale == "range" %}
{% include "r/ranges.R" %}
{% elif result.components is sameas result.dataset.space %}
{{ _("The cases' coordinates on the principal components of this report.") | comment }}
points <- matrix({{ result.points.matrix.cells }}, nrow = nrow(x), byrow = TRUE, dimnames = list(rownames(x)))
{% else %}
points <- prcomp(x, scale. = TRUE)$x[, 1:{{ result.components.retained }}, drop = FALSE]
{% if result.objects.metric.name == "correlation" %}
points <- sweep(points, 2, sign(colSums(points * matrix({{ result.points.matrix.cells }}, nrow(x), byrow = TRUE))), "*")
{% endif %}
{% endif %}
